// The code that a generated folder holds: the loader with the runtime, each driver, and the types that all models share.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const LOADER = new URL('../loader/', import.meta.url);

/** A second copy of the runtime would have error classes of its own, which the first would not recognise. */
const sharedRuntime: Plugin = {
  name: 'shared-runtime',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^@weft\/(runtime|module-format)(\/internal)?$/ }, () => ({
      path: './runtime.js',
      external: true,
    })),
};

async function bundle(contents: string, plugins: Plugin[] = [sharedRuntime]): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(LOADER) },
    // Comments name each source by its path from here.
    absWorkingDir: fileURLToPath(new URL('../..', LOADER)),
    conditions: ['weft-source'],
    platform: 'neutral',
    format: 'esm',
    target: 'es2022',
    bundle: true,
    write: false,
    plugins,
  });
  return outputFiles[0].text;
}

const RUNTIME_PARTS = [
  '@weft/module-format',
  '@weft/module-format/internal',
  '@weft/runtime',
  '@weft/runtime/internal',
  './load.ts',
];

const driver = (name: string) => bundle(`export { ${name}Driver as driver } from '@weft/driver-${name}';`);

const [runtime, parameters, webgpu, native, vulkan, cuda] = await Promise.all([
  bundle(RUNTIME_PARTS.map((part) => `export * from '${part}';`).join(''), []),
  bundle("export { withParameters } from '@weft/api/parameters';"),
  ...['webgpu', 'native', 'vulkan', 'cuda'].map(driver),
]);

/** By the stem of each file's name. */
export const SCRIPTS = { runtime, parameters, webgpu, native, vulkan, cuda };

/** Without the header comment. */
export const SHARED_TYPES = readFileSync(new URL('types.ts', LOADER), 'utf8').replace(/^(\/\/.*\n)+\n/, '');
