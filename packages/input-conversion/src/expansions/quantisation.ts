// Expands iree_linalg_ext's affine quantisation and its inverse.
import { highLevelOps } from '@weft/dialect-linalg';
import { integerType, type AffineMap, type Value } from '@weft/ir-core';
import { asElementType, broadcast, map, workingTypeOf, type Scalar, type Tensor } from '@weft/tensor-builder';
import { expand, type Context, type Expansion } from './expansion.ts';

interface Operands {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  readonly indexing_maps: readonly AffineMap[];
}

/** The inputs, each in the output's shape. */
function aligned(
  { inputs, outputs, indexing_maps: maps }: Operands,
  { op, builder, shapes, tensorOf }: Context,
): Tensor[] {
  if (maps.length !== inputs.length + 1 || !maps[inputs.length].isPermutation)
    builder.invalid(`'${op.name}' needs a map for each operand, and a permutation for its output`);
  const axisOf = (loop: number): number => maps[inputs.length].positions.indexOf(loop);
  return inputs.map((value, at) =>
    broadcast(tensorOf(value), shapes.shapeOf(outputs[0]), maps[at].positions.map(axisOf)),
  );
}

function read(x: Scalar, isUnsigned: boolean): Scalar {
  return isUnsigned && x.type.kind === 'integer' ? x.bitcast(integerType(x.type.width, 'unsigned')) : x;
}

const quantize = expand(highLevelOps.quantize, (fields, context) => {
  const stored = asElementType(context.op.result.tensorType.element);
  const code = read(context.builder.scalar(0, stored), fields.storage_unsigned).type;
  return map(aligned(fields, context), (x, scale, ...zeroPoints) => {
    const type = workingTypeOf(x.type);
    const steps = x.convert(type).div(scale.convert(type)).roundEven();
    const shifted = zeroPoints.reduce((sum, zero) => sum.add(read(zero, fields.zp_unsigned).convert(type)), steps);
    return shifted.clamp(fields.quant_min, fields.quant_max).convert(code).bitcast(stored);
  });
});

const dequantize = expand(highLevelOps.dequantize, (fields, context) => {
  const type = asElementType(context.op.result.tensorType.element);
  return map(aligned(fields, context), (code, scale, ...zeroPoints) => {
    const working = workingTypeOf(type);
    const steps = zeroPoints.reduce(
      (rest, zero) => rest.sub(read(zero, fields.zp_unsigned).convert(working)),
      read(code, fields.input_unsigned).convert(working),
    );
    return steps.mul(scale.convert(working)).convert(type);
  });
});

export const quantisationExpansions: readonly Expansion[] = [quantize, dequantize];
