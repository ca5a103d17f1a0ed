// Serves files to a browser on this machine.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';

/** By the path of its URL, each file's bytes. Files may be added while it is served. */
export type Files = Map<string, Uint8Array>;

export interface ServerOptions {
  readonly isolated: boolean;
  /** Whether the server answers requests for ranges, rather than sending whole files. */
  readonly ranges?: boolean;
  /** Sent with every file. */
  readonly headers?: Readonly<Record<string, string>>;
}

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export function pageHtml(script: string): Uint8Array {
  return Buffer.from(`<!doctype html><body><script type="module" src="${script}"></script>`);
}

export async function serveFiles(
  files: Pick<Files, 'get'>,
  { isolated, ranges, headers }: ServerOptions,
): Promise<{ origin: string; close(): void }> {
  const server = createServer(({ url = '', headers: { range } }, response) => {
    const file = files.get(url);
    if (file === undefined) return void response.writeHead(404).end();
    const size = file.length;
    const isPartial = ranges && range;
    const [start, wanted] = isPartial ? range.slice('bytes='.length).split('-').map(Number) : [0, Infinity];
    const end = Math.min(wanted, size - 1);
    response.writeHead(isPartial ? 206 : 200, {
      'Content-Type': TYPES[extname(url)] ?? 'application/octet-stream',
      'Content-Length': end + 1 - start,
      ...headers,
      ...(isolated && ISOLATION),
      ...(isPartial && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
    });
    response.end(file.subarray(start, end + 1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
