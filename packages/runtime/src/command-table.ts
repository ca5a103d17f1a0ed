// The flat table of 32-bit words that a plan is replayed from. docs/runtime.md gives the layout, which the code that
// the Wasm target generates reads too.

/** Runs a kernel over the work items `[0, items)`. */
export interface DispatchCommand {
  readonly kind: 'dispatch';
  readonly kernel: number;
  readonly items: number;
  /** How many items a thread takes at a time, on average. If that is all of them, one thread runs the dispatch alone. */
  readonly chunkItems: number;
  /** Thread `t` has `scratchSize` private bytes at `scratch + t * scratchSize`. */
  readonly scratch: number;
  readonly scratchSize: number;
  /** The addresses of the operands, then of the results. */
  readonly bindings: readonly number[];
  readonly scalars: readonly number[];
}

/** Copies bytes, between ranges that may overlap. */
export interface CopyCommand {
  readonly kind: 'copy';
  readonly target: number;
  readonly source: number;
  readonly size: number;
}

/** An entry of a command table. */
export type Command = DispatchCommand | CopyCommand;

const DISPATCH = 0;
const COPY = 1;
const DISPATCH_HEADER_WORDS = 8;
const COPY_WORDS = 5;

/** No table is larger than this many bytes. */
export const LARGEST_TABLE = 2 << 20;

/** Appends a command's words to a table. */
export function appendCommand(words: number[], command: Command): void {
  if (command.kind === 'copy') {
    words.push(COPY, COPY_WORDS, command.target, command.source, command.size);
    return;
  }
  const { kernel, items, chunkItems, scratch, scratchSize, bindings, scalars } = command;
  const length = DISPATCH_HEADER_WORDS + bindings.length + scalars.length;
  words.push(DISPATCH, length, kernel, items, chunkItems, scratch, scratchSize, bindings.length);
  for (const address of bindings) words.push(address);
  for (const scalar of scalars) words.push(scalar);
}

/** Decodes a table, for drivers that replay it in JavaScript. */
export function* readCommands(table: Uint32Array): Generator<Command> {
  for (let start = 0; start < table.length; start += table[start + 1]) {
    const [kind, , ...fields] = table.subarray(start, start + table[start + 1]);
    if (kind === COPY) {
      const [target, source, size] = fields;
      yield { kind: 'copy', target, source, size };
    } else {
      const [kernel, items, chunkItems, scratch, scratchSize, bindingCount, ...words] = fields;
      const bindings = words.slice(0, bindingCount);
      const scalars = words.slice(bindingCount).map((word) => word | 0);
      yield { kind: 'dispatch', kernel, items, chunkItems, scratch, scratchSize, bindings, scalars };
    }
  }
}
