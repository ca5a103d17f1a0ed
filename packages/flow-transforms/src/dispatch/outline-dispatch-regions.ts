// Moves each dispatch region into an executable of its own, and leaves a `flow.dispatch` in its place.
import { flow, flowTensor } from '@weft/dialect-flow';
import { DimEmitter, func, indexConstant, typesOf } from '@weft/dialect-standard';
import {
  Builder,
  capturedValues,
  functionType,
  index,
  moduleOp,
  ShapeAnalysis,
  symbolNameOf,
  SymbolTable,
  walk,
} from '@weft/ir-core';
import { DYNAMIC, type Dim, type Operation, type Pass, type Region, type Value } from '@weft/ir-core';
import { callablesOf, hostOps } from '../host-blocks.ts';
import { tiedUsesOf } from './dispatch-group.ts';

export const outlineDispatchRegions: Pass = {
  name: 'iree-flow-outline-dispatch-regions',
  summary: 'Outlines dispatch regions into executables.',
  aliases: ['iree-flow-outline-dispatch-regions2'],
  isModuleWide: true,
  run(module) {
    const shapes = new ShapeAnalysis();
    const symbols = new SymbolTable(module);
    for (const callable of callablesOf(module)) {
      const stem = `${symbolNameOf(callable) ?? 'initializer'}_dispatch`;
      for (const op of hostOps(callable))
        if (flow.region.is(op)) outline(op, symbols.freshName(stem), callable, shapes);
    }
  },
};

function outline(region: Operation, name: string, callable: Operation, shapes: ShapeAnalysis): void {
  // A tied operand is a binding of its own, after the others, even where the kernel also reads that tensor.
  const tiedUses = tiedUsesOf(region.body.terminator.previous as Operation);
  const tied = tiedUses.map((use) => use.value);
  const read = new Set<Value>();
  const captured = new Set(capturedValues(region));
  walk(region, (op) => {
    for (const use of op.uses)
      if (captured.has(use.value) && use.value.type.kind === 'tensor' && !tiedUses.includes(use)) read.add(use.value);
  });
  const tensors = [...read, ...tied];

  // Each distinct size or index is one argument, so the kernel knows which are equal.
  const indices = [...captured].filter(({ type }) => type.kind === 'index');
  const dynamicSizesOf = (value: Value): Dim[] =>
    shapes.shapeOf(value).filter((_, axis) => value.tensorType.shape[axis] === DYNAMIC);
  const allDims = [...tensors.flatMap(dynamicSizesOf), ...indices.map((value) => shapes.integerOf(value))];
  const scalars = [...new Set(allDims.filter((dim) => typeof dim !== 'number'))];

  const outer = new Builder(callable.block ?? region.body, region.location, callable);
  const type = functionType([...typesOf(tensors), ...scalars.map(() => index)], typesOf(region.results));
  const body = outer.region(type.inputs, (builder, parameters) => {
    const scalar = (dim: Dim): Value =>
      typeof dim === 'number' ? indexConstant(builder, dim) : parameters[tensors.length + scalars.indexOf(dim)];
    const bindings = tensors.map((value, position) => {
      const [source, sourceSizes] = [parameters[position], dynamicSizesOf(value).map(scalar)];
      return sourceSizes.length > 0 ? flowTensor.tieShape.build(builder, { source, sourceSizes }).result : source;
    });
    const mapping = new Map(indices.map((value) => [value, scalar(shapes.integerOf(value))]));
    [...read].forEach((value, position) => mapping.set(value, bindings[position]));
    tiedUses.forEach((use, position) => use.set(bindings[read.size + position]));
    walk(region, (op) => op.uses.forEach((use) => mapping.has(use.value) && use.set(mapping.get(use.value) as Value)));
    for (const op of region.body.operations.slice(0, -1)) builder.insert(op);
    func.ret.build(builder, { operands: region.body.terminator.operands });
  });
  const single = (build: (builder: Builder) => unknown): { regions: Region[] } => ({
    regions: [outer.region([], build)],
  });
  const entryPoint = single((builder) =>
    func.func.build(builder, { sym_name: name, function_type: type }, { regions: [body] }),
  );
  flow.executable.build(
    outer,
    { sym_name: name, sym_visibility: 'private' },
    single((builder) => moduleOp.build(builder, {}, entryPoint)),
  );

  const builder = Builder.before(region);
  const emitter = new DimEmitter(builder);
  const fields = {
    entry_point: [name, name],
    operands: [...tensors, ...scalars.map((dim) => emitter.index(dim))],
    resultSizes: region.operands,
    tied_operands: region.results.map((_, position) => (tied.length > 0 ? read.size + position : -1)),
  };
  region.replaceWith(flow.dispatch.build(builder, fields, { resultTypes: type.results }).results);
}
