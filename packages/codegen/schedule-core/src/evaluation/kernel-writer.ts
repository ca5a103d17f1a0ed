// Joins symbolic indices to the kernel IR. Indices stay `Dim`s until memory is touched, and a vector of positions is a
// `Dim` with a lane symbol in it, so the choice between a load, a splat and a gather is read off a polynomial.
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Operand, Value } from '@weft/kernel-ir';
import type { Dispatch } from '../dispatch/dispatch.ts';
import { offsetAt, strideAlong, type Index, type View } from '../dispatch/views.ts';

/** The range of a kernel's indices, which are signed 32-bit integers. */
export const WORD: dims.Bounds = { min: -(2 ** 31), max: 2 ** 31 - 1 };

/** The terms that cancel so large a constant may overflow. Their sum then wraps back in 32 bits, but not in a pointer of 64. */
const FAR_CONSTANT = 2 ** 30;

/** Lane i is `first + i * stride`. A scalar is a run of one lane. */
export interface Run {
  readonly first: Dim;
  readonly stride: Dim;
  readonly lanes: number;
}

/** What a kernel is given, on any processor. */
export interface KernelArguments {
  readonly bindings: readonly Value[];
  readonly scalars: readonly Value[];
  readonly scratch?: Value;
}

/** What a schedule writes its kernel through. */
export class KernelWriter {
  /** Whether threads run in lockstep, so that padding is better masked than branched around. */
  readonly avoidsBranches: boolean = false;
  /** What each symbol stands for: a value, or the numbers of so many lanes. */
  private readonly meanings = new Map<dims.Atom | undefined, Value | number>();
  private readonly limits = new Map<Dim, Dim>();

  constructor(
    readonly dispatch: Dispatch,
    readonly b: KernelBuilder,
    private readonly given: KernelArguments,
  ) {
    dispatch.scalars.forEach((symbol, at) => this.meanings.set(dims.asAtom(symbol), given.scalars[at]));
  }

  /** A writer for a part of the dispatch, to which `pointers` are further bindings. */
  forPart(part: Dispatch, pointers: readonly Value[]): KernelWriter {
    return new KernelWriter(part, this.b, { ...this.given, bindings: [...this.given.bindings, ...pointers] });
  }

  pointer(binding: View['binding']): Value {
    const pointer = binding === 'scratch' ? this.given.scratch : this.given.bindings[binding];
    if (!pointer) throw new Error(`the kernel has no binding '${binding}'`);
    return pointer;
  }

  /** A symbol for an i32, which may be a vector. It must be within `bounds`. */
  symbol(value: Value, bounds: dims.Bounds = WORD): Dim {
    if (value.literal !== undefined) return Number(value.literal);
    return this.define(value, bounds);
  }

  /** A symbol for an i32 that is at least 0 and below `extent`. */
  counter(value: Value, extent: Dim): Dim {
    const max = Math.max(Math.min(dims.bounds(extent).max - 1, WORD.max), 0);
    return this.below(this.symbol(value, { min: 0, max }), extent);
  }

  /** The positions `first`, `first + 1` and so on, one in each lane. */
  vector(first: Dim, lanes: number): Dim {
    return lanes === 1 ? first : dims.add(first, this.define(lanes, { min: 0, max: lanes - 1 }));
  }

  /** Notes that `position` is at least 0 and below `extent`, and gives it back. */
  below(position: Dim, extent: Dim): Dim {
    if (typeof position !== 'number') this.limits.set(position, extent);
    return position;
  }

  /** Whether `position` is known to be at least 0 and below `size`. */
  isWithin(position: Dim, size: Dim): boolean {
    const { min, max } = dims.bounds(position);
    return (min >= 0 && max < dims.bounds(size).min) || this.limits.get(position) === size;
  }

  /** Computes `dim` as an i32. Terms of older symbols come first, so that their sum is hoisted out of inner loops. */
  value(dim: Dim): Value {
    return typeof dim === 'number' ? this.b.index(dim) : this.sum(oldestFirst(dim), dim.constant);
  }

  lanesOf(index: Index): number {
    let lanes = 1;
    for (const dim of index) {
      if (typeof dim === 'number') continue;
      for (const { factors } of dim.terms) for (const atom of factors) lanes = Math.max(lanes, this.lanesOfAtom(atom));
    }
    return lanes;
  }

  /** The lanes of `dim`, if they are evenly spaced. */
  runOf(dim: Dim): Run | undefined {
    const lanes = this.lanesOf([dim]);
    if (lanes === 1) return { first: dim, stride: 0, lanes };
    const isLane = (atom: dims.Atom): boolean => typeof this.meanings.get(atom) === 'number';
    const atom =
      typeof dim === 'number'
        ? undefined
        : dim.terms.findLast(({ factors }) => factors.some(isLane))?.factors.find(isLane);
    const lane = atom && dims.ofAtom(atom);
    const stride = lane && strideAlong(dim, lane);
    if (!lane || stride === undefined) return undefined;
    const first = dims.weightedSum([lane], [dims.mul(stride, -1)], dim);
    return this.lanesOf([first, stride]) === 1 ? { first, stride, lanes } : undefined;
  }

