// What the checks emitted so far establish about sizes, so that nothing is checked twice and later arithmetic simplifies.
import { dims, type Dim, type SymbolSource } from '@weft/ir-core';
import type { Scope } from './scope.ts';

/** `lhs = rhs` or `lhs <= rhs`. */
export interface Relation {
  readonly predicate: 'eq' | 'sle';
  readonly lhs: Dim;
  readonly rhs: Dim;
}

/** `isSize` marks an integer that a tensor's size bounds: a factor of one, or a counter that runs along one. */
export interface SizeSource extends SymbolSource {
  readonly isSize?: boolean;
}

/** Whether a symbol is of the order of a tensor's size, rather than any integer that a program computed. */
export function isSize(atom: dims.SymbolAtom): boolean {
  const source = atom.source as SizeSource;
  return source.axis !== undefined || source.isSize === true;
}

/** Whether `dim` is made of symbols alone, by sums and products. */
export function isPolynomial(dim: Dim): boolean {
  return typeof dim === 'number' || dim.terms.every(({ factors }) => factors.every(({ kind }) => kind === 'symbol'));
}

/**
 * A fact that holds for the rest of the function replaces a symbol where it can: `m = 2n` replaces m, `n >= 1` replaces n
 * by a symbol with that bound, and `n mod 2 = 0` replaces n by twice a new one. Failing that, it replaces an operation, as
 * `min(n, 512) = n` does. Any other fact is only remembered.
 */
export class SizeFacts {
  /** For each scope, the expressions that are known not to be negative from here to its end. */
  private readonly naturals = new Map<Scope, Set<Dim>>();
  private readonly replacements = new Map<dims.Atom, Dim>();
  private readonly simplified = new Map<Dim, Dim>();
  private readonly relations = new Map<Dim, Relation>();

  /** 1 where the relation holds, else 0. */
  conditionOf(relation: Relation): Dim {
    const { predicate, lhs, rhs } = relation;
    const condition = predicate === 'eq' ? dims.equal(lhs, rhs) : dims.sub(1, dims.less(rhs, lhs));
    if (typeof condition !== 'number') this.relations.set(condition, relation);
    return condition;
  }

  /** The inverse of `conditionOf`. */
  relationOf(condition: Dim): Relation | undefined {
    return this.relations.get(condition);
  }

  /** `dim` without the symbols that have been replaced. */
  simplify(dim: Dim): Dim {
    if (this.replacements.size === 0 || typeof dim === 'number') return dim;
    let simpler = this.simplified.get(dim);
    simpler ??= this.withoutReplaced(dim);
    this.simplified.set(dim, simpler);
    return simpler;
  }

  isAtMost(scope: Scope, a: Dim, b: Dim): boolean {
    if (dims.isAtMost(a, b)) return true;
    const slack = dims.sub(this.simplify(b), this.simplify(a));
    if (dims.isAtMost(0, slack)) return true;
    for (let outer: Scope | undefined = scope; outer; outer = outer.parent) {
      if (this.naturals.get(outer)?.has(slack)) return true;
    }
    return false;
  }

  /** Takes the relation as true from here to the end of `scope`. */
  learn(scope: Scope, { predicate, lhs, rhs }: Relation): void {
    const slack = dims.sub(this.simplify(rhs), this.simplify(lhs));
    if (typeof slack === 'number') return;
    if (!scope.parent && predicate === 'sle' && this.bound(slack)) return;
    if (!scope.parent && predicate === 'eq') {
      if (this.solve(slack) || this.solveUnits(slack) || this.factor(scope, slack) || this.resolve(slack)) return;
    }
    const naturals = (this.naturals.get(scope) ?? new Set<Dim>()).add(slack);
    this.naturals.set(scope, predicate === 'eq' ? naturals.add(dims.mul(slack, -1)) : naturals);
  }

  /** Solves `zero = 0` without dividing, for the symbol of which least is known, or else the newest. */
  private solve(zero: Dim): boolean {
    if (typeof zero === 'number') return false;
    const solutions = zero.terms.flatMap(({ coefficient, factors: [atom, ...others] }) => {
      if (atom.kind !== 'symbol' || others.length > 0 || Math.abs(coefficient) !== 1) return [];
      const solution = dims.sub(dims.ofAtom(atom), dims.mul(zero, coefficient));
      return dims.symbolsOf(solution).includes(atom) ? [] : { atom, solution };
    });
    const [best] = solutions.sort((a, b) => Math.sign(a.atom.min - b.atom.min) || b.atom.id - a.atom.id);
    // Trading a size for a formula in a read-back would make the host wait to know it.
    if (!best || (isSize(best.atom) && !dims.symbolsOf(best.solution).every(isSize))) return false;
    return this.replace(best.atom, best.solution);
  }

