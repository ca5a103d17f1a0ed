// Brings integers from tensors to the host, where they can decide sizes and control flow.
import { arith, tensor as tensorDialect } from '@weft/dialect-standard';
import {
  checkLimit,
  dims,
  elementCount,
  index,
  type Dim,
  LIMITS,
  type DenseElements,
  type SymbolSource,
} from '@weft/ir-core';
import { domainOf, isIntegral, rangeOf, realTypeOf } from './element-types.ts';
import { Scalar } from './scalar/scalar.ts';
import { checkedDimOf } from './scalar/symbolic.ts';
import { isStatic, positionsOf, range } from './shapes.ts';
import type { Tensor } from './tensor.ts';

/** The elements in row-major order. Those that are not known yet are read at run time, which waits for the device. */
export function readIntegers(tensor: Tensor): Dim[] {
  return readList(tensor, 'shapeItems');
}

function storedIntegers({ contents, type }: Tensor): DenseElements | undefined {
  const constant = contents.kind === 'stored' ? arith.constant.match(contents.value)?.value : undefined;
  return constant?.kind === 'dense' && isIntegral(type) ? constant : undefined;
}

/** Whether the sizes of a split's parts are a fixed count, and either constants or few enough to read at run time. */
export function canReadPartSizes(tensor: Tensor): boolean {
  if (tensor.isKnown || storedIntegers(tensor)) return isStatic(tensor.shape);
  return dims.isAtMost(dims.product(tensor.shape), LIMITS.partSizes[0]) && isStatic(tensor.shape);
}

/** Like `readIntegers`, for the sizes of the parts of a split, which may be many. */
export function readPartSizes(tensor: Tensor): Dim[] {
  const constant = storedIntegers(tensor);
  if (constant) return range(elementCount(constant.type)).map((at) => Number(constant.at(at)));
  return readList(tensor, tensor.isKnown ? 'unrolledItems' : 'partSizes');
}

function readList(tensor: Tensor, limit: keyof typeof LIMITS): Dim[] {
  const { builder, shape, type } = tensor;
  if (!isIntegral(type)) return builder.invalid(`expected a list of integers, but found ${tensor}`);
  if (!isStatic(shape)) return builder.needsStaticSize(`the length of the list of integers ${tensor} must be static`);
  checkLimit(limit, dims.product(shape) as number);
  const [min, max] = rangeOf(realTypeOf(type)).map(Number);
  return positionsOf(shape).map((position) => {
    const element = readElement(tensor, position);
    const known = checkedDimOf(element);
    if (known !== undefined) return known;
    const cast = domainOf(type) === 'signed' ? arith.indexCast : arith.indexCastui;
    const operand = element.value;
    const value = type === index ? operand : cast.build(builder.host.ir, { operand }, { resultTypes: [index] }).result;
    return dims.symbol({ value } satisfies SymbolSource, { min, max });
  });
}

/** The only element of an integer tensor, on the host. */
export function readScalar(tensor: Tensor): Scalar {
  const origin = tensor.shape.map(() => 0);
  const explain = (): string => `expected a tensor of one element, but found ${tensor}`;
  for (const size of tensor.shape) tensor.builder.requireEqual(size, 1, explain);
  return readElement(tensor, origin);
}

function readElement(tensor: Tensor, position: readonly number[]): Scalar {
  const { builder, contents } = tensor;
  if (tensor.isKnown) return tensor.at(position);
  if (contents.kind === 'broadcast') {
    const inner = contents.axes.map((axis) => position[axis] ?? 0);
    return readElement(contents.source, inner);
  }
  const { host } = builder;
  const fields = { source: tensor.value, indices: position.map((at) => host.index(at)) };
  return Scalar.computed(builder, tensorDialect.extract.build(host.ir, fields).result, tensor.type);
}
