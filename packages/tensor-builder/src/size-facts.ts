// What the checks emitted so far establish about sizes, so that nothing is checked twice.
import { dims, type Dim } from '@weft/ir-core';
import type { Scope } from './scope.ts';

export class SizeFacts {
  /** For each scope, the expressions that are known not to be negative from here to its end. */
  private readonly naturals = new Map<Scope, Set<Dim>>();
  /** Symbols that equal an expression of others, in the rest of the function. */
  private readonly solved = new Map<dims.Atom, Dim>();
  /** For each condition that came from a test of equality, the difference that it tests. */
  private readonly equations = new Map<Dim, Dim>();

  /** 1 where `a` equals `b`, else 0. */
  equation(a: Dim, b: Dim): Dim {
    const condition = dims.equal(a, b);
    if (typeof condition !== 'number') this.equations.set(condition, dims.sub(a, b));
    return condition;
  }

  /** `dim` without the symbols that have been solved for. */
  simplify(dim: Dim): Dim {
    if (this.solved.size === 0 || typeof dim === 'number') return dim;
    return dims.substitute(dim, (atom) => {
      const solution = this.solved.get(atom);
      return solution && this.simplify(solution);
    });
  }

  isAtMost(scope: Scope, a: Dim, b: Dim): boolean {
    if (dims.isAtMost(a, b)) return true;
    const slack = this.simplify(dims.sub(b, a));
    if (dims.isAtMost(0, slack)) return true;
    for (let outer: Scope | undefined = scope; outer; outer = outer.parent) {
      if (this.naturals.get(outer)?.has(slack)) return true;
    }
    return false;
  }

  learnAtMost(scope: Scope, a: Dim, b: Dim): void {
    this.naturals.set(scope, (this.naturals.get(scope) ?? new Set<Dim>()).add(this.simplify(dims.sub(b, a))));
  }

  learnEqual(scope: Scope, a: Dim, b: Dim): void {
    if (!scope.parent && this.solve(this.simplify(dims.sub(a, b)))) return;
    this.learnAtMost(scope, a, b);
    this.learnAtMost(scope, b, a);
  }

  /** Learns that `condition` is 1, and says whether it was a test of equality. */
  learnCondition(scope: Scope, condition: Dim): boolean {
    const difference = this.equations.get(condition);
    if (difference !== undefined) this.learnEqual(scope, difference, 0);
    return difference !== undefined;
  }

  /** Solves `zero = 0` for its newest symbol, where that takes no division. */
  private solve(zero: Dim): boolean {
    if (typeof zero === 'number') return true;
    const newest = dims.symbolsOf(zero).reduce((a, b) => (a.id > b.id ? a : b));
    const term = zero.terms.find(({ factors }) => factors.length === 1 && factors[0] === newest);
    if (!term || Math.abs(term.coefficient) !== 1) return false;
    const solution = dims.sub(dims.ofAtom(newest), dims.mul(zero, term.coefficient));
    if (dims.symbolsOf(solution).includes(newest)) return false;
    this.solved.set(newest, solution);
    return true;
  }
}
