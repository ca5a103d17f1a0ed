// `npm run store-fixtures`: stores, for the present version of the format, each program that it lacks.
import { join } from 'node:path';
import { FORMAT_VERSION } from '@weft/module-format';
import { Command } from 'commander';
import { STORED } from './folders.ts';
import { PROGRAMS } from './programs.ts';
import { storeProgram } from './store-program.ts';

const { replaceUnreleased = false } = new Command('store-fixtures')
  .description(
    'Store the modules and parameters that every later version must run. This needs a C compiler for x86-64 Linux.',
  )
  .option('--replace-unreleased', 'also write anew those that are there, provided that no release has them')
  .parse()
  .opts<{ replaceUnreleased?: boolean }>();

for (const program of PROGRAMS) {
  const isWritten = await storeProgram(program, join(STORED, `v${FORMAT_VERSION}`), replaceUnreleased);
  console.log(`${isWritten ? 'wrote' : 'kept '} v${FORMAT_VERSION}/${program.name}`);
}
console.log('`npm test -- tools/compatibility` runs them.');
