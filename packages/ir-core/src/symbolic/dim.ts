// Symbolic integers: the algebra behind dynamic sizes, affine maps and index arithmetic.
// An expression is a polynomial over atoms in one canonical form, and interned, so `===` compares two.
import { checkLimit, LIMITS } from '../limits.ts';

/** A known integer, or an expression over symbols. */
export type Dim = number | Expression;

/** Inclusive bounds, which may be infinite. */
export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** `constant` plus the sum of `terms`, of which there is at least one. */
export interface Expression extends Bounds, Interned {
  readonly terms: readonly Term[];
  readonly constant: number;
}

/** `coefficient` times the product of `factors`, of which there is at least one. */
export interface Term {
  readonly coefficient: number;
  readonly factors: readonly Atom[];
}

export type Atom = SymbolAtom | OperatorAtom;

/** An unknown integer. `source` is whatever its creator needs to find its value again. */
export interface SymbolAtom extends Bounds, Interned {
  readonly kind: 'symbol';
  readonly source: unknown;
}

export interface OperatorAtom extends Bounds, Interned {
  readonly kind: 'floordiv' | 'mod' | 'min' | 'max';
  readonly lhs: Dim;
  readonly rhs: Dim;
  readonly depth: number;
}

interface Interned {
  readonly id: number;
  readonly table: InternTable;
}

// Each symbol has a table, and a node lives in that of its newest symbol, so that nodes are collected with their symbols.
interface InternTable {
  readonly age: number;
  readonly expressions: Map<string, Expression>;
  readonly atoms: Map<string, OperatorAtom>;
}

/** The largest size that a dimension may have. */
export const MAX_SIZE: number = LIMITS.size[0];

let nextId = 0;

/** A new unknown. By default it is a size: from 0 to `MAX_SIZE`. */
export function symbol(source: unknown, { min = 0, max = MAX_SIZE }: Partial<Bounds> = {}): Expression {
  const id = nextId++;
  return ofAtom({ kind: 'symbol', source, min, max, id, table: { age: id, expressions: new Map(), atoms: new Map() } });
}

export function bounds(dim: Dim): Bounds {
  return typeof dim === 'number' ? { min: dim, max: dim } : dim;
}

/** How many operations `dim` has within one another. Sums and products don't count. */
export function depthOf(dim: Dim): number {
  let depth = 0;
  for (const { factors } of termsOf(dim))
    for (const atom of factors) if (atom.kind !== 'symbol') depth = Math.max(depth, atom.depth);
  return depth;
}

/** The atom that `dim` consists of, if it is nothing else. */
export function asAtom(dim: Dim): Atom | undefined {
  if (typeof dim === 'number' || dim.constant !== 0 || dim.terms.length !== 1) return undefined;
  const [{ coefficient, factors }] = dim.terms;
  return coefficient === 1 && factors.length === 1 ? factors[0] : undefined;
}

export function ofAtom(atom: Atom): Expression {
  return intern([{ coefficient: 1, factors: [atom] }], 0);
}

export function add(a: Dim, b: Dim): Dim {
  if (typeof a === 'number' && typeof b === 'number') return a + b;
  if (a === 0 || b === 0) return a === 0 ? b : a;
  const constant = constantOf(a) + constantOf(b);
  if (typeof a === 'number' || typeof b === 'number') return intern(termsOf(typeof a === 'number' ? b : a), constant);
  return polynomial(a.terms.concat(b.terms), constant);
}

export function sub(a: Dim, b: Dim): Dim {
  return a === b ? 0 : add(a, mul(b, -1));
}

export function mul(a: Dim, b: Dim): Dim {
  if (typeof a === 'number' && typeof b === 'number') return a * b || 0;
  if (a === 1 || b === 1) return a === 1 ? b : a;
  if (a === 0 || b === 0) return 0;
  if (typeof a === 'number') return mul(b, a);
  if (typeof b === 'number') return intern(scale(a.terms, b), a.constant * b || 0);
  const terms = [...scale(termsOf(a), constantOf(b)), ...scale(termsOf(b), constantOf(a))];
  for (const x of termsOf(a)) {
    for (const y of termsOf(b)) {
      terms.push({
        coefficient: x.coefficient * y.coefficient,
        factors: [...x.factors, ...y.factors].sort(orderAtoms),
      });
    }
  }
  return polynomial(terms, constantOf(a) * constantOf(b) || 0);
}

