// `npm run api-report`: compares what the packages export, and the commands' flags, with the committed reports.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { emitDeclarations } from '../release/declarations.ts';
import { sourceEntries, workspaceRoot } from '../release/workspace.ts';
import { describeCommands } from './commands.ts';
import { describeExports, type Description } from './exports.ts';
import { publishedPackages } from './published.ts';
import { differences, readReports, writeReports } from './stored-reports.ts';

const FOLDER = fileURLToPath(new URL('reports', import.meta.url));

async function describeWorkspace(): Promise<Description> {
  const emitted = realpathSync(mkdtempSync(join(tmpdir(), 'weft-api-')));
  const moved = (path: string) => join(emitted, relative(workspaceRoot, path)).replace(/\.ts$/, '.d.ts');
  try {
    const packages = publishedPackages();
    await emitDeclarations([...new Set(packages.flatMap(({ entries }) => [...entries.values()]))], emitted);
    return describeExports(
      packages.map((each) => ({
        ...each,
        folder: moved(each.folder),
        entries: new Map([...each.entries].map(([name, source]) => [name, moved(source)])),
      })),
      Object.fromEntries([...sourceEntries()].map(([name, source]) => [name, [moved(source)]])),
    );
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}

const { update } = new Command('api-report')
  .description("Compare the packages' exports and the commands' flags with tools/api-report/reports.")
  .option('--update', 'rewrite the reports')
  .parse()
  .opts<{ update?: boolean }>();

const { reports, undocumented } = await describeWorkspace();
const fresh = new Map([...reports].map(([name, text]) => [`${name.replace('@weft/', '')}.txt`, text]));
fresh.set('commands.txt', describeCommands());
const changes = differences(readReports(FOLDER), fresh);
if (update) writeReports(FOLDER, fresh);

for (const line of changes) console.log(line);
if (changes.some((line) => line.startsWith('  - '))) {
  console.log('A line with "-" is gone or changed. No released program may break by that: see docs/compatibility.md.');
}
if (changes.length === 0) console.log(`The API is as its ${fresh.size} reports say.`);
else if (!update) console.log('The API differs from its reports. If it should, run `npm run api-report -- --update`.');
for (const name of undocumented) console.log(`${name} has no doc comment`);
process.exitCode = undocumented.length > 0 || (changes.length > 0 && !update) ? 1 : 0;
