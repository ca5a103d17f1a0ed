import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from './download.ts';

const MODEL = { repo: 'owner/model', revision: 'a'.repeat(40), paths: ['onnx/model.onnx'] };
const CONTENTS = 'some weights';

/** A hub with one file, and an empty cache. `send` answers each request for that file. */
async function startHub(send: (response: ServerResponse) => void) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    if (url === `/owner/model/resolve/${MODEL.revision}/onnx/model.onnx`) return send(response);
    response.end(JSON.stringify([{ type: 'file', oid: '1', path: MODEL.paths[0], size: CONTENTS.length }]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cache = await mkdtemp(join(tmpdir(), 'weft-hub-'));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  vi.stubEnv('HF_HUB_CACHE', cache);
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(async () => {
    log.mockRestore();
    vi.unstubAllEnvs();
    server.close();
    await rm(cache, { recursive: true });
  });
  return { requests, folder: join(cache, 'models--owner--model', 'snapshots', MODEL.revision) };
}

test("a file is fetched once, into the hub's cache", async () => {
  const { requests, folder } = await startHub((response) => response.end(CONTENTS));
  expect(await download(MODEL)).toBe(folder);
  expect(await readFile(join(folder, MODEL.paths[0]), 'utf8')).toBe(CONTENTS);
  requests.length = 0;
  expect(await download(MODEL)).toBe(folder);
  expect(requests).toEqual([]);
});

test.each<[string, (response: ServerResponse) => void, string]>([
  ['is refused', (response) => response.writeHead(403).end(), '403'],
  ['is short', (response) => response.end('some'), 'got 4 bytes of a file of 12'],
  ['breaks off', (response) => response.write('some', () => response.destroy()), 'other side closed'],
  ['gets no answer', (response) => response.destroy(), 'fetch failed'],
])('a download that %s says so, and leaves nothing behind', async (_, send, reason) => {
  const { folder } = await startHub(send);
  await expect(download(MODEL)).rejects.toThrow(new RegExp(`^cannot download owner/model: .*${reason}`));
  expect(await readdir(join(folder, 'onnx'))).toEqual([]);
});

test('a file that the model lacks is named', async () => {
  await startHub((response) => response.end(CONTENTS));
  await expect(download({ ...MODEL, paths: ['config.json'] })).rejects.toThrow(
    'owner/model: it has no file config.json',
  );
});
