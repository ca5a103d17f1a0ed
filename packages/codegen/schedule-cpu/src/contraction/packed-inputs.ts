// Reads the layouts that `weft-pack-weights` gives to a product's constant inputs. The columns are the last parallel loop n:
//
//   panels   (..., n floordiv W, k...,             n mod W)
//   quads    (..., n floordiv W, k..., k floordiv 4, n mod W, k mod 4)     for bytes, so that a word holds four steps
import type { Access, LoopNest } from '@weft/dialect-linalg';
import { dims, loop, loopsIn, type Dim } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import { Evaluation, offsetAt, type Dispatch, type Index, type KernelWriter, type View } from '@weft/schedule-core';
import { range } from './factor.ts';
import type { Loops } from './matrices.ts';

export const QUAD = 4;

export class PackedInputs {
  private constructor(
    private readonly codes: Access,
    /** Scales and zero points. */
    private readonly parameters: readonly Access[],
    readonly width: number,
    /** The summed loops, from the outside in as the weights lie. */
    readonly depthLoops: readonly number[],
    /** The input that lies in quads, if any does. They run along the last of `depthLoops`. */
    readonly quads: Access | undefined,
  ) {}

  /** Given if all the inputs that the columns index are in whole panels, and so may be read past the last column. */
  static of(dispatch: Dispatch, nest: LoopNest, width: number): PackedInputs | undefined {
    const column = nest.parallelCount - 1;
    // Codes depend on more of the loops than their scales do.
    const inputs = nest.inputs
      .filter(({ map }) => map.usedLoops.has(column))
      .sort((x, y) => y.map.usedLoops.size - x.map.usedLoops.size);
    if (inputs.length === 0 || nest.isParallel) return undefined;
    const [codes] = inputs;
    // A loop that indexes none of them counts through the codes in a word.
    const axisOf = (at: number): number =>
      codes.map.usedLoops.has(at)
        ? codes.map.results.findLastIndex((result) => loopsIn(result).includes(at))
        : codes.map.results.length;
    const depthLoops = range(nest.loopCount)
      .slice(nest.parallelCount)
      .sort((x, y) => axisOf(x) - axisOf(y));
    const step = depthLoops[depthLoops.length - 1];

    const endsIn = ({ value, map: { results } }: Access, ...tiles: [position: number, size: number][]): boolean => {
      const [outer, view] = [results.slice(0, -tiles.length), dispatch.viewOf(value)];
      return tiles.every(([position, size], at) => {
        const axis = outer.length + at;
        const isAcross = (result: Dim): boolean =>
          result === dims.floorDiv(loop(position), size) || !loopsIn(result).includes(position);
        const isWhole = dispatch.shapeOf(value)[axis] === size && view?.strides[axis] === (tiles[at + 1]?.[1] ?? 1);
        return results[axis] === dims.mod(loop(position), size) && isWhole && outer.every(isAcross);
      });
    };
    const hasQuads =
      dispatch.viewOf(codes.value)?.storage === 'i8' &&
      endsIn(codes, [column, width], [step, QUAD]) &&
      dims.mod(dispatch.extentsOf(nest)[step], QUAD) === 0;
    if (!inputs.slice(Number(hasQuads)).every((input) => endsIn(input, [column, width]))) return undefined;
    return new PackedInputs(codes, inputs.slice(1), width, depthLoops, hasQuads ? codes : undefined);
  }

  /** How the largest input divides into panels, if it is a whole binding of a known size. */
  panelsIn(dispatch: Dispatch): { binding: View['binding']; count: number; bytes: number } | undefined {
    const { value, map } = this.codes;
    const [view, { shape, isStatic }] = [dispatch.viewOf(value), value.tensorType];
    if (!view || value.definingOp || !isStatic || shape[0] === 0 || map.positions[0] >= 0) return undefined;
    return { binding: view.binding, count: shape[0], bytes: Number(view.strides[0]) * byteWidth(view.storage) };
  }

  /** Prefetches what lies `lead` bytes after a point's codes, or after its scales and zero points. */
  prefetch(k: KernelWriter, which: 'codes' | 'parameters', point: Index, lead: number): void {
    if (lead === 0) return;
    for (const { value, map } of which === 'codes' ? [this.codes] : this.parameters) {
      const view = k.dispatch.viewOf(value);
      const run = view && k.runOf(offsetAt(view, map.apply(point)));
      if (run) k.b.prefetch(k.b.advance('i8', k.b.advance(view.storage, ...k.address(view, run.first)), lead));
    }
  }

  /** The words that hold the quads of one panel, given the first step of them. */
  wordsAt(k: KernelWriter, point: Index): Value {
    const view = this.quads && k.dispatch.viewOf(this.quads.value);
    const run = view && this.quads && k.runOf(offsetAt(view, this.quads.map.apply(point)));
    if (!view || run?.stride !== QUAD) throw new Error('a panel of quads is not a run of words');
    const [pointer, index] = k.address(view, run.first);
    return k.b.load('i32', k.b.advance('i8', pointer, index), 0, run.lanes);
  }

  /** An evaluation for one panel at consecutive steps, which takes each quad from one load. */
  evaluationAt(k: KernelWriter, points: readonly Index[]): Evaluation {
    const [{ b }, { quads }, evaluation] = [k, this, new Evaluation(k)];
    points.forEach((point, at) => {
      if (!quads) return;
      const byte = b.shrU(this.wordsAt(k, points[at - (at % QUAD)]), 8 * (at % QUAD));
      evaluation.define(quads.value, quads.map.apply(point), b.convert(byte, 'i8'));
    });
    return evaluation;
  }
}

/** A point of a product's loops, given counters for its rows and for `k`. What is left out is 0. */
export function pointAt({ extents, k }: Pick<Loops, 'extents' | 'k'>, row: Index, column: Dim, depth: Index): Index {
  const rank = extents.length - k.length - 1;
  return extents.map((_, at) => (at < rank ? (row[at] ?? 0) : at === rank ? column : (depth[k.indexOf(at)] ?? 0)));
}