export function sum(dims: readonly Dim[]): Dim {
  return dims.reduce(add, 0);
}

/** `constant` plus each of `dims` times its weight. Of the partial sums, none is interned. */
export function weightedSum(dims: readonly Dim[], weights: readonly Dim[], constant: Dim = 0): Dim {
  const terms = termsOf(constant).slice();
  let total = constantOf(constant);
  weights.forEach((weight, at) => {
    const dim = typeof weight === 'number' ? dims[at] : mul(dims[at], weight);
    const factor = typeof weight === 'number' ? weight : 1;
    for (const { coefficient, factors } of termsOf(dim)) terms.push({ coefficient: coefficient * factor, factors });
    total += constantOf(dim) * factor;
  });
  return polynomial(terms, total);
}

export function product(dims: readonly Dim[]): Dim {
  return dims.reduce(mul, 1);
}

/** Rounds toward negative infinity. The result of dividing by zero is unspecified. */
export function floorDiv(a: Dim, b: Dim): Dim {
  if (b === 0) return 0;
  if (typeof a === 'number' && typeof b === 'number') return Math.floor(a / b) || 0;
  if (typeof b === 'number' && b < 0) return floorDiv(mul(a, -1), -b);
  const { quotient, rest } = divide(a, b);
  if (isBelow(rest, b)) return quotient;
  const inner = asAtom(rest);
  if (inner?.kind === 'floordiv' && typeof inner.rhs === 'number' && typeof b === 'number') {
    return add(quotient, floorDiv(inner.lhs, inner.rhs * b));
  }
  return add(quotient, operator('floordiv', rest, b, quotientBounds(bounds(rest), bounds(b))));
}

export function ceilDiv(a: Dim, b: Dim): Dim {
  return typeof b === 'number' && b > 0 ? floorDiv(add(a, b - 1), b) : mul(floorDiv(mul(a, -1), b), -1);
}

/** The remainder of `floorDiv`, which has the sign of the divisor. */
export function mod(a: Dim, b: Dim): Dim {
  if (b === 0) return 0;
  if (bounds(b).min < 0 || (typeof a === 'number' && typeof b === 'number')) return sub(a, mul(floorDiv(a, b), b));
  const { rest } = divide(a, b);
  return isBelow(rest, b) ? rest : operator('mod', rest, b, { min: 0, max: Math.max(bounds(b).max - 1, 0) });
}

export function min(a: Dim, b: Dim): Dim {
  return extremum('min', a, b);
}

export function max(a: Dim, b: Dim): Dim {
  return extremum('max', a, b);
}

/** 1 where `a < b`, else 0. */
export function less(a: Dim, b: Dim): Dim {
  return min(max(sub(b, a), 0), 1);
}

/** 1 where `a` equals `b`, else 0. */
export function equal(a: Dim, b: Dim): Dim {
  return sub(1, max(less(a, b), less(b, a)));
}

/** Whether `a <= b` whatever the symbols are. False means only that it could not be shown. */
export function isAtMost(a: Dim, b: Dim): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a <= b;
  if (bounds(a).max <= bounds(b).min) return true;
  if (typeof a !== 'number' && typeof b !== 'number' && bounds(sub(b, a)).min >= 0) return true;
  const [x, y] = [asAtom(a), asAtom(b)];
  return (x?.kind === 'min' && (x.lhs === b || x.rhs === b)) || (y?.kind === 'max' && (y.lhs === a || y.rhs === a));
}

/** How to compute each part of an expression in some other domain. */
export interface Evaluator<T> extends Record<OperatorAtom['kind'] | 'add' | 'mul', (a: T, b: T) => T> {
  constant(value: number): T;
  symbol(atom: SymbolAtom): T;
}

/** Computes `dim` with `evaluator`, visiting each shared part once. Pass `memo` to share parts between calls. */
export function evaluate<T>(dim: Dim, evaluator: Evaluator<T>, memo = new Map<Atom | Expression, T>()): T {
  if (typeof dim === 'number') return evaluator.constant(dim);
  const once = (node: Atom | Expression, compute: () => T): T => {
    const value = memo.get(node) ?? compute();
    memo.set(node, value);
    return value;
  };
  const atomValue = (atom: Atom): T =>
    once(atom, () =>
      atom.kind === 'symbol'
        ? evaluator.symbol(atom)
        : evaluator[atom.kind](evaluate(atom.lhs, evaluator, memo), evaluate(atom.rhs, evaluator, memo)),
    );
  return once(dim, () => {
    const terms = dim.terms.map(({ coefficient, factors }) => {
      const value = factors.map(atomValue).reduce((x, y) => evaluator.mul(x, y));
      return coefficient === 1 ? value : evaluator.mul(value, evaluator.constant(coefficient));
    });
    if (dim.constant !== 0) terms.push(evaluator.constant(dim.constant));
    return terms.reduce((x, y) => evaluator.add(x, y));
  });
}

