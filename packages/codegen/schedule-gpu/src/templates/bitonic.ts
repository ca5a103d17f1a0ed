// A bitonic sorting network. It merges sorted runs of 1, 2, 4 and so on, each in rounds whose stride halves. Every comparison puts
// the lesser first, which lets a line of any length be seen as padded with elements that never move.
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { powerOfTwo } from '../sizes.ts';
import type { ThreadWriter } from '../thread-writer.ts';

/** Comparisons that share no place. */
export interface Round {
  readonly count: Value;
  /** The two places, of which the later may be past the end. */
  readonly pairOf: (item: Value) => Value[];
}

export class Network {
  /** If only the start of the line is wanted, a merge keeps only so many of the least. */
  readonly #kept: number | undefined;

  constructor(
    private readonly length: Dim,
    wanted = Infinity,
  ) {
    const kept = powerOfTwo(wanted);
    this.#kept = kept < Infinity && !dims.isAtMost(length, kept) ? kept : undefined;
  }

  /** The `run` and the `stride` of each round, in order. */
  list(length: number): number[][] {
    const rounds: number[][] = [];
    for (let run = 1; run < length; run *= 2)
      for (let stride = Math.min(run, this.#kept ?? run); stride >= 1; stride /= 2) rounds.push([run, stride]);
    return rounds;
  }

  /** The same rounds, as loops in a kernel. */
  loop(k: ThreadWriter, visit: (round: Round) => void): void {
    const { b } = k;
    const merge = (run: Value): void =>
      void b.while(
        [this.#firstStride(k, run)],
        ([stride]) => b.gt(stride, 0),
        ([stride]) => (visit(this.round(k, run, stride)), [b.shr(stride, 1)]),
      );
    b.while(
      [b.index(1)],
      ([run]) => b.apply('ltU', run, k.value(this.length)),
      ([run]) => (merge(run), [b.shl(run, 1)]),
    );
  }

  round(k: ThreadWriter, run: Value, stride: Value): Round {
    const [{ b }, end, kept] = [k, k.value(this.length), this.#kept];
    // The first round of a merge compares each place with its mirror image.
    const isFirst = b.eq(stride, this.#firstStride(k, run));
    const mask = b.select(isFirst, b.sub(b.shl(stride, 1), 1), stride);
    const among = (places: Value, spread: (place: Value) => Value): Round => ({
      count: b.shrU(b.add(places, stride), 1),
      pairOf(item) {
        const low = b.add(item, b.and(item, b.neg(stride)));
        return [low, b.xor(low, mask)].map(spread);
      },
    });
    if (kept === undefined) return among(end, (place) => place);

    // What is still kept lies in pieces, `pitch` apart. The round sees those side by side.
    const pitch = b.max(b.select(isFirst, run, b.shl(run, 1)), kept);
    const places = b.add(b.mul(b.divU(end, pitch), kept), b.min(b.remU(end, pitch), kept));
    return among(places, (place) => b.add(b.mul(b.divU(place, kept), pitch), b.remU(place, kept)));
  }

  #firstStride({ b }: ThreadWriter, run: Value): Value {
    return this.#kept === undefined ? run : b.min(run, this.#kept);
  }
}
