// Builds a project with each bundler as its users would, minified and with no configuration that concerns Weft.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import webpack from 'webpack';
import { pageHtml, type Files } from '../browser/server.ts';
import { node } from '../release/commands.ts';

const VITE = join(createRequire(import.meta.url).resolve('vite/package.json'), '../bin/vite.js');

/** Each takes a project with an index.html and a main.js, and gives the files of its site. */
export const BUNDLERS = {
  async vite(project: string): Promise<Files> {
    await node([VITE, 'build'], project);
    return siteOf(project);
  },

  async webpack(project: string): Promise<Files> {
    const compiler = webpack({
      mode: 'production',
      context: project,
      entry: './main.js',
      output: { path: join(project, 'dist') },
      performance: false,
    });
    const stats = await promisify(compiler.run.bind(compiler))();
    await promisify(compiler.close.bind(compiler))();
    if (stats?.hasErrors() || stats?.hasWarnings()) throw new Error(stats.toString());
    return siteOf(project).set('/index.html', classicPage('/main.js'));
  },

  'esbuild as a module': async (project: string) =>
    (await withEsbuild(project, 'esm')).set('/index.html', pageHtml('/js/main.js')),

  'esbuild as a script': async (project: string) =>
    (await withEsbuild(project, 'iife')).set('/index.html', classicPage('/js/main.js')),
};

function classicPage(script: string): Uint8Array {
  return Buffer.from(`<!doctype html><body><script src="${script}"></script>`);
}

/** The flags that docs/deploying.md gives. */
export async function withEsbuild(
  project: string,
  format: esbuild.Format,
  platform?: esbuild.Platform,
): Promise<Files> {
  const { warnings } = await esbuild.build({
    absWorkingDir: project,
    entryPoints: ['main.js', 'model/*.weft', 'model/*.safetensors'],
    loader: { '.weft': 'copy', '.safetensors': 'copy' },
    entryNames: '[name]',
    outdir: 'dist/js',
    bundle: true,
    minify: true,
    format,
    platform,
  });
  if (warnings.length > 0) throw new Error(warnings[0].text);
  return siteOf(project);
}

function siteOf(project: string): Files {
  const folder = join(project, 'dist');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.includes('.'));
  return new Map(paths.map((path) => [`/${path.replaceAll('\\', '/')}`, readFileSync(join(folder, path))]));
}
