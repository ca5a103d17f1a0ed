// Adds a public function without arguments or results for each entry point and each executable, to time it by.
import { flow, flowTensor } from '@weft/dialect-flow';
import { DimEmitter, func, indexConstant, scalarConstant } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, functionType, isPublic, ShapeAnalysis } from '@weft/ir-core';
import {
  SymbolTable,
  tensorType,
  type Operation,
  type Location,
  type Pass,
  type ScalarType,
  type Value,
} from '@weft/ir-core';
import { callablesOf, hostOps } from '../host-blocks.ts';
import { buildReshape, dynamicSizes } from '../views.ts';
import { dummyContents, TrialSizes } from './trial-sizes.ts';

export const exportBenchmarkFuncs: Pass = {
  name: 'iree-flow-export-benchmark-funcs-pass',
  summary: 'Exports a function on dummy arguments for each entry point and each executable.',
  isModuleWide: true,
  run(module, { report }) {
    const symbols = new SymbolTable(module);
    const benchmarks = new Benchmarks(module, symbols);
    const covered = new Set<string>();
    for (const callable of callablesOf(module)) {
      if (callable.regions[0].blocks.length === 0) continue;
      const sizes = TrialSizes.of(callable, symbols);
      const name = isPublic(callable) ? func.func.match(callable)?.sym_name : undefined;
      if (!sizes) {
        const message = 'found no sizes that pass the assertions here, so no benchmarks are exported for this function';
        report({ severity: 'warning', message, location: callable.location });
        continue;
      }
      if (name !== undefined) benchmarks.addEntryPoint(name, callable, sizes);
      for (const op of hostOps(callable)) {
        const executable = flow.dispatch.match(op)?.entry_point[0];
        if (executable === undefined || covered.has(executable)) continue;
        covered.add(executable);
        benchmarks.addDispatch(executable, op, sizes);
      }
    }
  },
};

class Benchmarks {
  private readonly shapes = new ShapeAnalysis();
  /** Benchmarks share their dummies, but no two arguments of one do, which would flatter the cache. */
  private readonly globals = new Map<string, string>();

  constructor(
    private readonly module: Operation,
    private readonly symbols: SymbolTable,
  ) {}

  /** Host programs make no calls, so the body is copied. */
  addEntryPoint(name: string, { body, location }: Operation, sizes: TrialSizes): void {
    this.add(name, location, (builder) => {
      const dummies = body.arguments.map((argument, at) => this.dummy(builder, argument, at, sizes));
      return builder.inline(body, dummies);
    });
  }

  /** The executable gets the sizes and scalars that `dispatch` would give it. */
  addDispatch(name: string, dispatch: Operation, sizes: TrialSizes): void {
    const fields = flow.dispatch.read(dispatch);
    this.add(name, dispatch.location, (builder) => {
      const operands = fields.operands.map((operand, at) => {
        if (!fields.tied_operands.includes(at)) return this.dummy(builder, operand, at, sizes);
        // Updating a dummy would time a copy of it too.
        const type = operand.tensorType;
        const resultSizes = dynamicSizes(new DimEmitter(builder), { type, shape: sizes.shapeOf(operand) });
        return flowTensor.empty.build(builder, { resultSizes }, { resultTypes: [type] }).result;
      });
      const resultSizes = fields.resultSizes.map((size) => indexConstant(builder, sizes.integerOf(size)));
      const resultTypes = dispatch.results.map(({ type }) => type);
      return flow.dispatch.build(builder, { ...fields, operands, resultSizes }, { resultTypes }).results;
    });
  }

  private add(stem: string, location: Location, compute: (builder: Builder) => readonly Value[]): void {
    const outer = new Builder(this.module.body, location);
    const body = outer.region([], (builder) => {
      util.optimizationBarrier.build(builder, { operands: compute(builder) });
      func.ret.build(builder, {});
    });
    const name = `${stem}_benchmark`;
    const sym_name = this.symbols.find(name) ? this.symbols.freshName(name) : name;
    func.func.build(outer, { sym_name, function_type: functionType([], []) }, { regions: [body] });
  }

  private dummy(builder: Builder, like: Value, position: number, sizes: TrialSizes): Value {
    if (like.type.kind !== 'tensor')
      return this.hidden(builder, scalarConstant(builder, like.type as ScalarType, sizes.integerOf(like)));
    const shape = sizes.shapeOf(like);
    const type = tensorType(shape, like.type.element);
    const key = `${position} ${type.text}`;
    const global = this.globals.get(key) ?? this.symbols.freshName('benchmark_input');
    if (!this.globals.has(key)) {
      const initial_value = dummyContents(type);
      const declarations = new Builder(this.module.body, builder.location, this.module.body.first);
      util.global.build(declarations, { sym_name: global, sym_visibility: 'private', type, initial_value });
      this.globals.set(key, global);
    }
    const stored = util.load.build(builder, { global }, { resultTypes: [type] }).result;
    return this.hidden(builder, buildReshape(builder, this.shapes, stored, { type: like.type, shape }));
  }

  private hidden(builder: Builder, value: Value): Value {
    return util.optimizationBarrier.build(builder, { operands: [value] }).result;
  }
}
