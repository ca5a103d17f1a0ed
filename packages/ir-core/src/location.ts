// Where an operation came from: its place in the parsed file, and the `loc(...)` that its producer wrote there.
import { toUtf8 } from '@weft/module-format';

/** Source text as UTF-8 bytes, since a model with its weights in hex may exceed the longest string. */
export class SourceFile {
  readonly bytes: Uint8Array;
  private lineStarts: Uint32Array | undefined;

  constructor(
    readonly name: string,
    contents: Uint8Array | string,
    /** A binary file has no lines, so a place in it is known by the name in its origin. */
    readonly isText = true,
  ) {
    this.bytes = toUtf8(typeof contents === 'string' ? new TextEncoder().encode(contents) : contents);
  }

  /** The line and column of a byte, counted from 1. */
  position(offset: number): { line: number; column: number } {
    const starts = (this.lineStarts ??= this.findLineStarts());
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** In a typed array, since a source may have more lines than the heap has room for numbers. */
  private findLineStarts(): Uint32Array {
    let [starts, count] = [new Uint32Array(1024), 1];
    for (let at = this.bytes.indexOf(10); at >= 0; at = this.bytes.indexOf(10, at + 1)) {
      if (count === starts.length) {
        const grown = new Uint32Array(2 * count);
        grown.set(starts);
        starts = grown;
      }
      starts[count++] = at + 1;
    }
    return starts.subarray(0, count);
  }
}

/** The contents of a `loc(...)`. An alias may be defined after its use, and gets its target then. */
export type Origin =
  | { readonly kind: 'unknown' }
  | { readonly kind: 'file'; readonly file: string; readonly line: number; readonly column: number }
  | { readonly kind: 'name'; readonly name: string; readonly child?: Origin }
  | { readonly kind: 'callsite'; readonly callee: Origin; readonly caller: Origin }
  | { readonly kind: 'fused'; readonly parts: readonly Origin[] }
  | { readonly kind: 'alias'; target?: Origin };

/** A byte offset in a source file, and the origin that was written there. */
export interface Location {
  readonly source?: SourceFile;
  readonly offset: number;
  readonly origin?: Origin;
}

/** For an op that comes from no source. */
export const UNKNOWN_LOCATION: Location = { offset: 0 };

/** `model.mlir:12:5`, if the location is in a parsed file. */
export function describePosition({ source, offset }: Location): string | undefined {
  if (!source?.isText) return source?.name;
  const { line, column } = source.position(offset);
  return `${source.name}:${line}:${column}`;
}

/** `attention.py:41`: the innermost line of the program that the file was exported from. */
export function describeOrigin({ source, origin }: Location): string | undefined {
  if (source?.isText === false && origin?.kind === 'name') return `'${origin.name}'`;
  const pending = origin ? [origin] : [];
  const seen = new Set<Origin>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === 'file') return `${next.file}:${next.line}`;
    if (!seen.has(next)) for (const child of childrenOf(next).toReversed()) pending.push(child);
    seen.add(next);
  }
  return undefined;
}

/** The name in a location such as `loc("x")`, which is how JAX names arguments. */
export function originName({ origin }: Location): string | undefined {
  const named = origin?.kind === 'alias' ? origin.target : origin;
  return named?.kind === 'name' ? named.name : undefined;
}

function childrenOf(origin: Origin): readonly Origin[] {
  switch (origin.kind) {
    case 'unknown':
    case 'file':
      return [];
    case 'name':
      return origin.child ? [origin.child] : [];
    case 'callsite':
      return [origin.callee, origin.caller];
    case 'fused':
      return origin.parts;
    case 'alias':
      return origin.target ? [origin.target] : [];
  }
}
