// The elements that a kernel may leave as anything. The interpreter is given the kernel's own, so that they agree.
import { entryPointOf, flow, flowTensor } from '@weft/dialect-flow';
import { linalgExt } from '@weft/dialect-linalg';
import { attr, type Operation } from '@weft/ir-core';
import { elementCount, elementSize, tensorBytes, type Tensor } from '@weft/module-format';

/** The operands, with each empty destination replaced by the result that was written over it. */
export function withoutEmptyDestinations(
  dispatch: Operation,
  values: readonly Tensor[],
  results: readonly Tensor[],
): Tensor[] {
  const { tied_operands: tied } = flow.dispatch.read(dispatch);
  return values.map((value, at) => (isEmptyDestination(dispatch, at) ? results[tied.indexOf(at)] : value));
}

export function isEmptyDestination(dispatch: Operation, at: number): boolean {
  const { operands, tied_operands: tied } = flow.dispatch.read(dispatch);
  return tied.includes(at) && flowTensor.empty.is(operands[at].definingOp);
}

/** A sort of which only the first elements are read need not order the rest. */
export function withUnsortedTail(executable: Operation, expected: Tensor, actual: Tensor): Tensor {
  const sort = entryPointOf(executable).body.operations.find((op) => linalgExt.sort.is(op));
  const prefix = sort?.attributes['weft.prefix'] && attr.integer.decode(sort.attributes['weft.prefix']);
  if (!sort || !prefix) return expected;
  const [size, ...inner] = expected.shape.slice(linalgExt.sort.read(sort).dimension);
  const step = elementCount(inner) * elementSize(expected.type);
  const merged = { ...actual, data: actual.data.slice() };
  const [source, target] = [expected, merged].map(tensorBytes);
  for (let start = 0; start < target.length; start += size * step) {
    target.set(source.subarray(start, start + Math.min(prefix, size) * step), start);
  }
  return merged;
}
