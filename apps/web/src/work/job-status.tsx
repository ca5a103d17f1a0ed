// A job's progress with a way to cancel it, or else how it ended.
import type { ComponentChildren } from 'preact';
import type { Job } from './job.ts';

interface Props {
  readonly job: Job<unknown>;
  readonly onRetry: () => void;
  /** Shown once the job is done. */
  readonly children?: ComponentChildren;
}

export function JobStatus({ job, onRetry, children }: Props) {
  const state = job.state.value;
  const isWorking = state.kind === 'working';
  const hasAction = isWorking || state.kind === 'cancelled' || state.kind === 'failed';
  return (
    <div class="job-status" data-state={state.kind}>
      {/* Steps change too often to be read aloud, so they stay out of the live region. */}
      {isWorking && <span class="job-step">{state.progress.step}…</span>}
      <span role="status" class="job-outcome">
        {state.kind === 'done' && children}
        {state.kind === 'cancelled' && 'Cancelled.'}
        {state.kind === 'failed' && <span class="fault">Error: {state.message}</span>}
      </span>
      {isWorking && <ProgressBar fraction={state.progress.fraction} />}
      {/* One button for both, so that it keeps the focus. */}
      {hasAction && (
        <button type="button" class="small" onClick={isWorking ? () => job.stop('cancelled') : onRetry}>
          {isWorking ? 'Cancel' : 'Try again'}
        </button>
      )}
    </div>
  );
}

function ProgressBar({ fraction }: { fraction?: number }) {
  const percent = fraction === undefined ? undefined : Math.round(100 * fraction);
  return (
    <div class="progress" role="progressbar" aria-label="Progress" aria-valuenow={percent}>
      <div style={{ width: `${percent ?? 30}%` }} />
    </div>
  );
}
