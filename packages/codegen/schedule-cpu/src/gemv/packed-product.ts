// Recognises a matrix product whose weights, or whatever they are decoded from, lie in panels.
import { factorsOf, matchContraction, matchDecodingContraction, type LoopNest } from '@weft/dialect-linalg';
import type { Dim, Value as Source } from '@weft/ir-core';
import type { NumberType, Value } from '@weft/kernel-ir';
import { sharedExtents, sumTypeOf, type Dispatch, type Index, type KernelWriter } from '@weft/schedule-core';
import type { Loops } from '../contraction/matrices.ts';
import { PackedInputs, pointAt } from '../contraction/packed-inputs.ts';

/** The columns are the last parallel loop, and the others are rows. The `k` loops are static, and in the weights' order. */
export interface PackedProduct extends Loops {
  readonly nest: LoopNest;
  readonly type: NumberType;
  readonly inputs: PackedInputs;
  /** The position of the input that has the rows. */
  readonly lhs: number;
  readonly panels: number;
  /** How many bytes ahead the weights are prefetched, or 0. */
  readonly lead: number;
  /** The two values in the body that are multiplied. */
  readonly element: Source;
  readonly weight: Source;
}

/** The inner loops of a product. A row is first copied to scratch memory, in the form that they like. */
export interface RowMultiplier {
  readonly rowBytes: number;
  /** Whether scales or zero points are applied to sums, which may then not be finite where the true ones are. */
  readonly rescales?: boolean;
  /** `row` has a counter for each `m` loop. */
  copyRow(k: KernelWriter, row: Index, copy: Value): void;
  /** The sums of each row in turn, for each of some panels, which are given as vectors of columns. */
  multiply(k: KernelWriter, copies: readonly Value[], columns: readonly Dim[]): readonly Value[];
}

/** Prefetches for each panel, as it is read at these steps. */
export function prefetchPanels(
  k: KernelWriter,
  product: PackedProduct,
  which: 'codes' | 'parameters',
  columns: readonly Dim[],
  steps: Index,
): void {
  for (const column of columns) product.inputs.prefetch(k, which, pointAt(product, [], column, steps), product.lead);
}

export function matchPackedProduct(dispatch: Dispatch, width: number, lead: number): PackedProduct | undefined {
  const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
  const inputs = nest && others.length === 0 ? PackedInputs.of(dispatch, nest, width) : undefined;
  if (!inputs) return undefined;
  const match = matchContraction(nest) ?? matchDecodingContraction(nest);
  const [type, extents, column] = [sumTypeOf(nest), dispatch.extentsOf(nest), nest.parallelCount - 1];
  if (!match || !type || !sharedExtents(dispatch)) return undefined;
  if (dispatch.outputs.some(({ view }) => view.strides.length !== nest.parallelCount)) return undefined;

  const m = [...extents.keys()].slice(0, column);
  const isRow = (at: number): boolean => match.m.includes(at) || extents[at] === 1;
  const isStatic = (at: number): boolean => typeof extents[at] === 'number' && extents[at] > 0;
  if (!match.n.includes(column) || !m.every(isRow) || ![column, ...match.k].every(isStatic)) return undefined;

  const [element, weight] = factorsOf(nest, match.lhs);
  const panels = Math.ceil(Number(extents[column]) / width);
  return {
    nest,
    type,
    inputs,
    lhs: match.lhs,
    extents,
    batch: [],
    m,
    n: [column],
    k: inputs.depthLoops,
    panels,
    lead,
    element,
    weight,
  };
}
