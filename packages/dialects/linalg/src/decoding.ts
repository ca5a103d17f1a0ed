// Recognises a product with quantised weights, which the body decodes as it reads them.
import { arith } from '@weft/dialect-standard';
import type { Value } from '@weft/ir-core';
import { indexOp } from './linalg.ts';
import type { Access, LoopNest } from './loop-nest.ts';
import { beforeWidening, matchCombiner, type Contraction } from './reduction.ts';

/** A sum of floats, each the product of an element of `lhs` and a weight. There is one `n` loop, the last parallel one. */
export interface DecodingContraction extends Omit<Contraction, 'rhs'> {
  /** Computed in the body from the other inputs, such as codes, scales and zero points. */
  readonly weight: Value;
}

/** Whether a tensor's type is one that quantised numbers are held in, alone or packed together. */
export function holdsCodes({ tensorType: { element } }: Value): boolean {
  return element.kind === 'integer' ? element.width > 1 : element.kind === 'float' && element.width <= 8;
}

/** Undefined unless the nest is such a product. */
export function matchDecodingContraction(nest: LoopNest): DecodingContraction | undefined {
  const { inputs, op, parallelCount } = nest;
  if (nest.isParallel || nest.outputs.length !== 1 || !inputs.some(({ value }) => holdsCodes(value))) return undefined;
  // One row by codes that lie along the depth is read in order by a plain reduction, which is twice as fast.
  const liesAlongDepth = ({ value, map }: Access): boolean => holdsCodes(value) && map.isIdentity;
  if (parallelCount === 1 && inputs.some(liesAlongDepth)) return undefined;
  const combiner = matchCombiner(nest, 0);
  const product = combiner?.definition === arith.addf ? combiner.term.definingOp : undefined;
  if (!product || !arith.mulf.is(product) || !nest.outputs[0].map.positions.every((at, axis) => at === axis)) {
    return undefined;
  }
  for (const [side, factor] of product.operands.entries()) {
    const { owner, index: lhs } = beforeWidening(factor);
    if (owner !== op.body || lhs >= inputs.length) continue;
    const weight = product.operands[1 - side];
    const [own, others] = [inputs[lhs].map.usedLoops, loopsBehind(nest, weight)];
    const loops = [...nest.iterators.keys()];
    const [m, n, k] = [loops.slice(0, parallelCount - 1), parallelCount - 1, loops.slice(parallelCount)];
    const isMatrix = n >= 0 && others.has(n) && !own.has(n) && m.every((at) => own.has(at) && !others.has(at));
    if (isMatrix) return { lhs, weight, batch: [], m, n: [n], k };
  }
  return undefined;
}

/** The loops on which a value in the body depends. */
export function loopsBehind({ op, accesses }: LoopNest, value: Value): Set<number> {
  const [sources, loops] = [new Set([value]), new Set<number>()];
  for (const { owner, index, definingOp } of sources) {
    if (owner === op.body) for (const at of accesses[index].map.usedLoops) loops.add(at);
    if (definingOp?.parent !== op) continue;
    if (indexOp.is(definingOp)) loops.add(indexOp.read(definingOp).dim);
    for (const operand of definingOp.operands) sources.add(operand);
  }
  return loops;
}
