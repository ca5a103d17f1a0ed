// What the checks emitted so far establish about dynamic sizes that may be a broadcasting 1. Without it, each layer of a
// model would widen its sizes anew, and no two of its tensors would be seen to have one shape.
import { dims, type Dim } from '@weft/ir-core';
import type { Scope } from './scope.ts';
import { isSize, type SizeFacts, type SizeSource } from './size-facts.ts';

/** From here to the end of `scope`, `from` is 1 or equals `to`. */
interface Stretch {
  readonly scope: Scope;
  readonly from: Dim;
  readonly to: Dim;
}

/** `size` is what the two `parts` broadcast to, if they can. */
interface Join {
  readonly scope: Scope;
  readonly parts: readonly [Dim, Dim];
  readonly size: Dim;
}

/** Where each layer widens a size, every earlier join is a candidate, and trying them all would take cubic time. */
const MOST_CANDIDATES = 8;

export class StretchFacts {
  private readonly stretches: Stretch[] = [];
  private readonly joins: Join[] = [];

  constructor(private readonly facts: SizeFacts) {}

  learn(scope: Scope, from: Dim, to: Dim): void {
    this.stretches.push({ scope, from, to });
  }

  /** Whether `from` is known to be 1, or to equal `to`. */
  has(scope: Scope, from: Dim, to: Dim): boolean {
    return this.stretchingTo(scope, to).has(this.facts.simplify(from));
  }

  /** All that is known to be 1, or to equal `to`. */
  private stretchingTo(scope: Scope, to: Dim): Set<Dim> {
    const simplify = (size: Dim): Dim => this.facts.simplify(size);
    // For each size, what may follow once it is reached: another, if all of `needs` are reached too.
    const rules = new Map<Dim, { needs: Dim[]; gives: Dim }[]>();
    const addRule = (needs: Dim[], gives: Dim): void => {
      for (const size of needs) (rules.get(size) ?? rules.set(size, []).get(size))?.push({ needs, gives });
    };
    for (const stretch of visible(this.stretches, scope)) addRule([simplify(stretch.to)], stretch.from);
    for (const join of visible(this.joins, scope)) addRule(join.parts.map(simplify), join.size);
    // Iterating over a set also visits what is added meanwhile.
    const reached = new Set([simplify(to)]);
    for (const size of reached)
      for (const { needs, gives } of rules.get(size) ?? [])
        if (needs.every((each) => reached.has(each))) reached.add(simplify(gives));
    return reached.add(1);
  }

  /** The size that two dynamic ones broadcast to. Nothing is checked. */
  join(scope: Scope, a: Dim, b: Dim): Dim {
    const [toA, toB] = [a, b].map((size) => this.stretchingTo(scope, size));
    if (toA.has(this.facts.simplify(b))) return a;
    if (toB.has(this.facts.simplify(a))) return b;
    const isCovered = (part: Dim): boolean => [toA, toB].some((sizes) => sizes.has(this.facts.simplify(part)));
    const known = visible(this.joins, scope)
      .filter(({ parts }) => parts.every(isCovered))
      .slice(-MOST_CANDIDATES)
      .findLast(({ size }) => [a, b].every((each) => this.has(scope, each, size)));
    if (known) return known.size;

    // The larger of the two, unless one is 0. As one symbol, it leaves the arithmetic on shapes simple enough to fold.
    const mayBeZero = [a, b].some((size) => !dims.isAtMost(1, size));
    const formula = mayBeZero ? dims.min(dims.max(a, b), dims.mul(a, b)) : dims.max(a, b);
    if (formula === a || formula === b) return formula;
    if (dims.bounds(formula).min < 0 || !dims.symbolsOf(formula).every(isSize)) return formula;
    const size = this.symbolFor(scope, formula);
    this.joins.push({ scope: scope.host, parts: [a, b], size });
    return size;
  }

  /**
   * Restates each factor of `count` that a factor of `divisor` was stretched to as a multiple of that one. The quotient is
   * then a product of ratios, and a later check that fixes it shows that nothing was stretched.
   */
  exposeRatios(scope: Scope, count: Dim, divisor: Dim): void {
    if (scope.parent || this.stretches.length === 0) return;
    const [wholes, parts] = [count, divisor].map((size) => symbolicFactors(this.facts.simplify(size)));
    const left = wholes.filter((whole) => !parts.includes(whole));
    for (const part of parts.filter((each) => !wholes.includes(each))) {
      const at = left.findIndex((whole) => this.has(scope, part, whole));
      if (at < 0) continue;
      const [whole] = left.splice(at, 1);
      // A part of 0 has a whole of 0, for which the ratio is taken to be 1.
      const ratio = dims.max(dims.floorDiv(whole, dims.max(part, 1)), dims.less(part, 1));
      this.facts.learn(scope, { predicate: 'eq', lhs: whole, rhs: dims.mul(part, this.symbolFor(scope, ratio)) });
    }
  }

  private symbolFor({ host }: Scope, formula: Dim): Dim {
    const source: SizeSource = { value: host.index(formula), isSize: true };
    return dims.symbol(source, { min: dims.bounds(formula).min });
  }
}

function visible<T extends { readonly scope: Scope }>(facts: readonly T[], scope: Scope): T[] {
  const scopes = new Set<Scope>();
  for (let outer: Scope | undefined = scope; outer; outer = outer.parent) scopes.add(outer);
  return facts.filter((fact) => scopes.has(fact.scope));
}

/** The symbols that a size is a multiple of, if it is one product. */
function symbolicFactors(size: Dim): Dim[] {
  if (typeof size === 'number' || size.constant !== 0 || size.terms.length > 1) return [];
  return size.terms[0].factors.filter(({ kind }) => kind === 'symbol').map(dims.ofAtom);
}
