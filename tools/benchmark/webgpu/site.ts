// The files of the benchmark page: its scripts, the peer's own builds, and a folder's models.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { WeftError } from '@weft/module-format';
import { serveFiles, type Files } from '../../browser/server.ts';
import { bundleScript } from '../hosts/host.ts';
import type { Offer } from './offer.ts';

const SCRIPTS = ['./page.ts', './compiler.ts', '../contestants/webgpu-weft.ts', '../contestants/webgpu-peer.ts'];

const PEER_FOLDER = dirname(createRequire(import.meta.url).resolve('onnxruntime-web'));
const PEER_FILES = [
  'ort.webgpu.bundle.min.mjs',
  'ort-wasm-simd-threaded.asyncify.wasm',
  'ort.jspi.bundle.min.mjs',
  'ort-wasm-simd-threaded.jspi.wasm',
];

/** By name, the path of each. */
function modelsIn(folder: string): [name: string, path: string][] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new WeftError(`${folder} is not a folder`);
  const models = readdirSync(folder)
    .sort()
    .map((name): [string, string] => [name, join(folder, name, name.endsWith('.onnx') ? '' : 'model.onnx')])
    .filter(([, path]) => existsSync(path));
  if (models.length === 0) throw new WeftError(`${folder} has no .onnx file, and no folder with a model.onnx`);
  return models;
}

export async function serveBenchmark(folder?: string): Promise<{ url: string; close(): void }> {
  const here = (path: string): URL => new URL(path, import.meta.url);
  // These are large, so they are read only when they are asked for.
  const paths = new Map(PEER_FILES.map((file) => [`/peer/${file}`, join(PEER_FOLDER, file)]));
  const models = (folder === undefined ? [] : modelsIn(folder)).map(([name, path], at) => {
    paths.set(`/models/${at}.onnx`, path);
    return { name, url: `/models/${at}.onnx`, bytes: statSync(path).size };
  });
  const { version } = JSON.parse(readFileSync(join(PEER_FOLDER, '../package.json'), 'utf8')) as { version: string };
  const offer: Offer = { peerVersion: version, models };

  const files: Files = new Map([['/offer.json', Buffer.from(JSON.stringify(offer))]]);
  for (const name of ['index.html', 'page.css']) files.set(`/${name}`, readFileSync(here(name)));
  for (const script of SCRIPTS) files.set(`/${basename(script, '.ts')}.js`, await bundleScript(here(script)));
  const get = (url: string): Uint8Array | undefined => {
    const path = paths.get(url);
    return path !== undefined && existsSync(path) ? readFileSync(path) : files.get(url);
  };
  // Isolation gives a finer clock, and threads to whatever the peer runs on the CPU.
  const { origin, close } = await serveFiles({ get }, { isolated: true });
  return { url: `${origin}/index.html`, close };
}
