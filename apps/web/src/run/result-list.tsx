// A call's results: a corner of each, its range, and the whole to download.
import { DownloadButton } from '../controls/file-button.tsx';
import { usePaged } from '../controls/use-paged.tsx';
import { counted, rounded } from '../quantities.ts';
import type { CallOutcome } from '../workers/run.ts';
import type { Summary } from '../workers/summary.ts';

const RESULTS_AT_ONCE = 3;

export function ResultList({ outcome: { results, notes, traces } }: { outcome: CallOutcome }) {
  const { shown, more } = usePaged(results, RESULTS_AT_ONCE);
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="run-note muted">
          Note: {note}.
        </p>
      ))}
      {shown.map((result, at) => (
        <Result key={at} {...result} />
      ))}
      {results.length === 0 && <p class="run-note muted">This function returns nothing.</p>}
      {more}
      {traces.length > 0 && (
        <details class="traces">
          <summary>{counted(traces.length, 'trace')}</summary>
          <pre>{traces.join('\n')}</pre>
        </details>
      )}
    </>
  );
}

function Result({ name, type, range, notFinite, corner, rows, columns, npy }: Summary) {
  const scale = range ? Math.max(-range.least.value, range.greatest.value) : 0;
  const tint = (value: number) => (scale > 0 && Number.isFinite(value) ? Math.abs(value) / scale : 0);
  const isCut = corner.length > 0 && (rows > corner.length || columns > corner[0].length);
  const facts = [
    range && `min ${range.least.text} · mean ${formatMean(range.mean)} · max ${range.greatest.text}`,
    isCut && `showing ${corner.length} × ${corner[0].length} of ${rows} × ${columns}`,
    corner.length === 0 && 'no elements',
  ];
  return (
    <article class="result">
      <div class="row">
        <h3 class="code grow">
          {name} <span class="muted">{type}</span>
        </h3>
        <DownloadButton file={npy} name={`${name.replace(/[^\w.-]+/g, '_')}.npy`}>
          .npy
        </DownloadButton>
      </div>
      <div class="scrolls" role="group" aria-label={`Elements of ${name}`} tabIndex={0}>
        <table class="elements">
          <tbody>
            {corner.map((cells, row) => (
              <tr key={row}>
                {cells.map(({ text, value }, column) => (
                  <td key={column} class={value < 0 ? 'is-negative' : undefined} style={{ '--tint': `${tint(value)}` }}>
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">
        {facts.filter(Boolean).join(' · ')}{' '}
        {notFinite > 0 && <span class="fault">{counted(notFinite, 'value')} not finite</span>}
      </p>
    </article>
  );
}

/** Zeros in place of the digits that were rounded off would pass for exact. */
const formatMean = (mean: number): string => (Math.abs(mean) < 1e6 ? rounded(mean, 6) : mean.toExponential(5));
