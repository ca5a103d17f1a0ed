// Downloads that go wrong, from a server on this machine.
import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { readModule, writeModule } from '@weft/module-format';
import { expect, onTestFinished, test } from 'vitest';
import { openLocation } from './locations.ts';

/** Longer than the first request. */
const contents = new Uint8Array(3 << 19);
const MODULE = writeModule([
  { name: 'test', code: [{ features: [], bytes: contents }], kernels: [], globals: [], functions: [] },
]);

async function readFrom(listener: RequestListener): Promise<void> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const opened = await openLocation(`http://127.0.0.1:${(server.address() as AddressInfo).port}/model.weft`);
  try {
    const module = await readModule(opened);
    await module.read(module.targets[0].code[0].bytes);
  } finally {
    await opened.close();
  }
}

const hangUp = (response: ServerResponse, bytes: Uint8Array) => response.write(bytes, () => response.destroy());

/** Answers the first range properly, and the next through `later`. */
function ranges(later: (response: ServerResponse, start: number, headers: object) => void): RequestListener {
  return ({ headers: { range = '' } }, response) => {
    const [start, last] = (range.match(/\d+/g) ?? []).map(Number);
    const headers = { 'Content-Range': `bytes ${start}-${last}/${MODULE.length}`, ETag: '"first"' };
    if (start === 0) response.writeHead(206, headers).end(MODULE.subarray(0, last + 1));
    else later(response, start, headers);
  };
}

test.each<[string, RequestListener]>([
  ['it is a web page', (_, response) => response.end('<!DOCTYPE html><title>Sign in</title>')],
  ['it is JSON', (_, response) => response.end('{"error":"expired"}')],
  ['it is a Git LFS pointer', (_, response) => response.end('version https://git-lfs.github.com/spec/v1\n')],
  ['it is empty', ({ headers }, response) => response.writeHead(headers.range ? 416 : 200).end()],
  ['the module is from a newer Weft', (_, response) => response.end(MODULE.with(9, 1))],
  ['the module is cut off: it has 999 of', (_, response) => response.end(MODULE.subarray(0, 999))],
  ['download was cut off', (_, response) => hangUp(response, MODULE.subarray(0, 999))],
  [
    'download was cut off',
    (_, response) => hangUp(response.writeHead(200, { 'Content-Length': MODULE.length }), MODULE.subarray(0, 999)),
  ],
  [
    'download was cut off',
    ranges((response, start, headers) => hangUp(response.writeHead(206, { ...headers }), MODULE.subarray(start, -999))),
  ],
  [
    'changed on the server',
    ranges((response, start, headers) =>
      response.writeHead(206, { ...headers, ETag: '"second"' }).end(MODULE.subarray(start)),
    ),
  ],
  [
    'sent another range',
    ranges((response) =>
      response.writeHead(206, { 'Content-Range': `bytes 0-9/${MODULE.length}` }).end(MODULE.subarray(0, 10)),
    ),
  ],
])('%s (%#)', (message, listener) => expect(readFrom(listener)).rejects.toThrow(RegExp(`/model.weft: .*${message}`)));
