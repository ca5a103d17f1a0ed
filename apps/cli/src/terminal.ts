// The standard streams, and a line of progress that gives way to anything else that is written.

interface OutputStream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(data: string | Uint8Array): unknown;
}

/** Where a command reads and writes. `process` is one. */
export interface Streams {
  readonly stdin: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
}

const CLEAR_LINE = '\r\x1b[K';

export class Terminal {
  readonly #start = performance.now();
  #showsProgress = false;

  constructor(readonly streams: Streams) {}

  /** Writes to standard output. */
  write(data: string | Uint8Array): void {
    this.clearProgress();
    this.streams.stdout.write(data);
  }

  /** Writes a line to standard output. */
  print(line: string): void {
    this.write(`${line}\n`);
  }

  /** Writes a line to standard error. */
  report(line: string): void {
    this.clearProgress();
    this.streams.stderr.write(`${line}\n`);
  }

  /** Says what is about to be done. It draws at once, since no timer fires while a step runs. */
  progress(step: string): void {
    const { stderr } = this.streams;
    if (!stderr.isTTY) return;
    const seconds = ((performance.now() - this.#start) / 1000).toFixed(1);
    stderr.write(CLEAR_LINE + `[${seconds} s] ${step}`.slice(0, (stderr.columns || 80) - 1));
    this.#showsProgress = true;
  }

  clearProgress(): void {
    if (this.#showsProgress) this.streams.stderr.write(CLEAR_LINE);
    this.#showsProgress = false;
  }
}
