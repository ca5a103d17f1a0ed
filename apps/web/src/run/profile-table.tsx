// The time of each dispatch, slowest first.
import type { DispatchProfile } from '@weft/diagnose';
import type { Place } from '../code/editor.tsx';
import { usePaged } from '../controls/use-paged.tsx';
import { CLOCK_TICK_MS, rounded } from '../quantities.ts';

const ROWS_AT_ONCE = 15;
/** A rate from fewer ticks of the clock could be off by more than a quarter. */
const LEAST_RATED_MS = 3.5 * CLOCK_TICK_MS;

interface Props {
  readonly dispatches: readonly DispatchProfile[];
  readonly onReveal?: (place: Place) => void;
}

export function ProfileTable({ dispatches, onReveal }: Props) {
  const { shown, more } = usePaged(dispatches, ROWS_AT_ONCE);
  return (
    <>
      <div class="scrolls" role="group" aria-label="Time of each dispatch" tabIndex={0}>
        <table class="profile">
          <thead>
            <tr>
              <th>Dispatch</th>
              <th>Share</th>
              <th class="number">ms</th>
              <th class="number">GFLOP/s</th>
              <th class="number">Runs</th>
              <th>Source</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ kernel, share, ms, gflops, runs, line, origin }, at) => (
              <tr key={at}>
                <td class="code">{kernel}</td>
                <td>
                  <div class="share">
                    <span class="meter">
                      <span style={{ width: `${100 * share}%` }} />
                    </span>
                    {ms > 0 ? `${(100 * share).toFixed(1)}%` : '–'}
                  </div>
                </td>
                <td class="number">{ms > 0 ? ms.toFixed(3) : `< ${CLOCK_TICK_MS}`}</td>
                <td class="number">{gflops && ms > LEAST_RATED_MS ? gflops.toFixed(1) : '–'}</td>
                <td class="number">{rounded(runs, 6)}</td>
                <td class="muted" title={origin}>
                  {line && (
                    <button
                      type="button"
                      class="link"
                      disabled={!onReveal}
                      onClick={() => onReveal?.({ line, column: 1 })}
                    >
                      line {line}
                    </button>
                  )}{' '}
                  {origin}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}
