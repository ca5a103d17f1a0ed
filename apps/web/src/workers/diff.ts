// Compares the IR before and after a pass, line by line.
import { diffArrays } from 'diff';

const CONTEXT_LINES = 3;
/** The work grows with the square of the changes. Past this many, a rewrite is shown as one removal and one addition. */
const MOST_EDITS = 6000;

export type LineKind = 'kept' | 'added' | 'removed' | 'gap';

export interface Difference {
  readonly text: string;
  /** For each line of the text. */
  readonly kinds: readonly LineKind[];
  readonly added: number;
  readonly removed: number;
}

export interface Comparison {
  readonly before: Blob;
  readonly after: Blob;
  /** One new op renumbers all the values after it, which would hide what the pass did. */
  readonly ignoresNumbers: boolean;
}

export async function compareTexts({ before, after, ignoresNumbers }: Comparison): Promise<Difference> {
  const [old, fresh] = await Promise.all(
    [before, after].map(async (blob) => (await blob.text()).trimEnd().split('\n')),
  );
  const keysOf = (lines: string[]) =>
    ignoresNumbers ? lines.map((line) => line.replace(/(%|%arg|#map|#loc)\d*\b/g, '$1').trimStart()) : lines;
  const changes = diffArrays(keysOf(old), keysOf(fresh), { maxEditLength: MOST_EDITS }) ?? [
    { added: false, removed: true, count: old.length },
    { added: true, removed: false, count: fresh.length },
  ];

  const [lines, kinds] = [new Array<string>(), new Array<LineKind>()];
  const show = (kind: LineKind, shown: readonly string[]): void => {
    for (const line of shown) kinds[lines.push(line) - 1] = kind;
  };
  let [oldAt, freshAt] = [0, 0];
  for (const [position, { added, removed, count }] of changes.entries()) {
    const run = removed ? old.slice(oldAt, oldAt + count) : fresh.slice(freshAt, freshAt + count);
    if (!added) oldAt += count;
    if (!removed) freshAt += count;
    const [head, tail] = [position > 0 ? CONTEXT_LINES : 0, position < changes.length - 1 ? CONTEXT_LINES : 0];
    if (added || removed || count <= head + tail + 1) {
      show(added ? 'added' : removed ? 'removed' : 'kept', run);
    } else {
      show('kept', run.slice(0, head));
      show('gap', [`// ${count - head - tail} unchanged lines`]);
      show('kept', run.slice(count - tail));
    }
  }
  const countOf = (kind: LineKind) => kinds.filter((each) => each === kind).length;
  return { text: lines.join('\n'), kinds, added: countOf('added'), removed: countOf('removed') };
}
