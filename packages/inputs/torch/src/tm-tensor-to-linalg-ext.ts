// The pass that gives each tm_tensor op its twin in iree_linalg_ext.
import { highLevelOps, linalgExt } from '@weft/dialect-linalg';
import { arith, math, scalarConstant } from '@weft/dialect-standard';
import { tmTensor } from '@weft/dialect-torch';
import { AffineMap, Builder, f32, Region, verify, walk } from '@weft/ir-core';
import type { OpDefinition, Operation, OpParts, Pass, Value } from '@weft/ir-core';
import { range, TensorBuilder } from '@weft/tensor-builder';

export function containsTmTensor(module: Operation): boolean {
  let isFound = false;
  walk(module, ({ name }) => (isFound ||= name.startsWith('tm_tensor.')));
  return isFound;
}

function partsOf({ results, regions }: Operation): OpParts {
  return {
    resultTypes: results.map(({ type }) => type),
    regions: regions.map(({ blocks }) => new Region(...blocks.splice(0))),
  };
}

function scatter(op: Operation, ir: Builder): Operation {
  const { inputs, outputs, unique_indices, dimension_map: given } = tmTensor.scatter.read(op);
  const builder = new TensorBuilder(ir);
  const depth = inputs[1].tensorType.shape.at(-1) ?? 0;
  if (depth < 0) builder.unsupported('the last dim of the indices of a scatter must be static');
  // Here an update may keep a dim of 1 for each axis that is indexed. The twin's has none.
  const updates = builder.wrap(inputs[0]);
  const surplus = updates.rank - 1 - (outputs[0].tensorType.shape.length - depth);
  const slices = surplus > 0 ? builder.unwrap(updates.reshape(updates.shape.toSpliced(1, surplus))) : inputs[0];
  const fields = { inputs: [slices, inputs[1]], outputs, unique_indices, dimension_map: given ?? range(depth) };
  return highLevelOps.scatter.build(ir, fields, partsOf(op));
}

function attention(op: Operation, ir: Builder): Operation {
  const { inputs, outputs, scale } = tmTensor.attention.read(op);
  const builder = new TensorBuilder(ir);
  if ('is_causal' in op.attributes) builder.unsupported('the attribute is_causal is not supported; pass a mask');
  const { shape } = builder.wrap(inputs[0]);
  if (shape.length < 2) builder.invalid(`a query needs two axes, but is a ${inputs[0].type.text}`);
  const defaultScale = (): Value => {
    const size = arith.sitofp.build(
      ir,
      { operand: builder.unwrapInteger(shape[shape.length - 1]) },
      { resultTypes: [f32] },
    );
    return math.rsqrt.build(ir, { operand: size.result }).result;
  };
  const batch = range(shape.length - 2);
  const [row, depth, key, column] = range(4).map((loop) => batch.length + loop);
  const axes = [
    [row, depth],
    [key, depth],
    [key, column],
    undefined,
    ...inputs.slice(3).map(() => [row, key]),
    [row, column],
  ];
  const fields = {
    inputs: inputs.toSpliced(3, 0, scale === undefined ? defaultScale() : scalarConstant(ir, f32, scale)),
    outputs,
    indexing_maps: axes.map((last) => AffineMap.select(batch.length + 4, last ? [...batch, ...last] : [])),
  };
  const unchanged = ir.region([f32], (body, operands) => linalgExt.yieldOp.build(body, { operands }));
  return highLevelOps.attention.build(ir, fields, { ...partsOf(op), regions: [unchanged] });
}

function scan(op: Operation, ir: Builder): Operation {
  const { inputs, outputs, ...attributes } = tmTensor.scan.read(op);
  return linalgExt.scan.build(
    ir,
    { ...attributes, input: inputs[0], output: outputs[0], accumulator: outputs[1] },
    partsOf(op),
  );
}

const TWINS = new Map<OpDefinition, (op: Operation, ir: Builder) => Operation>([
  [tmTensor.yieldOp, ({ operands }, ir) => linalgExt.yieldOp.build(ir, { operands })],
  [tmTensor.scan, scan],
  [tmTensor.sort, (op, ir) => linalgExt.sort.build(ir, tmTensor.sort.read(op), partsOf(op))],
  [tmTensor.topk, (op, ir) => highLevelOps.topk.build(ir, tmTensor.topk.read(op), partsOf(op))],
  [tmTensor.scatter, scatter],
  [tmTensor.attention, attention],
]);

export const tmTensorToLinalgExt: Pass = {
  name: 'torch-iree-tm-tensor-to-linalg-ext',
  summary: "Converts tm_tensor's ops to their twins in iree_linalg_ext",
  run(module) {
    walk(module, (op) => {
      const twin = TWINS.get(op.definition)?.(op, Builder.before(op));
      if (twin) op.replaceWith(twin.results);
    });
    // The twins have rules that the originals were not held to.
    verify(module);
  },
};
