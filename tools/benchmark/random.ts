// Seeded random numbers, so that every process of a benchmark builds the same weights and inputs.

export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** Uniform in [0, 1), from a 32-bit linear congruential generator. */
  next(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.next() * choices.length)];
  }

  /** Uniform in [-bound, bound). */
  floats(count: number, bound: number): Float32Array {
    const values = new Float32Array(count);
    for (let at = 0; at < count; at++) values[at] = (2 * this.next() - 1) * bound;
    return values;
  }
}
