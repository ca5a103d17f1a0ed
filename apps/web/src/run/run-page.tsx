// Calls a function of the program, and shows its results and where the time went.
import { Empty } from '../controls/empty.tsx';
import { DownloadButton } from '../controls/file-button.tsx';
import { reveal } from '../explore/state.ts';
import { FlagsBar } from '../program/flags-bar.tsx';
import { ProblemList } from '../program/problem-list.tsx';
import { ProgramBar } from '../program/program-bar.tsx';
import { current, isDraft } from '../program/programs.ts';
import { useCompilation } from '../program/use-compilation.ts';
import { counted, formatSize, formatTime } from '../quantities.ts';
import { JobStatus } from '../work/job-status.tsx';
import type { CallOutcome } from '../workers/run.ts';
import { CallForm, DEVICES } from './call-form.tsx';
import { ProfileTable } from './profile-table.tsx';
import { ResultList } from './result-list.tsx';
import { building, isOutdated, profiling, running, startBuilding, startRunning, target } from './state.ts';

export function RunPage() {
  const retry = useCompilation(building, startBuilding, target.value);
  const { module, problems = [] } = building.result.value ?? {};
  const stem = current.value.name.replace(/\.\w+$/, '');
  const onReveal = isDraft(current.value) ? reveal : undefined;
  const [outcome, profile] = [running.result.value, profiling.result.value];
  const staleness = isOutdated.value ? 'is-stale' : undefined;
  return (
    <main class="run">
      <h1 class="unseen">Run</h1>
      <div class="column">
        <section class="pane" aria-label="Module">
          <ProgramBar />
          <FlagsBar isRefused={problems.some(({ isInFlags }) => isInFlags)} />
          <JobStatus job={building} onRetry={retry}>
            {module ? (
              <span class="row">
                <span class="grow">Compiled to a module of {formatSize(module.file.size)}</span>
                <DownloadButton file={module.file} name={`${stem}.weft`}>
                  .weft
                </DownloadButton>
              </span>
            ) : (
              <span class="fault">Not compiled.</span>
            )}
          </JobStatus>
          <ProblemList problems={problems} onReveal={onReveal} />
        </section>
        <CallForm />
      </div>
      <div class="column">
        <section class="pane results" aria-labelledby="results">
          <div class="bar">
            <h2 id="results">Results</h2>
          </div>
          <JobStatus job={running} onRetry={startRunning}>
            {outcome && summaryOf(outcome)}{' '}
            {outcome && isOutdated.value && <span class="outdated">The settings have changed since. Run again.</span>}
          </JobStatus>
          {outcome && (
            <div class={staleness}>
              <ResultList outcome={outcome} />
            </div>
          )}
          {running.state.value.kind === 'idle' && (
            <Empty title="Nothing has run yet">
              Press Run to see the results, and the time that each dispatch takes.
            </Empty>
          )}
        </section>
        {outcome && (
          <section class="pane" aria-labelledby="profile">
            <div class="bar">
              <h2 id="profile">Profile</h2>
              {profile && (
                <DownloadButton file={profile.chromeTrace} name={`${stem}.perfetto.json`}>
                  Perfetto
                </DownloadButton>
              )}
            </div>
            <JobStatus job={profiling} onRetry={startRunning}>
              Each dispatch timed alone{outcome.target === 'wasm' && ', on one thread'}
            </JobStatus>
            {profile && (
              <div class={staleness}>
                <ProfileTable dispatches={profile.dispatches} onReveal={onReveal} />
              </div>
            )}
          </section>
        )}
      </div>
    </main>
  );
}

function summaryOf({ ms, repeats, target: name, threads }: CallOutcome): string {
  const [, device] = DEVICES.find(([each]) => each === name) ?? [];
  const place = name === 'wasm' ? `${device} with ${counted(threads, 'thread')}` : device;
  return `Ran on ${place} in ${formatTime(ms)} (${['first call', 'second call'].at(repeats) ?? 'median'})`;
}
