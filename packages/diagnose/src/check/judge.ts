// Decides whether the values that reached a check meet it.
import type { DenseElements } from '@weft/ir-core';
import { componentCount, elementDecoder, elementWidth, integerRange, isElementType } from '@weft/module-format';
import { formatTensorType, tensorBytes, tensorFromBytes, tensorFromValues, tensorToNumbers } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { describeDifferences } from '@weft/tensor-io';
import type { Criterion, Expectation } from './expectations.ts';

/** Says how the values fail the check, if they do. */
export function judge(
  { criterion, elementType, constant }: Expectation,
  values: readonly Tensor[],
): string | undefined {
  const [actual, second] = values.map((tensor) => asDeclared(tensor, elementType));
  if (criterion.kind === 'truth') return judgeTruth(actual, criterion.holds);
  const expected = constant ? inTypeOf(actual, constant) : second;
  const [actualType, expectedType] = [actual, expected].map(({ type, shape }) => formatTensorType(type, shape));
  if (actualType !== expectedType) return `expected ${expectedType}, but got ${actualType}`;
  const [agrees, parts] = [entryTest(actual, expected, criterion), componentCount(actual.type)];
  return describeDifferences(actual, expected, (index) => agrees(index * parts) && agrees((index + 1) * parts - 1));
}

function judgeTruth(tensor: Tensor, holds: boolean): string | undefined {
  const index = tensorToNumbers(tensor).findIndex((value) => (value !== 0) !== holds);
  return index < 0 ? undefined : `${tensor.shape.length > 0 ? `element at index ${index}` : 'the value'} is ${!holds}`;
}

/** Gives back the signedness or complexity that the source declares. A flag may have changed the width since. */
function asDeclared(tensor: Tensor, declared: string): Tensor {
  const bytes = tensorBytes(tensor);
  if (declared.startsWith('complex'))
    return tensorFromBytes(`complex<${tensor.type}>` as ElementType, tensor.shape.slice(0, -1), bytes);
  const unsigned = `u${tensor.type}`;
  return /^(ui|!quant\.uniform<u)/.test(declared) && isElementType(unsigned)
    ? tensorFromBytes(unsigned, tensor.shape, bytes)
    : tensor;
}

/** The constant as a tensor, converted if a flag changed the type of what it is compared with. */
function inTypeOf({ type }: Tensor, constant: DenseElements): Tensor {
  const { shape, element } = constant.type;
  const declared = element.kind === 'index' ? 'i64' : element.text.replace(/^si/, 'i');
  const tensor = tensorFromBytes(isElementType(declared) ? declared : type, shape, constant.expand());
  const isConvertible =
    componentCount(type) === componentCount(tensor.type) && !integerRange(type) === !integerRange(tensor.type);
  return tensor.type !== type && isConvertible ? tensorFromValues(type, shape, tensorToNumbers(tensor)) : tensor;
}

/** A test of one entry of the tensors' data: a real element, or a part of a complex one. */
function entryTest(
  actual: Tensor,
  expected: Tensor,
  criterion: Exclude<Criterion, { kind: 'truth' }>,
): (at: number) => boolean {
  if (integerRange(actual.type)) return (at) => actual.data[at] === expected.data[at];
  const decode = elementDecoder(actual.type);
  const [actualRank, expectedRank] = [actual, expected].map(ranksOf);
  return (at) => {
    const [got, wanted] = [Number(decode(actual.data[at])), Number(decode(expected.data[at]))];
    const areFinite = Number.isFinite(got) && Number.isFinite(wanted);
    if (!areFinite && !Object.is(got, wanted)) return false;
    if (criterion.kind === 'distance') {
      return !areFinite || Math.abs(got - wanted) <= criterion.absolute + criterion.relative * Math.abs(wanted);
    }
    const ulps = areFinite ? Math.abs(Number(actualRank(at) - expectedRank(at))) : 0;
    return ulps >= criterion.least && ulps <= criterion.most;
  };
}

/** Each finite float's place among those of its type, counted from zero. */
function ranksOf(tensor: Tensor): (at: number) => bigint {
  const [bytes, size] = [tensorBytes(tensor), tensor.data.BYTES_PER_ELEMENT];
  const sign = 1n << BigInt(tensor.type === 'f8E8M0FNU' ? 8 : elementWidth(tensor.type) - 1);
  return (at) => {
    const bits = bytes
      .subarray(at * size, (at + 1) * size)
      .reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
    return bits >= sign ? sign - bits : bits;
  };
}
