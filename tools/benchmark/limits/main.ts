// `npm run benchmark:limits`: how soon each limit refuses, and how time and memory grow below them, under a 1 GB heap.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@weft/ir-core';
import { Command } from 'commander';
import { FreshProcess } from '../fresh-process.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { describeMachine, printHeading, printRow, verdict } from '../tables.ts';
import type { Answer, Request } from './compile-file.ts';
import { EXCESSES } from './excesses.ts';
import { GROWTHS } from './growths.ts';

const SCALE = 10;
const MOST_GROWTH = 12;

const [pattern = ''] = new Command('npm run benchmark:limits --')
  .argument('[pattern]', 'of the rows to measure')
  .parse().args;
const isChosen = ({ name }: { name: string }) => new RegExp(pattern, 'i').test(name);

function measure(source: string | Uint8Array, flags?: readonly string[]): Promise<Answer> {
  return withScratchFolder((folder) => {
    const path = join(folder, 'model');
    writeFileSync(path, source);
    const execArgv = [...process.execArgv, '--max-old-space-size=1024'];
    const child = new FreshProcess<Request, Answer>(new URL('./compile-file.ts', import.meta.url), { execArgv });
    return child.ask({ path, flags }).finally(() => child.end());
  });
}

function judge(goal: string, isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return verdict(goal, isMet);
}

const figures = ({ seconds, megabytes }: Answer) => [seconds.toFixed(2), megabytes.toFixed(0)];

console.log(describeMachine());
printHeading('Past a limit', 'Time (s)', 'Peak (MB)', 'Goal');
for (const { name, limit, source } of EXCESSES.filter(isChosen)) {
  const answer = await measure(source());
  const isNamed = answer.refusal?.includes(LIMITS[limit][1]) === true;
  printRow(name, ...figures(answer), judge('named within 1 s', isNamed && answer.seconds < 1));
}

printHeading('Job', 'Count', 'Time (s)', 'Peak (MB)', `Time at ${SCALE}× (s)`, `Peak at ${SCALE}× (MB)`, 'Goal');
for (const { name, usual, flags, source } of GROWTHS.filter(isChosen)) {
  const [small, large] = [await measure(source(usual), flags), await measure(source(SCALE * usual), flags)];
  const refusal = small.refusal ?? large.refusal;
  const growth = Math.max(large.seconds / small.seconds, large.megabytes / small.megabytes || 0);
  const goal = judge(refusal ?? `${growth.toFixed(1)}×, at most ${MOST_GROWTH}×`, !refusal && growth <= MOST_GROWTH);
  printRow(name, usual, ...figures(small), ...figures(large), goal);
}
