// Makes two projects as a user would. Both install the same transformers.js, and one overrides onnxruntime with Weft.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WeftError } from '@weft/module-format';
import { build } from 'esbuild';
import { run } from '../release/commands.ts';
import { environment } from '../release/project.ts';
import { workspaceRoot } from '../release/workspace.ts';

export const TRANSFORMERS_VERSION = '4.3.2';

const LIBRARY = '@huggingface/transformers';
const ENGINES = ['onnxruntime-node', 'onnxruntime-web'];

/** Their folders. */
export interface Projects {
  readonly peer: string;
  readonly weft: string;
}

/** `tarball` is a packed @weft/ort. Without one, this checkout's is built and packed. */
export async function makeProjects(scratch: string, tarball?: string): Promise<Projects> {
  const projects = { peer: join(scratch, 'on-onnxruntime'), weft: join(scratch, 'on-weft') };
  const onWeft = async (): Promise<void> => {
    const source = `file:${tarball ?? (await packOrt(scratch))}`;
    await install(projects.weft, Object.fromEntries(ENGINES.map((name) => [name, source])));
    for (const engine of ENGINES) {
      const { name } = JSON.parse(await readFile(join(projects.weft, 'node_modules', engine, 'package.json'), 'utf8'));
      if (name !== '@weft/ort') throw new WeftError(`the override of ${engine} installed ${name}, not @weft/ort`);
    }
  };
  // Both must have ended before a failure has the scratch folder removed.
  for (const outcome of await Promise.allSettled([install(projects.peer), onWeft()]))
    if (outcome.status === 'rejected') throw outcome.reason;
  return projects;
}

async function packOrt(folder: string): Promise<string> {
  const tarball = join(folder, 'weft-ort.tgz');
  const pnpm = (...args: string[]): Promise<string> => run('npm', ['run', '-s', 'pnpm', '--', ...args], workspaceRoot);
  await pnpm('exec', 'nx', 'build', '@weft/ort');
  await pnpm('--dir', 'packages/ort', 'pack', '--out', tarball);
  return tarball;
}

async function install(project: string, overrides: Record<string, string> = {}): Promise<void> {
  const manifest = { private: true, type: 'module', dependencies: { [LIBRARY]: TRANSFORMERS_VERSION }, overrides };
  await mkdir(project);
  await writeFile(join(project, 'package.json'), JSON.stringify(manifest));
  // onnxruntime-node's install script only fetches CUDA files.
  await run(
    'npm',
    ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'],
    project,
    environment,
  );
}

/** The contestant, with the project's transformers.js. A browser gets that bundled too, and Node imports it. */
export async function bundleContestant(
  project: string,
  platform: 'node' | 'browser',
): Promise<Map<string, Uint8Array>> {
  const contestant = JSON.stringify(fileURLToPath(new URL('contestant.ts', import.meta.url)));
  const contents = `import * as library from '${LIBRARY}'; import { serve } from ${contestant}; serve(library);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: project },
    entryNames: 'contestant',
    outdir: project,
    platform,
    external: platform === 'node' ? [LIBRARY] : [],
    format: 'esm',
    bundle: true,
    splitting: true,
    minify: platform === 'browser',
    write: false,
  });
  return new Map(outputFiles.map(({ path, contents }) => [path.slice(project.length + 1), contents]));
}
