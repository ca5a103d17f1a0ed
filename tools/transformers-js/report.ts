// Prints a host's figures as Markdown tables.
import { median } from '../benchmark/median.ts';
import { formatRatio, printHeading, printRow } from '../benchmark/tables.ts';
import { ratioOf } from '../benchmark/turns.ts';
import type { Figures } from './contest.ts';
import type { Engine } from './hosts.ts';
import { NEW_TOKENS, type DataType } from './protocol.ts';
import { toleranceOf, type Task } from './tasks.ts';

export type Results = ReadonlyMap<Task, readonly Figures[]>;

export function printReport(engines: readonly Engine[], dataType: DataType, results: Results): void {
  const titles = engines.map(({ title }) => title);
  // The small graphs take neither a provider nor a thread count, so their times would compare unlike things.
  const pipelines = [...results].filter(([{ model }]) => model !== undefined);
  const printTable = (
    caption: string,
    columns: string[],
    cellsOf: (all: readonly Figures[], task: Task) => string[],
    rows = pipelines,
  ) => {
    console.log(`\n${caption}`);
    printHeading('Task', ...columns);
    for (const [task, all] of rows) printRow(task.name, ...cellsOf(all, task));
  };

  printTable(
    `Milliseconds for a call (generation makes ${NEW_TOKENS} tokens), and speed against onnxruntime:`,
    titles,
    (all) =>
      all.map(({ times }, at) => {
        const ratio = at === 0 ? '' : ` (${formatRatio(ratioOf(all[0].times, times))})`;
        return `${median(times).toFixed(median(times) < 100 ? 1 : 0)}${ratio}`;
      }),
  );
  printTable('Seconds to the first result, with an empty cache / with a warm one:', titles, (all) =>
    all.map(({ coldStart, warmStart }) => [coldStart, warmStart].map((time) => (time / 1000).toFixed(1)).join(' / ')),
  );
  printTable(
    "Relative difference from onnxruntime's answer:",
    ['Allowed', ...titles.slice(1)],
    (all, task) =>
      [toleranceOf(task, dataType), ...all.slice(1).map(({ difference }) => difference)].map((each) =>
        each === 0 ? '0' : each.toExponential(1),
      ),
    [...results],
  );
}
