// A `*.baked.ts` module exports constants that take Node and the dev dependencies to work out. From source it simply runs.
// A build puts the values in its place, so that no user needs those tools.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';

async function bake(path: string): Promise<string> {
  const constants: Record<string, unknown> = await import(pathToFileURL(path).href);
  return Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join('');
}

/** For a bundle that esbuild makes from source. */
export const baking: Plugin = {
  name: 'baking',
  setup(build) {
    build.onLoad({ filter: /\.baked\.ts$/ }, async ({ path }) => ({ contents: await bake(path) }));
  },
};

/** For a package that tsc has built. */
export async function bakePackage(folder: string): Promise<void> {
  for (const file of readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.baked.ts')) continue;
    writeFileSync(join(folder, 'dist', file.replace(/ts$/, 'js')), await bake(join(folder, 'src', file)));
  }
}
