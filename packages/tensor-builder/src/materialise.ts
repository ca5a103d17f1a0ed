// Emits the IR for a tensor whose contents have so far been only described.
import { linalg } from '@weft/dialect-linalg';
import { arith, shapedType } from '@weft/dialect-standard';
import { byteWidth, DenseElements, loop, type ScalarAttribute, type Value } from '@weft/ir-core';
import { chooseElement } from './element-access.ts';
import { storedTypeOf } from './element-types.ts';
import { ParallelNest } from './parallel-nest.ts';
import { isSmall, positionsOf } from './shapes.ts';
import type { Tensor } from './tensor.ts';

export function materialise(tensor: Tensor): Value {
  const { builder, contents, shape, splat } = tensor;
  const { host } = builder;
  if (contents.kind === 'complex') throw new Error('a complex tensor is held as two values');
  if (shape.includes(0)) return host.sizes.empty(shape, storedTypeOf(tensor.type));
  if (isSmall(shape) && tensor.isKnown) {
    const constants = (splat ? [splat] : positionsOf(shape).map((at) => tensor.at(at))).map((each) => each.attribute);
    if (constants.every((constant) => constant !== undefined)) return denseConstant(tensor, constants);
  }
  if (splat?.attribute) return fill(tensor);
  if (contents.kind === 'listed' && contents.elements.some(({ isKnown }) => !isKnown)) {
    builder.unsupported('a region that computes one element cannot hold a whole tensor in memory');
  }

  const nest = new ParallelNest(builder, shape);
  const element = builder.within(nest.scope, () => {
    if (contents.kind === 'listed') return chooseElement(contents.elements, shape as number[], nest.position());
    const loops = shape.map((_, axis) => loop(axis));
    return nest.read(tensor, loops);
  });
  return nest.finish([element]).result;
}

/** A real tensor as the initial value of an output. A splat is a new `linalg.fill`, which costs no memory traffic. */
export function asDestination(tensor: Tensor): Value {
  return tensor.splat?.attribute ? fill(tensor) : tensor.value;
}

function fill(tensor: Tensor): Value {
  const { host } = tensor.builder;
  const { value } = tensor.at(tensor.shape.map(() => 0));
  return linalg.fill.build(host.ir, { value, output: host.sizes.empty(tensor.shape, value.type) }).result;
}

/** From their bits, which keeps a NaN's payload. */
function denseConstant({ builder, shape, type }: Tensor, elements: readonly ScalarAttribute[]): Value {
  const stored = storedTypeOf(type);
  const width = byteWidth(stored);
  const bytes = new Uint8Array(elements.length * width);
  const word = new DataView(new ArrayBuffer(8));
  elements.forEach((element, at) => {
    word.setBigUint64(0, element.kind === 'float' ? element.bits : BigInt.asUintN(stored.width, element.value), true);
    bytes.set(new Uint8Array(word.buffer, 0, width), at * width);
  });
  const value = new DenseElements(shapedType(shape, stored), elements.length === 1, bytes);
  return arith.constant.build(builder.ir, { value }).result;
}
