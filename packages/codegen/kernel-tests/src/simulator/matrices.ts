// The kernel IR's `multiplyMatrices`, by its definition.
import type { NarrowFloatType } from '@weft/kernel-ir';
import { decodeNarrowFloat } from '@weft/module-format';
import type { Elements } from './memory.ts';

type Lanes = readonly Elements[];

export function multiplyMatrices(type: NarrowFloatType, lhs: Lanes, rhs: Lanes, sums: Lanes): Elements[] {
  return sums.map((own, lane) =>
    Float64Array.from({ length: own.length }, (_, thread) => {
      const first = thread & ~31;
      const [row, column] = [((thread & 31) >> 2) + 8 * (lane >> 1), 2 * (thread & 3) + (lane & 1)];
      let sum = Number(own[thread]);
      for (let step = 0; step < 16; step++) {
        const half = (words: Elements, line: number): number =>
          decodeNarrowFloat(type, (Number(words[first + 4 * line + ((step >> 1) & 3)]) >>> (16 * (step & 1))) & 0xffff);
        sum += half(lhs[(row >> 3) + 2 * (step >> 3)], row & 7) * half(rhs[step >> 3], column);
      }
      return Math.fround(sum);
    }),
  );
}
