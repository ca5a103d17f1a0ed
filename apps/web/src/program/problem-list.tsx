// The compiler's errors and warnings.
import type { Problem } from '../workers/compilation.ts';

const MOST_SHOWN = 50;

interface Props {
  readonly problems: readonly Problem[];
  /** Without it, a problem's line can't be shown. */
  readonly onReveal?: (place: NonNullable<Problem['place']>) => void;
}

export function ProblemList({ problems, onReveal }: Props) {
  const ordered = problems.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {ordered.slice(0, MOST_SHOWN).map(({ severity, text, place }, at) => (
        <li key={at} class={`is-${severity}`}>
          <Message text={text} />
          {place && onReveal && (
            <button type="button" class="small" onClick={() => onReveal(place)}>
              Line {place.line}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Words wrap. The excerpt scrolls instead, so that its caret stays under the place. */
function Message({ text }: { text: string }) {
  const [, heading = text, excerpt, notes] = /^(.*)\n(.*\n *\^)(?:\n([^]*))?$/.exec(text) ?? [];
  return (
    <div class="grow">
      <pre>{heading}</pre>
      {excerpt && <pre class="excerpt">{excerpt}</pre>}
      {notes && <pre>{notes}</pre>}
    </div>
  );
}
