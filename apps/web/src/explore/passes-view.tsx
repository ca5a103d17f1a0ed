// The IR after each phase and pass, whole or as what changed.
import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { BlobView, CodeView } from '../code/code-view.tsx';
import { Choice } from '../controls/choice.tsx';
import { Empty } from '../controls/empty.tsx';
import { ListBox, type Item } from '../controls/list-box.tsx';
import { viewChannel } from '../work/channels.ts';
import { JobStatus } from '../work/job-status.tsx';
import { Job } from '../work/job.ts';
import type { Comparison, Difference } from '../workers/diff.ts';
import type { Stage } from '../workers/stages.ts';

const MODES = [
  ['whole', 'IR'],
  ['changes', 'Diff'],
] as const;

const mode = signal<'whole' | 'changes'>('whole');
const showsUnchanged = signal(false);
const ignoresNumbers = signal(true);
/** By name and not by position, so that the choice survives an edit. */
const chosenKey = signal('input');

const channel = viewChannel();
const comparing = new Job<Difference>(channel);

/** A pass may run several times. */
function keyed(stages: readonly Stage[]): (Stage & { key: string })[] {
  const counts = new Map<string, number>();
  return stages.map((stage) => {
    const count = counts.get(stage.name) ?? 0;
    counts.set(stage.name, count + 1);
    return { ...stage, key: count > 0 ? `${stage.name} ${count}` : stage.name };
  });
}

function itemOf({ kind, name, isChanged }: Stage): Item {
  if (kind !== 'pass') return { title: name, look: 'heading', detail: kind === 'phase' ? 'phase' : undefined };
  return isChanged ? { title: name, look: 'member' } : { title: name, look: 'faint', detail: 'same' };
}

export function PassesView({ stages }: { stages: readonly Stage[] }) {
  const listed = keyed(stages).filter(({ kind, isChanged }) => kind !== 'pass' || isChanged || showsUnchanged.value);
  const selected = Math.max(
    listed.findIndex(({ key }) => key === chosenKey.value),
    0,
  );
  const stage = listed[selected];
  return (
    <div class="browser">
      <div class="browser-list">
        <ListBox
          label="Phases and passes"
          items={listed.map(itemOf)}
          selected={selected}
          onSelect={(at) => (chosenKey.value = listed[at].key)}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={showsUnchanged.value}
            onChange={() => (showsUnchanged.value = !showsUnchanged.value)}
          />
          List passes that changed nothing
        </label>
      </div>
      <div class="browser-item">
        <div class="bar">
          <h2 class="code">{stage.kind === 'source' ? stage.name : `after ${stage.name}`}</h2>
          <Choice label="Show" choices={MODES} value={mode.value} onChange={(value) => (mode.value = value)} />
        </div>
        <StageText stage={stage} />
      </div>
    </div>
  );
}

function StageText({ stage: { kind, before, after, isChanged } }: { stage: Stage }) {
  if (!before || !after)
    return <Empty title="This IR was not kept">Either no pass ran, or there was too much text.</Empty>;
  if (mode.value === 'whole' || kind === 'source') return <BlobView label="IR" language="mlir" blob={after} />;
  if (!isChanged) return <Empty title={`This ${kind} changed nothing`} />;
  return <Changes before={before} after={after} ignoresNumbers={ignoresNumbers.value} />;
}

function Changes(comparison: Comparison) {
  const compare = () => void comparing.start('Comparing', () => channel.call('compareTexts', { ...comparison }));
  useEffect(compare, [comparison.before, comparison.after, comparison.ignoresNumbers]);
  useEffect(() => () => comparing.stop('idle'), []);
  const difference = comparing.result.value;
  const isSame = difference?.added === 0 && difference.removed === 0;
  return (
    <>
      {isSame ? (
        <Empty title="Only the numbers of values differ">They may be other values, or the same ones renumbered.</Empty>
      ) : (
        <CodeView label="Diff" language="mlir" text={difference?.text ?? ''} kinds={difference?.kinds} />
      )}
      <div class="diff-footer">
        <JobStatus job={comparing} onRetry={compare}>
          {difference?.added} added, {difference?.removed} removed
        </JobStatus>
        <label class="check">
          <input
            type="checkbox"
            checked={ignoresNumbers.value}
            onChange={() => (ignoresNumbers.value = !ignoresNumbers.value)}
          />
          Ignore renumbering
        </label>
      </div>
    </>
  );
}
