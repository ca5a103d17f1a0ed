// Takes apart the way that a product's body decodes a weight: (code - zero) * scale, where the code may be a field of a word.
import { linalg, loopsBehind } from '@weft/dialect-linalg';
import { arith, scalarValueOf } from '@weft/dialect-standard';
import type { OpDefinition, Value } from '@weft/ir-core';
import type { Fields } from './fields.ts';
import type { PackedProduct } from './packed-product.ts';

/** The scale and the zero point are taken out only if they stand still along the last of the summed loops. */
export interface WeightParts {
  readonly code: Value;
  readonly zero?: Value;
  readonly scale?: Value;
  /** Given if the codes are the fields of a word, which the last loop counts through. Without `word`, they are quads. */
  readonly fields?: Fields & { readonly word?: Value };
}

export function partsOf({ nest, weight, k, extents, inputs }: PackedProduct): WeightParts {
  const last = k[k.length - 1];
  const isSteady = (value: Value): boolean => !loopsBehind(nest, value).has(last);
  const factors = operandsOf(weight, arith.mulf);
  const scale = factors.findLast(isSteady);
  const centred = scale ? factors[1 - factors.lastIndexOf(scale)] : weight;
  const [minuend, subtrahend] = operandsOf(centred, arith.subf);
  // Larger numbers would lose their difference from the zero point in the rounding of their sum.
  const zero = minuend && isByte(minuend) && isSteady(subtrahend) ? subtrahend : undefined;
  const code = zero ? minuend : centred;

  if (inputs.quads) {
    const isQuad = integerBehind(code) === nest.op.body.arguments[nest.inputs.indexOf(inputs.quads)];
    return { code, zero, scale, fields: isQuad ? { bits: 8, isSigned: arith.sitofp.is(code.definingOp) } : undefined };
  }
  const [shifted, mask] = operandsOf(integerBehind(code), arith.andi);
  const [word, amount] = operandsOf(shifted, arith.shrui);
  const [place, step] = operandsOf(amount, arith.muli);
  const [counter] = operandsOf(place, arith.indexCast);
  const bits = step ? Number(scalarValueOf(step)) : NaN;
  const isField =
    counter &&
    linalg.indexOp.match(counter)?.dim === last &&
    word.type.text === 'i32' &&
    isSteady(word) &&
    [2, 4, 8].includes(bits) &&
    extents[last] === 32 / bits &&
    Number(scalarValueOf(mask)) === 2 ** bits - 1;
  return { code, zero, scale, fields: isField ? { word, bits, isSigned: false } : undefined };
}

function operandsOf(value: Value | undefined, definition: OpDefinition): readonly Value[] {
  return value?.definingOp?.definition === definition ? value.definingOp.operands : [];
}

function integerBehind(float: Value): Value | undefined {
  return [...operandsOf(float, arith.sitofp), ...operandsOf(float, arith.uitofp)].at(0);
}

/** Whether a float is made from an integer of eight bits or fewer. */
function isByte(float: Value): boolean {
  const integer = integerBehind(float);
  const isMask = (value: Value): boolean => Number(scalarValueOf(value)) >= 0 && Number(scalarValueOf(value)) <= 0xff;
  return integer?.type.kind === 'integer' && (integer.type.width <= 8 || operandsOf(integer, arith.andi).some(isMask));
}
