// `node tools/workspace/run-bundled.js SCRIPT ARGS…`: runs a TypeScript script against the sources, from one throwaway bundle.
// tsx takes seconds to load the compiler's modules one by one, in every process. A `worker.ts` beside the script is bundled too.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { build, stop } from 'esbuild';

const [script] = process.argv.splice(2, 1).map((path) => resolve(path));
const worker = join(dirname(script), 'worker.ts');
const outdir = mkdtempSync(join(tmpdir(), 'weft-bundle-'));
process.on('exit', () => rmSync(outdir, { recursive: true, force: true }));

const literalUrl = (path) => JSON.stringify(pathToFileURL(path).href);

/** Each module still finds its files and its optional packages from where its source lies. */
const inPlace = {
  name: 'in-place',
  setup({ onLoad, onResolve, resolve: find }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      let contents = readFileSync(path, 'utf8');
      if (dirname(path) === dirname(script)) {
        contents = contents.replaceAll("'./worker.ts', import.meta.url", literalUrl(join(outdir, 'worker.mjs')));
      }
      return { contents: contents.replaceAll('import.meta.url', literalUrl(path)), loader: 'ts' };
    });
    onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (kind === 'entry-point' || pluginData || path.startsWith('@weft/') || isBuiltin(path)) return undefined;
      const found = await find(path, { kind, resolveDir, pluginData: true });
      return found.errors.length > 0 ? found : { path: pathToFileURL(found.path).href, external: true };
    });
  },
};

await build({
  entryPoints: { main: script, ...(existsSync(worker) && { worker }) },
  outdir,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  conditions: ['weft-source'],
  logLevel: 'error',
  plugins: [inPlace],
});
await stop();
await import(pathToFileURL(join(outdir, 'main.mjs')).href);
