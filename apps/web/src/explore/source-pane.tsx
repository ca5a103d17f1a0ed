// The program: its text or its files, its flags, and what is wrong with them.
import { useEffect } from 'preact/hooks';
import { Editor } from '../code/editor.tsx';
import { FlagsBar } from '../program/flags-bar.tsx';
import { ProblemList } from '../program/problem-list.tsx';
import { ProgramBar } from '../program/program-bar.tsx';
import { addFile, current, edit, isDraft, type OpenedFile } from '../program/programs.ts';
import { formatSize } from '../quantities.ts';
import type { Problem } from '../workers/compilation.ts';
import { exploring, reveal, revealed } from './state.ts';

const NONE: readonly Problem[] = [];

export function SourcePane() {
  const entry = current.value;
  const problems = exploring.result.value?.problems ?? NONE;
  // A place is shown once, and not again in the next program or on the next visit.
  useEffect(() => void (revealed.value = undefined), [revealed.value]);
  return (
    <section class="pane source" aria-label="Source">
      <ProgramBar />
      {isDraft(entry) ? (
        <Editor
          key={entry.name}
          name={entry.name}
          text={entry.text}
          problems={problems}
          reveal={revealed.value}
          onChange={(text) => edit({ text })}
          onOverflow={(parts) => addFile(new File([...parts], 'pasted.mlir'), [], { isPasted: true })}
        />
      ) : (
        <FileCard {...entry} />
      )}
      <FlagsBar isRefused={problems.some(({ isInFlags }) => isInFlags)} />
      <ProblemList problems={problems} onReveal={isDraft(entry) ? reveal : undefined} />
    </section>
  );
}

function FileCard({ name, file, companions }: OpenedFile) {
  return (
    <div class="file-card">
      <ul aria-label="Files">
        {[file, ...companions].map((each, at) => (
          <li key={at}>
            <span class="code">{at === 0 ? name : each.name}</span>
            <span class="muted">{formatSize(each.size)}</span>
          </li>
        ))}
      </ul>
      <p class="muted">
        Only MLIR text of up to 2 MB opens in the editor. To read this program, choose <em>as read</em> under Passes. It
        stays in this tab, until you reload.
      </p>
    </div>
  );
}