  /** The result is a scalar where all the lanes read one element. */
  load(view: View, index: Index): Value {
    const [{ b }, { storage }, offset] = [this, view, offsetAt(view, index)];
    const run = this.runOf(offset);
    if (!run) return b.gather(storage, this.pointer(view.binding), this.value(offset));
    const [pointer, rest] = this.address(view, run.first);
    if (run.lanes === 1) return b.load(storage, pointer, rest);
    const loadBy = (stride: Operand): Value => b.loadStrided(storage, pointer, rest, stride, run.lanes);
    const stride = this.value(run.stride);
    if (this.avoidsBranches || !isStepOfSlice(run.stride)) return loadBy(stride);
    return b.if(
      b.eq(stride, 1),
      () => [loadBy(1)],
      () => [loadBy(stride)],
    )[0];
  }

  store(view: View, index: Index, value: Value): void {
    const [{ b }, { storage }, offset] = [this, view, offsetAt(view, index)];
    const run = this.runOf(offset);
    if (!run) return b.scatter(storage, this.pointer(view.binding), this.value(offset), value);
    const [pointer, rest] = this.address(view, run.first);
    if (run.lanes === 1) b.store(storage, pointer, rest, b.extract(value, 0));
    else b.storeStrided(storage, pointer, rest, this.value(run.stride), b.splat(value, run.lanes));
  }

  /** Element `offset` of a view's binding, as a pointer and a constant index. All but its last term can be hoisted. */
  address({ binding, storage }: View, offset: Dim): [pointer: Value, index: Operand] {
    const [{ b }, base] = [this, this.pointer(binding)];
    if (typeof offset === 'number') return [base, offset];
    if (Math.abs(offset.constant) >= FAR_CONSTANT) return [b.advance(storage, base, this.value(offset)), 0];
    const terms = oldestFirst(offset);
    // A pointer before the start of its binding could wrap, and an instruction's constant index would not wrap back.
    const kept = offset.constant > 0 && offset.min >= offset.constant ? offset.constant : 0;
    const isSingle = terms.length === 1 && offset.constant === kept;
    const outer = isSingle ? base : b.advance(storage, base, this.sum(terms.slice(0, -1), offset.constant - kept));
    return [b.advance(storage, outer, this.sum(terms.slice(-1), 0)), kept];
  }

  private define(meaning: Value | number, bounds: dims.Bounds): Dim {
    const symbol = dims.symbol(undefined, bounds);
    this.meanings.set(dims.asAtom(symbol), meaning);
    return symbol;
  }

  private meaningOf(atom: dims.SymbolAtom): Value | number {
    const meaning = this.meanings.get(atom);
    if (meaning === undefined) throw new Error("an index depends on something other than the kernel's arguments");
    return meaning;
  }

  private lanesOfAtom(atom: dims.Atom): number {
    if (atom.kind !== 'symbol') return this.lanesOf([atom.lhs, atom.rhs]);
    const meaning = this.meaningOf(atom);
    return typeof meaning === 'number' ? meaning : meaning.lanes;
  }

  private sum(terms: readonly dims.Term[], constant: number): Value {
    const { b } = this;
    let sum: Value | undefined;
    for (const { coefficient, factors } of terms) {
      let product = coefficient === 1 ? this.atom(factors[0]) : b.mul(this.atom(factors[0]), coefficient);
      for (let at = 1; at < factors.length; at++) product = b.mul(product, this.atom(factors[at]));
      sum = sum ? b.add(sum, product) : product;
    }
    if (!sum) return b.index(constant);
    return constant === 0 ? sum : b.add(sum, constant);
  }

  private atom(atom: dims.Atom): Value {
    const { b } = this;
    if (atom.kind === 'symbol') {
      const meaning = this.meaningOf(atom);
      return typeof meaning === 'number' ? b.iota(meaning) : meaning;
    }
    const [x, y] = [this.value(atom.lhs), this.value(atom.rhs)];
    if (atom.kind === 'min' || atom.kind === 'max') return b.apply(atom.kind, x, y);
    if (dims.isAtMost(0, atom.lhs) && dims.isAtMost(0, atom.rhs))
      return b.apply(atom.kind === 'mod' ? 'remU' : 'divU', x, y);
    return atom.kind === 'mod' ? b.sub(x, b.mul(floorDivide(b, x, y), y)) : floorDivide(b, x, y);
  }
}

/** Whether a stride is a slice's own, rather than the size of a row. It is then mostly 1, and 0 where a size is broadcast. */
function isStepOfSlice(stride: Dim): boolean {
  const atom = dims.asAtom(stride);
  return atom !== undefined && (atom.min < 0 || atom.max === 1);
}

export function floorDivide(b: KernelBuilder, x: Value, y: Value): Value {
  const remainder = b.rem(x, y);
  const roundedUp = b.and(b.and(b.ne(remainder, 0), b.ne(y, 0)), b.lt(b.xor(remainder, y), 0));
  return b.select(roundedUp, b.sub(b.div(x, y), 1), b.div(x, y));
}

function oldestFirst({ terms }: dims.Expression): readonly dims.Term[] {
  return terms.length === 1 ? terms : terms.toSorted((x, y) => ageOf(x) - ageOf(y));
}

/** Symbols are made from the outer loops inwards, so a term changes as often as its newest symbol does. */
function ageOf({ factors }: dims.Term): number {
  return factors.reduce((age, { table }) => Math.max(age, table.age), 0);
}
