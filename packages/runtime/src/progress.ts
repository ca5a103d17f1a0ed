// Counts the bytes that a model has loaded.

/** In bytes: the chosen target's code and weights, and its external parameters. */
export interface LoadProgress {
  readonly loaded: number;
  readonly total: number;
}

export class ProgressMeter {
  readonly #total: number;
  readonly #report: ((progress: LoadProgress) => void) | undefined;
  #loaded = 0;

  constructor(parts: readonly ({ readonly size: number } | undefined)[], report?: (progress: LoadProgress) => void) {
    this.#total = sizeOf(parts);
    this.#report = report;
    report?.({ loaded: 0, total: this.#total });
  }

  readonly advance = (bytes: number): void => {
    if (bytes > 0) this.#report?.({ loaded: (this.#loaded += bytes), total: this.#total });
  };

  /** A parameter that the module declares may never be read. */
  finish(): void {
    this.advance(this.#total - this.#loaded);
  }
}

export function sizeOf(parts: readonly ({ readonly size: number } | undefined)[]): number {
  return parts.reduce((sum, part) => sum + (part?.size ?? 0), 0);
}