/** Replaces each symbol for which `replacement` gives a value, and simplifies. */
export function substitute(dim: Dim, replacement: (atom: SymbolAtom) => Dim | undefined): Dim {
  const symbol = (atom: SymbolAtom): Dim => replacement(atom) ?? ofAtom(atom);
  return evaluate<Dim>(dim, { constant: (value) => value, symbol, add, mul, floordiv: floorDiv, mod, min, max });
}

/** The symbols that `dim` depends on. */
export function symbolsOf(dim: Dim): SymbolAtom[] {
  const found: SymbolAtom[] = [];
  const zero = (): number => 0;
  const symbol = (atom: SymbolAtom): number => found.push(atom);
  evaluate(dim, { constant: zero, symbol, add: zero, mul: zero, floordiv: zero, mod: zero, min: zero, max: zero });
  return found;
}

function termsOf(dim: Dim): readonly Term[] {
  return typeof dim === 'number' ? [] : dim.terms;
}

function constantOf(dim: Dim): number {
  return typeof dim === 'number' ? dim : dim.constant;
}

function scale(terms: readonly Term[], by: number): Term[] {
  return terms.map(({ coefficient, factors }) => ({ coefficient: coefficient * by, factors }));
}

function isBelow(dim: Dim, limit: Dim): boolean {
  return dim === 0 || (bounds(dim).min >= 0 && bounds(dim).max < bounds(limit).min);
}

/** Splits `a` into `quotient * b + rest`, taking out what `b` divides exactly. */
function divide(a: Dim, b: Dim): { quotient: Dim; rest: Dim } {
  if (a === b) return { quotient: 1, rest: 0 };
  if (typeof b !== 'number' && (b.terms.length > 1 || b.constant !== 0)) {
    const exact = exactQuotient(a, b);
    return exact === undefined ? { quotient: 0, rest: a } : { quotient: exact, rest: 0 };
  }
  const divisor = typeof b === 'number' ? { coefficient: b, factors: [] } : b.terms[0];
  let quotient: Dim = typeof b === 'number' ? Math.floor(constantOf(a) / b) : 0;
  for (const term of termsOf(a)) quotient = add(quotient, termQuotient(term, divisor) ?? 0);
  const rest = sub(a, mul(quotient, b));
  const whole = typeof b === 'number' ? Math.floor(bounds(rest).min / b) : NaN;
  if (typeof b === 'number' && Number.isFinite(whole) && whole === Math.floor(bounds(rest).max / b)) {
    return { quotient: add(quotient, whole), rest: sub(rest, whole * b) };
  }
  return { quotient, rest };
}

/** Long division, if it leaves nothing. The order of terms survives multiplication, so the last ones must divide. */
function exactQuotient(a: Dim, b: Expression): Dim | undefined {
  let [quotient, rest]: Dim[] = [0, a];
  while (typeof rest !== 'number') {
    const part = termQuotient(rest.terms[rest.terms.length - 1], b.terms[b.terms.length - 1]);
    if (part === undefined) return undefined;
    [quotient, rest] = [add(quotient, part), sub(rest, mul(part, b))];
  }
  return rest === 0 ? quotient : undefined;
}

function termQuotient(term: Term, divisor: Term): Dim | undefined {
  const left = [...term.factors];
  const divides = divisor.factors.every((atom) => left.includes(atom) && left.splice(left.indexOf(atom), 1));
  if (!divides || term.coefficient % divisor.coefficient !== 0) return undefined;
  return mul(product(left.map(ofAtom)), term.coefficient / divisor.coefficient);
}

function quotientBounds(a: Bounds, b: Bounds): Bounds {
  if (b.min > 0 && b.min === b.max) return { min: Math.floor(a.min / b.min), max: Math.floor(a.max / b.min) };
  const largest = Math.max(-a.min, a.max);
  return { min: a.min >= 0 && b.min >= 0 ? 0 : -largest, max: largest };
}