  /** From `zero = 0`, where that says that a product of sizes is 1. Each of them then is. */
  private solveUnits({ terms: [{ coefficient, factors }, ...others], constant }: dims.Expression): boolean {
    const isNatural = (atom: dims.Atom): boolean => atom.kind === 'symbol' && atom.min >= 0;
    if (others.length > 0 || coefficient !== -constant || !factors.every(isNatural)) return false;
    return factors.every((atom) => this.replace(atom, 1));
  }

  /** From `zero = 0`, where that is the remainder of a size by a constant. */
  private factor(scope: Scope, zero: Dim): boolean {
    const remainder = dims.asAtom(zero) ?? dims.asAtom(dims.mul(zero, -1));
    if (remainder?.kind !== 'mod' || typeof remainder.rhs !== 'number' || !dims.symbolsOf(zero).every(isSize))
      return false;
    const quotient = dims.floorDiv(remainder.lhs, remainder.rhs);
    const source: SizeSource = { value: scope.index(quotient), isSize: true };
    return this.solve(dims.sub(remainder.lhs, dims.mul(dims.symbol(source, dims.bounds(quotient)), remainder.rhs)));
  }

  /** Solves `zero = 0` for a minimum or a maximum, where that leaves a plainer formula: one with no operation in it. */
  private resolve(zero: Dim): boolean {
    if (typeof zero === 'number') return false;
    const [term, ...others] = zero.terms.filter(({ factors }) => factors.some(({ kind }) => kind !== 'symbol'));
    if (!term || others.length > 0 || term.factors.length > 1 || Math.abs(term.coefficient) !== 1) return false;
    const [atom] = term.factors;
    if (atom.kind !== 'min' && atom.kind !== 'max') return false;
    return this.replace(atom, dims.sub(dims.ofAtom(atom), dims.mul(zero, term.coefficient)));
  }

  /** From `natural >= 0`, where that gives one symbol a lower bound. */
  private bound({ terms, constant }: dims.Expression): boolean {
    const [{ coefficient, factors }] = terms;
    const [atom] = factors;
    if (terms.length > 1 || factors.length > 1 || atom.kind !== 'symbol' || coefficient < 0) return false;
    const min = Math.max(Math.ceil(-constant / coefficient) + 0, atom.min);
    return min <= atom.max && this.replace(atom, dims.symbol(atom.source, { min, max: atom.max }));
  }

  private withoutReplaced({ terms, constant }: dims.Expression): Dim {
    const products = terms.map(({ factors }) => dims.product(factors.map((atom) => this.simplifyAtom(atom))));
    return dims.weightedSum(
      products,
      terms.map(({ coefficient }) => coefficient),
      constant,
    );
  }

  private simplifyAtom(atom: dims.Atom): Dim {
    const replacement = this.replacements.get(atom);
    if (replacement !== undefined) {
      // Facts about operations can lead back to where they began, so a replacement is withdrawn while it is followed.
      this.replacements.delete(atom);
      const simpler = this.simplify(replacement);
      this.replacements.set(atom, replacement);
      return simpler;
    }
    if (atom.kind === 'symbol') return dims.ofAtom(atom);
    const rebuilt = this.rebuild(atom);
    return rebuilt === dims.ofAtom(atom) ? rebuilt : this.simplify(rebuilt);
  }

  private rebuild({ kind, lhs, rhs }: dims.OperatorAtom): Dim {
    return dims[kind === 'floordiv' ? 'floorDiv' : kind](this.simplify(lhs), this.simplify(rhs));
  }

  private replace(atom: dims.Atom, replacement: Dim): true {
    this.replacements.set(atom, replacement);
    this.simplified.clear();
    // What is known of an operation still holds now that its operands are spelt otherwise.
    for (const [operation, value] of [...this.replacements]) {
      const respelt = operation.kind === 'symbol' ? undefined : dims.asAtom(this.rebuild(operation));
      if (!respelt || respelt.kind === 'symbol' || this.replacements.has(respelt)) continue;
      if (!isPolynomial(this.simplify(value))) continue;
      this.replacements.set(respelt, value);
      this.simplified.clear();
    }
    return true;
  }
}
