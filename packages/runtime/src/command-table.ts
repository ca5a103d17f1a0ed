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

/** Copies bytes, between ranges that don't overlap. */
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
/** Added to either, if the high word of each of its addresses follows the rest. */
const WIDE = 2;
const DISPATCH_HEADER_WORDS = 8;
const COPY_WORDS = 5;
const WORD = 2 ** 32;

/** No table is larger than this many bytes. */
export const LARGEST_TABLE = 2 << 20;

/** Appends a command's words to a table, which keeps the low 32 bits of each. */
export function appendCommand(words: number[], command: Command, isWide = false): void {
  const start = words.length;
  if (command.kind === 'copy') {
    words.push(COPY, COPY_WORDS, command.target, command.source, command.size);
  } else {
    const { kernel, items, chunkItems, scratch, scratchSize, bindings, scalars } = command;
    const length = DISPATCH_HEADER_WORDS + bindings.length + scalars.length;
    words.push(DISPATCH, length, kernel, items, chunkItems, scratch, scratchSize, bindings.length);
    for (const address of bindings) words.push(address);
    for (const scalar of scalars) words.push(scalar);
  }
  if (!isWide) return;
  const addresses = command.kind === 'copy' ? [command.target, command.source] : [command.scratch, ...command.bindings];
  for (const address of addresses) words.push(Math.floor(address / WORD));
  words[start] += WIDE;
  words[start + 1] += addresses.length;
}

/** Decodes a table, for drivers that replay it in JavaScript. */
export function* readCommands(table: Uint32Array): Generator<Command> {
  for (let start = 0; start < table.length; start += table[start + 1]) {
    const [isCopy, isWide] = [(table[start] & ~WIDE) === COPY, table[start] >= WIDE];
    const count = isCopy ? 2 : 1 + table[start + 7];
    const end = start + table[start + 1] - (isWide ? count : 0);
    const address = (low: number, at: number): number => table[start + low] + (isWide ? table[end + at] * WORD : 0);
    if (isCopy) {
      yield { kind: 'copy', target: address(2, 0), source: address(3, 1), size: table[start + 4] };
      continue;
    }
    const [bindings, scalars]: number[][] = [[], []];
    for (let at = 1; at < count; at++) bindings.push(address(DISPATCH_HEADER_WORDS + at - 1, at));
    for (let at = start + DISPATCH_HEADER_WORDS + bindings.length; at < end; at++) scalars.push(table[at] | 0);
    yield {
      kind: 'dispatch',
      kernel: table[start + 2],
      items: table[start + 3],
      chunkItems: table[start + 4],
      scratch: address(5, 0),
      scratchSize: table[start + 6],
      bindings,
      scalars,
    };
  }
}
