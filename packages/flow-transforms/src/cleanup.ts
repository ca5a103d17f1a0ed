// The passes that tidy up after others: canonicalisation, CSE, and removal of dead symbols.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { arith, tensor } from '@weft/dialect-standard';
import {
  elementCount,
  eliminateCommonSubexpressions,
  pattern,
  removeDeadSymbols,
  rewriteGreedily,
  ShapeAnalysis,
  type Builder,
  type Operation,
  type Pass,
  type Pattern,
  type Value,
} from '@weft/ir-core';
import { buildEmpty, buildFill, shapedOf } from './views.ts';

/** A larger splat is cheaper to fill at run time than to store in the module. */
const MAX_STORED_SPLAT = 16;

/** A reshape or slice of an undefined or filled tensor is one too. */
function uniformView({ source }: { source: Value }, op: Operation, builder: Builder): Value[] | undefined {
  const filler = linalg.fill.match(source)?.value;
  if (!filler && !tensor.empty.is(source.definingOp)) return undefined;
  const sizes = flowTensor.reshape.match(op)?.resultSizes ?? tensor.extractSlice.read(op).sizes;
  const output = tensor.empty.build(builder, { sizes }, { resultTypes: [op.result.type] }).result;
  return [filler ? linalg.fill.build(builder, { value: filler, output }).result : output];
}

function patterns(shapes: ShapeAnalysis): Pattern[] {
  const hasSameShape = (a: Value, b: Value): boolean =>
    a.type === b.type && shapes.shapeOf(a).every((size, axis) => size === shapes.shapeOf(b)[axis]);
  return [
    pattern(flowTensor.reshape, uniformView),
    pattern(flowTensor.reshape, ({ source }, op) => (hasSameShape(source, op.result) ? [source] : undefined)),
    pattern(tensor.extractSlice, uniformView),
    pattern(arith.constant, ({ value }, op, builder) => {
      if (value.kind !== 'dense' || !value.isSplat || elementCount(value.type) <= MAX_STORED_SPLAT) return undefined;
      const filler = arith.constant.build(builder, { value: value.attributeAt(0) }).result;
      return [buildFill(builder, filler, shapedOf(shapes, op.result))];
    }),
    pattern(linalg.generic, ({ outputs }, _, builder) => {
      const hasNoElements = outputs.every(({ tensorType }) => tensorType.isStatic && elementCount(tensorType) === 0);
      return hasNoElements ? outputs.map((output) => buildEmpty(builder, shapedOf(shapes, output))) : undefined;
    }),
    pattern(linalg.generic, (_, op) => {
      const source = op.results.length === 1 && op.body.first === op.body.last ? copiedInPlace(op) : undefined;
      return source && source.type === op.result.type ? [source] : undefined;
    }),
  ];
}

/** The input that `op` yields unchanged, each element to its own position. */
function copiedInPlace(op: Operation): Value | undefined {
  const nest = LoopNest.of(op);
  const [yielded] = op.body.terminator.operands;
  const input = yielded.owner === op.body ? nest?.inputs[yielded.index] : undefined;
  return nest?.isParallel && input?.map === nest.outputs[0].map ? input.value : undefined;
}

export const canonicalize: Pass = {
  name: 'canonicalize',
  summary: 'Folds constants and identities, and erases dead operations.',
  aliases: ['iree-flow-canonicalize'],
  run: (module) => rewriteGreedily(module, patterns(new ShapeAnalysis())),
};

export const cse: Pass = {
  name: 'cse',
  summary: 'Merges operations that compute the same value.',
  run: eliminateCommonSubexpressions,
};

export const symbolDce: Pass = {
  name: 'symbol-dce',
  summary: 'Erases private functions, globals and executables that nothing uses.',
  isModuleWide: true,
  run: removeDeadSymbols,
};
