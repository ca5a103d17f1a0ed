// The source on one side, and what the compiler makes of it on the other.
import { BlobView } from '../code/code-view.tsx';
import { Choice } from '../controls/choice.tsx';
import { Empty } from '../controls/empty.tsx';
import { declarations } from '../program/declarations.ts';
import { flagValue, TARGET_FLAG, withFlag } from '../program/flag-text.ts';
import { current, edit } from '../program/programs.ts';
import { useCompilation } from '../program/use-compilation.ts';
import { counted, formatTime } from '../quantities.ts';
import { JobStatus } from '../work/job-status.tsx';
import type { Exploration } from '../workers/explore.ts';
import { DispatchesView } from './dispatches-view.tsx';
import { KernelsView } from './kernels-view.tsx';
import { PassesView } from './passes-view.tsx';
import { SourcePane } from './source-pane.tsx';
import { exploring, hidesSource, startExploring, view } from './state.ts';

const VIEWS = [
  ['passes', 'Passes'],
  ['dispatches', 'Dispatches'],
  ['kernels', 'Kernels'],
  ['printed', 'Log'],
] as const;

export function ExplorePage() {
  const retry = useCompilation(exploring, startExploring);
  const exploration = exploring.result.value;
  // Errors are shown beside the source.
  const isWide = hidesSource.value && !exploration?.isRefused;
  const views = VIEWS.filter(([name]) => name !== 'printed' || exploration?.printed);
  const shown = views.some(([name]) => name === view.value) ? view.value : 'passes';
  return (
    <main class={isWide ? 'explore is-wide' : 'explore'}>
      <h1 class="unseen">Explore</h1>
      <SourcePane />
      <section class="pane output" aria-label="What the compiler made">
        <div class="bar output-bar">
          <Choice label="View" look="tabs" choices={views} value={shown} onChange={(name) => (view.value = name)} />
          <TargetMenu />
          <button
            type="button"
            class="widen"
            disabled={exploration?.isRefused}
            onClick={() => (hidesSource.value = !isWide)}
          >
            {isWide ? 'Show source' : 'Hide source'}
          </button>
        </div>
        <JobStatus job={exploring} onRetry={retry}>
          {exploration && (exploration.isRefused ? <Refusal isStale={exploration.isStale} /> : summaryOf(exploration))}
        </JobStatus>
        <div class={exploration?.isStale ? 'view is-stale' : 'view'}>
          {exploration ? <View name={shown} exploration={exploration} /> : <Nothing />}
        </div>
      </section>
    </main>
  );
}

function View({ name, exploration }: { name: typeof view.value; exploration: Exploration }) {
  const { stages, graphs, kernels, printed, isRefused } = exploration;
  if (name === 'printed' && printed) return <BlobView label="Log" language="mlir" blob={printed} />;
  if (name === 'passes' && stages.length > 0) return <PassesView stages={stages} />;
  if (name === 'dispatches' && graphs.length > 0) return <DispatchesView graphs={graphs} kernels={kernels} />;
  if (name === 'kernels' && kernels.length > 0) return <KernelsView kernels={kernels} />;
  if (isRefused) return <Empty title="Compiling did not get this far">The error is below the source.</Empty>;
  return (
    <Empty title={`There are no ${name}`}>
      Either the program needs none, or a flag stops the compiler before them.
    </Empty>
  );
}

function Nothing() {
  if (exploring.state.value.kind !== 'working') return <Empty title="Nothing is compiled" />;
  return <Empty title="Working">The passes, dispatches and kernels will be here.</Empty>;
}

function Refusal({ isStale }: { isStale?: boolean }) {
  return (
    <>
      <span class="fault">Not compiled.</span> {isStale && 'This is from before the error.'}
    </>
  );
}

function summaryOf({ graphs, kernels, ms }: Exploration): string {
  const dispatches = graphs.flatMap(({ nodes }) => nodes).filter(({ kind }) => kind === 'dispatch');
  const dispatched = kernels.filter(({ executable }) => executable !== undefined);
  const counts = `: ${counted(dispatches.length, 'dispatch', 'dispatches')}, ${counted(dispatched.length, 'kernel')}`;
  return `Compiled in ${formatTime(ms)}${graphs.length > 0 ? counts : ''}`;
}

/** It edits the flag, so that a link holds the target too. */
function TargetMenu() {
  const option = declarations.value?.find(({ name }) => name === TARGET_FLAG);
  const { flags } = current.value;
  return (
    <label class="target">
      <span>Target</span>
      <select
        aria-label="Target"
        disabled={!option}
        value={option && flagValue(flags, option).split(',')[0]}
        onChange={({ currentTarget }) => option && edit({ flags: withFlag(flags, option, currentTarget.value) })}
      >
        {option?.choices?.map((name) => <option key={name}>{name}</option>) ?? <option>…</option>}
      </select>
    </label>
  );
}
