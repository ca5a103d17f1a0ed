// Compiles random programs, and compares each target with the interpreter, and the interpreter with the frameworks.
import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { describeFailure } from '../../conformance/failure.ts';
import { prepare } from '../../conformance/setup.ts';
import { runCampaign } from './campaign.ts';
import { LANGUAGE_NAMES, languageNamed } from './languages.ts';
import { randomSetup } from './setups.ts';
import type { Tally } from './tally.ts';

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}

function languageList(text: string): string[] {
  const names = text.split(',');
  if (names.every((name) => LANGUAGE_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Expected some of ${LANGUAGE_NAMES.join(', ')}.`);
}

function contestantList(text: string): [string, number][] {
  return text.split(',').map((item) => {
    const [name, every = '1'] = item.split('/');
    return [name, positive(every)];
  });
}

const options = new Command('npm run fuzz --')
  .option('--languages <names>', 'the source languages', languageList, LANGUAGE_NAMES)
  .option('--count <n>', 'how many programs to write in each', positive, 200)
  .option('--seed <n>', 'the first seed (default: a fresh one)', positive)
  .option(
    '--on <list>',
    "targets, and `peer` for each language's framework; NAME/N takes every Nth seed",
    contestantList,
    [['wasm', 1]],
  )
  .option('--jobs <n>', 'how many processes to use', positive, availableParallelism())
  .option('--findings <n>', 'stop after this many failures', positive, 5)
  .option('--folder <path>', 'where to save failures', 'scratch/fuzz')
  .option('--details', 'list the ops covered, and why programs were left out')
  .parse()
  .opts<{
    languages: string[];
    count: number;
    seed?: number;
    on: [string, number][];
    jobs: number;
    findings: number;
    folder: string;
    details?: boolean;
  }>();

async function main(): Promise<boolean> {
  const languages = await Promise.all(options.languages.map(languageNamed));
  for (const [name] of options.on) if (name !== 'peer') await prepare(randomSetup(languages[0], name, 1));
  const firstSeed = options.seed ?? 1 + Math.floor(Math.random() * 2 ** 30);
  console.log(`seeds ${firstSeed} to ${firstSeed + options.count - 1}`);
  const onProgress = (tally: Tally): void => console.log(`so far:\n${tally.report(false).replace(/^/gm, '  ')}`);
  const campaign = { ...options, languages, firstSeed, contestants: options.on, onProgress };
  const tally = await runCampaign(campaign, ({ description }) => console.log(`\n${description}\n`));
  console.log(tally.report(options.details ?? false));
  for (const weakness of tally.weaknesses()) console.log(weakness);
  return tally.failures === 0 && tally.weaknesses().length === 0;
}

const hasPassed = await main().catch((error: unknown) => console.error(describeFailure(error)));
process.exitCode = hasPassed ? 0 : 1;
