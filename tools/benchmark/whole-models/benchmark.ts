// Runs the parts of the whole-model benchmark that a pattern chooses, and prints their verdicts.
import { messageOf, WeftError } from '@weft/module-format';
import { printHeading, printRow, printTitle, verdict } from '../tables.ts';
import type { Catalogue } from './catalogue.ts';
import { decoding } from './decoding.ts';
import { chart } from './figures.ts';
import { nativeDecoding } from './native-decoding.ts';
import { nativeCompile, nativeSpeed } from './native-speed.ts';
import { call, size } from './overhead.ts';
import type { Goal, Part, Setting, Verdict } from './part.ts';
import { nativeQuantised, quantised } from './quantised.ts';
import { attention, batch, dynamic } from './scaling.ts';
import { speed } from './speed.ts';
import { start } from './start.ts';

export const PARTS: readonly Part[] = [
  ...[speed, dynamic, quantised, decoding, start, size, call, batch, attention],
  ...[nativeCompile, nativeSpeed, nativeQuantised, nativeDecoding],
  chart,
];

/** Resolves to the names of the parts that failed. One that fails, as on a wrong result, does not stop the others. */
export async function runBenchmark(catalogue: Catalogue, pattern: RegExp, setting: Setting): Promise<string[]> {
  const chosen = PARTS.flatMap((part) => {
    const models = part.models?.(catalogue).filter(({ name }) => pattern.test(`${part.name}/${name}`));
    return (models ? models.length > 0 : pattern.test(part.name)) ? [{ part, models: models ?? [] }] : [];
  });
  if (chosen.length === 0) throw new WeftError(`nothing matches ${pattern}`);
  setting.library.exportMissing(chosen.flatMap(({ models }) => models));

  const verdicts: Verdict[] = [];
  const failed: string[] = [];
  for (const { part, models } of chosen) {
    printTitle(part.title);
    try {
      verdicts.push(...(await part.run(setting, models)));
    } catch (error) {
      console.log(`\nFAILED: ${messageOf(error)}`);
      failed.push(part.name);
    }
  }
  if (verdicts.length === 0) return failed;
  printTitle('Verdicts');
  printHeading('Measure', 'Figure', 'Bar', 'Aim');
  const format = (goal?: Goal) => (goal ? verdict(goal.text, goal.isMet) : '');
  for (const { measure, figure, bar, aim } of verdicts) printRow(measure, figure, format(bar), format(aim));
  return failed;
}