function extremum(kind: 'min' | 'max', a: Dim, b: Dim): Dim {
  if (isAtMost(a, b)) return kind === 'min' ? a : b;
  if (isAtMost(b, a)) return kind === 'min' ? b : a;
  const [lhs, rhs] = orderDims(a, b) < 0 ? [a, b] : [b, a];
  const [x, y] = [bounds(a), bounds(b)];
  return operator(kind, lhs, rhs, { min: Math[kind](x.min, y.min), max: Math[kind](x.max, y.max) });
}

function operator(kind: OperatorAtom['kind'], lhs: Dim, rhs: Dim, { min, max }: Bounds): Dim {
  if (min === max) return min;
  const table = newestTable([lhs, rhs].filter((dim) => typeof dim !== 'number'));
  const key = [kind, ...[lhs, rhs].map((dim) => (typeof dim === 'number' ? dim : `#${dim.id}`))].join();
  const depth = Math.max(depthOf(lhs), depthOf(rhs)) + 1;
  checkLimit('formulaDepth', depth);
  const atom = table.atoms.get(key) ?? { kind, lhs, rhs, depth, min, max, id: nextId++, table };
  table.atoms.set(key, atom);
  return ofAtom(atom);
}

/** Sorts the terms and merges those that are alike. */
function polynomial(terms: Term[], constant: number): Dim {
  const merged: Term[] = [];
  for (const term of terms.sort(orderFactors)) {
    const alike = merged.length > 0 && orderFactors(merged[merged.length - 1], term) === 0;
    const coefficient = term.coefficient + (alike ? (merged.pop()?.coefficient ?? 0) : 0);
    if (coefficient !== 0) merged.push({ coefficient, factors: term.factors });
  }
  return merged.length === 0 ? constant : intern(merged, constant);
}

function intern(terms: readonly Term[], constant: number): Expression {
  let { table } = terms[0].factors[0];
  let key = `${constant}`;
  for (const { coefficient, factors } of terms) {
    key += `+${coefficient}`;
    for (const atom of factors) {
      key += `*${atom.id}`;
      if (atom.table.age > table.age) table = atom.table;
    }
  }
  let expression = table.expressions.get(key);
  if (!expression) {
    let [min, max] = [constant, constant];
    for (const { coefficient, factors } of terms) {
      const range = factors.reduce(multiplyBounds, bounds(coefficient));
      min += range.min;
      max += range.max;
    }
    expression = { terms, constant, min, max, id: nextId++, table };
    table.expressions.set(key, expression);
  }
  return expression;
}

function multiplyBounds(a: Bounds, b: Bounds): Bounds {
  // Zero times an infinite bound is zero, not NaN.
  const lowLow = a.min * b.min || 0;
  const lowHigh = a.min * b.max || 0;
  const highLow = a.max * b.min || 0;
  const highHigh = a.max * b.max || 0;
  return { min: Math.min(lowLow, lowHigh, highLow, highHigh), max: Math.max(lowLow, lowHigh, highLow, highHigh) };
}

function newestTable(nodes: readonly Interned[]): InternTable {
  return nodes.reduce((newest, node) => (node.table.age > newest.table.age ? node : newest)).table;
}

// The order is structural. An operator's id depends on what the process built before, and output must not.
function orderAtoms(a: Atom, b: Atom): number {
  if (a === b) return 0;
  if (a.kind === 'symbol') return b.kind === 'symbol' ? a.id - b.id : -1;
  if (b.kind === 'symbol') return 1;
  if (a.kind !== b.kind) return a.kind < b.kind ? -1 : 1;
  return orderDims(a.lhs, b.lhs) || orderDims(a.rhs, b.rhs);
}

function orderFactors(a: Term, b: Term): number {
  return orderLists(a.factors, b.factors, orderAtoms);
}

function orderDims(a: Dim, b: Dim): number {
  if (a === b) return 0;
  const byTerms = orderLists(termsOf(b), termsOf(a), (x, y) => orderFactors(y, x) || x.coefficient - y.coefficient);
  return byTerms || constantOf(a) - constantOf(b);
}

function orderLists<T>(a: readonly T[], b: readonly T[], order: (x: T, y: T) => number): number {
  if (a.length !== b.length) return a.length - b.length;
  for (let i = 0; i < a.length; i++) {
    const difference = order(a[i], b[i]);
    if (difference !== 0) return difference;
  }
  return 0;
}
