// Affine maps: how a structured op's loops index an operand. Their results are `Dim`s over loop symbols.
import { UnsupportedError } from '../diagnostics.ts';
import { LIMITS } from '../limits.ts';
import * as dims from './dim.ts';
import type { Dim } from './dim.ts';

const [MAX_LOOPS] = LIMITS.rank;
const loops = Array.from({ length: MAX_LOOPS }, (_, position) => dims.symbol(position));
const loopPositions = new Map<Dim, number>(loops.map((symbol, position) => [symbol, position]));
const interned = new Map<string, AffineMap>();

/** The variable of the loop at `position`, printed as `d0`, `d1` and so on. */
export function loop(position: number): Dim {
  if (position >= MAX_LOOPS) throw new UnsupportedError(`an operation has more than ${MAX_LOOPS} loops`);
  return loops[position];
}

/** Interned: `===` compares two maps. */
export class AffineMap {
  /** For each result, the loop that it is, or -1 where it is any other expression. */
  readonly positions: readonly number[];
  /** The loops that some result depends on. */
  readonly usedLoops: ReadonlySet<number>;
  readonly text: string;

  private constructor(
    readonly loopCount: number,
    readonly results: readonly Dim[],
  ) {
    const variables = Array.from({ length: loopCount }, (_, position) => `d${position}`);
    this.text = `affine_map<(${variables.join(', ')}) -> (${results.map(affineText).join(', ')})>`;
    this.positions = results.map((result) => loopPositions.get(result) ?? -1);
    this.usedLoops = new Set(results.flatMap(loopsIn));
  }

  static of(loopCount: number, results: readonly Dim[]): AffineMap {
    let key = `${loopCount}`;
    for (const result of results) key += typeof result === 'number' ? `,${result}` : `#${result.id}`;
    let map = interned.get(key);
    if (!map) interned.set(key, (map = new AffineMap(loopCount, [...results])));
    return map;
  }

  /** The map whose results are the loops at `positions`. */
  static select(loopCount: number, positions: readonly number[]): AffineMap {
    return AffineMap.of(loopCount, positions.map(loop));
  }

  /** The map onto the first `rank` loops, in order. */
  static identity(loopCount: number, rank = loopCount): AffineMap {
    return AffineMap.of(loopCount, loops.slice(0, rank));
  }

  get isIdentity(): boolean {
    return this.results.length === this.loopCount && this.positions.every((position, axis) => position === axis);
  }

  /** Whether the results are distinct loops. */
  get isProjectedPermutation(): boolean {
    return !this.positions.includes(-1) && this.usedLoops.size === this.results.length;
  }

  get isPermutation(): boolean {
    return this.isProjectedPermutation && this.results.length === this.loopCount;
  }

  /** The results, with the loops at `indices`. */
  apply(indices: readonly Dim[]): Dim[] {
    return this.results.map((result, axis) =>
      this.positions[axis] >= 0
        ? indices[this.positions[axis]]
        : dims.substitute(result, (atom) => indices[atom.source as number]),
    );
  }

  /** The map that applies `inner` first, then this one. */
  compose(inner: AffineMap): AffineMap {
    return inner.isIdentity ? this : AffineMap.of(inner.loopCount, this.apply(inner.results));
  }

  /** The inverse of a permutation. */
  inverse(): AffineMap {
    const positions = this.positions.map((_, position) => this.positions.indexOf(position));
    return AffineMap.select(this.loopCount, positions);
  }
}

/** The positions of the loops that one result of a map depends on. */
export function loopsIn(result: Dim): number[] {
  return dims.symbolsOf(result).map((atom) => atom.source as number);
}

function affineText(dim: Dim): string {
  if (typeof dim === 'number') return `${dim}`;
  const position = loopPositions.get(dim);
  if (position !== undefined) return `d${position}`;
  const terms = dim.terms.map(({ coefficient, factors: [atom, ...others] }) => {
    if (coefficient === 1 && others.length === 0) return atomText(atom);
    const factors = [atom, ...others].map((each) => (each.kind === 'symbol' ? atomText(each) : `(${atomText(each)})`));
    return [...factors, ...(coefficient === 1 ? [] : [coefficient])].join(' * ');
  });
  return terms.join(' + ') + (dim.constant === 0 ? '' : ` ${dim.constant < 0 ? '-' : '+'} ${Math.abs(dim.constant)}`);
}

function atomText(atom: dims.Atom): string {
  if (atom.kind === 'symbol') {
    if (!loopPositions.has(dims.ofAtom(atom))) throw new Error('an affine map may depend only on loops');
    return `d${atom.source as number}`;
  }
  if (atom.kind === 'min' || atom.kind === 'max') throw new Error(`this ${atom.kind} is not affine`);
  const operand = (dim: Dim): string =>
    typeof dim === 'number' || loopPositions.has(dim) ? affineText(dim) : `(${affineText(dim)})`;
  return `${operand(atom.lhs)} ${atom.kind} ${operand(atom.rhs)}`;
}
