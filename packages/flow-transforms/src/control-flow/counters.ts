// Recognises an `scf.while` that counts: one carried integer steps by a constant towards a bound that never changes.
import { arith, scalarValueOf, scf, tensor } from '@weft/dialect-standard';
import type { Operation, Value } from '@weft/ir-core';
import { isDefinedIn } from './edges.ts';
import { isScalarTensor, type HostScalars } from './host-scalars.ts';

export interface Counter {
  /** Among the loop's operands. */
  readonly position: number;
  readonly step: bigint;
  /** A host scalar. It may be computed inside the loop, but from nothing that varies. */
  readonly bound: Value;
  /** Whether the loop runs while the counter is short of the bound, until it has passed it, or until it equals it. */
  readonly test: 'exclusive' | 'inclusive' | 'unequal';
  readonly isSigned: boolean;
}

export function matchCounter(loop: Operation, scalars: HostScalars): Counter | undefined {
  const [before, after] = loop.regions.map(({ entry }) => entry);
  const { condition, forwarded } = scf.condition.read(before.terminator);
  /** The same number, traced through read-backs and from the second region to the first. */
  const traced = (value: Value): Value => {
    if (value.owner === after) return traced(forwarded[value.index]);
    const source = isScalarTensor(value) ? value : tensor.extract.match(value)?.source;
    if (!source || !isScalarTensor(source)) return value;
    if (source.owner === after) return traced(source);
    const element = scalars.elementOf(source);
    return tensor.extract.match(element)?.source === source ? element : traced(element);
  };
  const comparison = arith.cmpi.match(traced(condition));
  if (!comparison || comparison.predicate === 'eq') return undefined;
  const sides = [comparison.lhs, comparison.rhs].map(traced);

  for (const [side, counter] of sides.entries()) {
    const { owner, index: position } = tensor.extract.match(counter)?.source ?? counter;
    const bound = sides[1 - side];
    if (owner !== before || counter !== traced(before.arguments[position]) || variesIn(loop, bound)) continue;
    const next = traced(after.terminator.operands[position]).definingOp;
    const step = next && stepOf(next, next.operands.map(traced), counter);
    if (!step) continue;
    if (comparison.predicate === 'ne')
      return step * step === 1n ? { position, step, bound, test: 'unequal', isSigned: true } : undefined;
    const [sign, direction, strictness] = comparison.predicate;
    const mustRise = (direction === 'l') === (side === 0);
    const test = strictness === 't' ? 'exclusive' : 'inclusive';
    return mustRise === step > 0n ? { position, step, bound, test, isSigned: sign === 's' } : undefined;
  }
  return undefined;
}

function stepOf(op: Operation, operands: readonly Value[], counter: Value): bigint | undefined {
  const side = operands.indexOf(counter);
  const isStep = (arith.addi.is(op) && side >= 0) || (arith.subi.is(op) && side === 0);
  const amount = isStep ? scalarValueOf(operands[1 - side]) : undefined;
  return typeof amount !== 'bigint' ? undefined : arith.subi.is(op) ? -amount : amount;
}

/** The values inside `loop` that `value` comes from by plain arithmetic, itself among them. */
export function sliceWithin(loop: Operation, value: Value): Value[] {
  const slice = new Set([value]);
  for (const each of slice)
    if (isDefinedIn(loop, each) && each.definingOp?.has('pure'))
      for (const operand of each.definingOp.operands) slice.add(operand);
  return [...slice].filter((each) => isDefinedIn(loop, each));
}

function variesIn(loop: Operation, value: Value): boolean {
  return sliceWithin(loop, value).some(({ definingOp }) => !definingOp?.has('pure'));
}
