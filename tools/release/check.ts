// `npm run check:packages -- [FOLDER]`: packs, lints the tarballs, and uses them and a git URL in empty projects.
// The tarballs are kept only if a folder is named for them.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { lintTarball } from './lint-tarball.ts';
import { Project } from './project.ts';
import { pack, type Tarballs } from './tarballs.ts';
import * as trials from './trials.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'weft-packages-')));
const project = (name: string): Project => new Project(join(scratch, name));

/** Goes on after a failure, so that one run reports all that is wrong. */
async function check(name: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
    console.log(`ok      ${name}`);
  } catch (error) {
    console.error(`FAILED  ${name}\n${error instanceof Error ? error.message : error}\n`);
    process.exitCode = 1;
  }
}

async function lintAll(tarballs: Tarballs): Promise<void> {
  const faults: string[] = [];
  for (const [name, path] of tarballs) faults.push(...(await lintTarball(path)).map((fault) => `${name}: ${fault}`));
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

async function useTarballs(tarballs: Tarballs): Promise<void> {
  const all = project('all');
  await check("the packages' tarballs compile and run a model", () => trials.fromTarballs(all, tarballs));
  await check('@weft/runtime alone runs a module', () => trials.runtimeAlone(project('runtime'), tarballs, all));
  await check('@weft/ir-core and one dialect rewrite IR', () => trials.coreAndDialect(project('core'), tarballs));
  await check('@weft/ort alone works as onnxruntime-node', () => trials.asOnnxruntime(project('ort'), tarballs));
  await check("weft's tarball needs no optional package", () =>
    trials.withoutOptionalPackages(project('weft'), tarballs),
  );
}

try {
  const tarballs = await pack(resolve(process.argv[2] ?? join(scratch, 'tarballs')));
  const url = await trials.snapshot(join(scratch, 'weft.git'));
  await Promise.all([
    check('a git URL compiles and runs a model', () => trials.fromGit(project('git'), url)),
    useTarballs(tarballs),
    check(`publint, attw and the rules for contents pass on ${tarballs.size} tarballs`, () => lintAll(tarballs)),
  ]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
