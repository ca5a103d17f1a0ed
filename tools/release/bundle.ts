// Builds a package that carries the workspace packages it uses: `weft` and `@weft/ort`. Its entries share chunks, and so classes.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { baking } from './bake.ts';
import { writeDeclarations } from './declarations.ts';
import { readPackage, sourceEntries, workspacePackages, type Manifest } from './workspace.ts';

export interface Bundle {
  readonly folder: string;
  /** The workspace package behind each module of `dist`, by the module's name. */
  readonly modules: Readonly<Record<string, string>>;
  /** Workspace packages that get chunks of their own, so that a user's bundler can take or leave each whole. */
  readonly apart?: readonly string[];
  /** The script behind each command, by its name. */
  readonly commands?: Readonly<Record<string, string>>;
}

export async function bundle({ folder, modules, apart = [], commands = {} }: Bundle): Promise<void> {
  const { manifest } = readPackage(folder);
  const sources = sourceEntries();
  const sourceOf = (name: string): string => {
    const source = sources.get(name);
    if (!source) throw new Error(`${manifest.name} bundles ${name}, which is not in the workspace`);
    return source;
  };
  const entries = Object.fromEntries(Object.entries(modules).map(([name, from]) => [name, sourceOf(from)]));
  const swapped = browserSwaps(manifest);
  const outdir = join(folder, 'dist');
  rmSync(outdir, { recursive: true, force: true });
  const [, { metafile }] = await Promise.all([
    writeDeclarations(entries, outdir),
    build({
      entryPoints: {
        ...Object.fromEntries(apart.map((name) => [basename(name), sourceOf(name)])),
        ...Object.fromEntries(swapped.map((file) => [basename(file, '.ts'), file])),
        ...commands,
        ...entries,
      },
      absWorkingDir: folder,
      outdir,
      bundle: true,
      splitting: true,
      metafile: true,
      format: 'esm',
      platform: 'neutral',
      target: 'es2023',
      conditions: ['weft-source'],
      external: ['node:*', ...Object.keys(manifest.dependencies ?? {})],
      plugins: [baking, leavingOut(swapped), commandsFromSource],
    }),
  ]);
  for (const output of Object.keys(metafile.outputs)) dropBareImports(resolve(folder, output));
  const borrowed = Object.keys(metafile.inputs).filter((path) => path.includes('node_modules/'));
  if (borrowed.length > 0) writeFileSync(join(outdir, 'NOTICES.txt'), noticesOf(borrowed, folder));
}

/** esbuild imports each chunk that a module could reach, for effects that ours don't have. In a user's build it then warns of that. */
function dropBareImports(file: string): void {
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^import "\.\/chunk-\w+\.js";\n/gm, ''));
}

/** The licence comments that head other people's files, which esbuild drops. */
function noticesOf(paths: readonly string[], folder: string): string {
  const notices = paths.map((path) => {
    const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
    const notice = /^(\/\/.*\n)+/.exec(readFileSync(join(folder, path), 'utf8'))?.[0];
    if (!notice) throw new Error(`${path} has no licence comment to pass on; make ${name} a dependency`);
    return `This package holds code from ${name}:\n\n${notice.replace(/^\/\/ ?/gm, '')}`;
  });
  return [...new Set(notices)].join('\n');
}

/** The sources that a workspace package's `browser` field swaps, where the bundle's own field repeats the swap. */
function browserSwaps({ browser = {} }: Manifest): string[] {
  return workspacePackages().flatMap(({ folder, manifest }) =>
    Object.entries(manifest.browser ?? {})
      .filter(([source]) => source.endsWith('.ts') && `./dist/${basename(source, '.ts')}.js` in browser)
      .flatMap((pair) => pair.map((source) => join(folder, source))),
  );
}

/** Keeps the imports of these files, which are entries too, for a user's bundler to redirect. */
function leavingOut(files: readonly string[]): Plugin {
  return {
    name: 'leaving-out',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) =>
        files.includes(resolve(resolveDir, path)) ? { path: `./${basename(path, '.ts')}.js`, external: true } : null,
      ),
  };
}

/** A command's script imports its package's build, which need not exist. */
const commandsFromSource: Plugin = {
  name: 'commands-from-source',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\.\/dist\/index\.js$/ }, ({ resolveDir }) => ({
      path: resolve(resolveDir, '../src/index.ts'),
    })),
};
