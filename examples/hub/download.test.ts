import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from './download.ts';

const MODEL = { repo: 'owner/model', revision: 'a'.repeat(40), paths: ['onnx/model.onnx'] };
const CONTENTS = 'some weights';
/** As `git hash-object` and `sha256sum` give them. */
const IN_GIT = { oid: 'c1face7675fd0f4dce848ed0dd89570c7a650335' };
const IN_LFS = {
  oid: 'of the pointer',
  lfs: { oid: 'a0c76a31f14d6cbed530bfac73778a5bb84861b795e8bd5d4c8eee29784fb766' },
};

/** A hub with one file, and an empty cache. `send` answers each request for that file. */
async function startHub(send: (response: ServerResponse) => void, hashes = IN_GIT) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    if (request.url === `/owner/model/resolve/${MODEL.revision}/onnx/model.onnx`) return send(response);
    response.end(JSON.stringify([{ type: 'file', ...hashes, path: MODEL.paths[0], size: CONTENTS.length }]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cache = await mkdtemp(join(tmpdir(), 'weft-hub-'));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  vi.stubEnv('HF_TOKEN', 'hf_test');
  vi.stubEnv('HF_HUB_CACHE', cache);
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(async () => {
    log.mockRestore();
    vi.unstubAllEnvs();
    server.close();
    await rm(cache, { recursive: true });
  });
  const storage = join(cache, 'models--owner--model');
  return { requests, storage, folder: join(storage, 'snapshots', MODEL.revision) };
}

test.for([IN_GIT, IN_LFS])("a file is fetched once, into the hub's cache (%#)", async (hashes) => {
  const { requests, folder } = await startHub((response) => response.end(CONTENTS), hashes);
  expect(await download(MODEL)).toBe(folder);
  expect(await readFile(join(folder, MODEL.paths[0]), 'utf8')).toBe(CONTENTS);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer hf_test', 'Bearer hf_test']);
  requests.length = 0;
  expect(await download(MODEL)).toBe(folder);
  expect(requests).toEqual([]);
});

test.each<[string, (response: ServerResponse) => void, string]>([
  ['is refused', (response) => response.writeHead(403).end(), '403'],
  ['is short', (response) => response.end('some'), 'got 4 bytes of a file of 12'],
  ['has other bytes', (response) => response.end('more weights'), 'does not have the hash'],
  ['breaks off', (response) => response.write('some', () => response.destroy()), 'other side closed'],
  ['gets no answer', (response) => response.destroy(), 'fetch failed'],
])('a download that %s says so, and leaves nothing behind', async (_, send, reason) => {
  const { storage } = await startHub(send);
  await expect(download(MODEL)).rejects.toThrow(new RegExp(`^cannot download owner/model: .*${reason}`));
  expect((await readdir(storage, { recursive: true })).sort()).toEqual(['blobs', 'snapshots']);
});

test('a redirect to where large files are kept is followed, without the token', async () => {
  const store = createServer(({ headers }, response) => response.end(headers.authorization ?? CONTENTS));
  await once(store.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void store.close());
  const location = `http://127.0.0.1:${(store.address() as AddressInfo).port}/`;
  await startHub((response) => response.writeHead(302, { location }).end(), IN_LFS);
  expect(await readFile(join(await download(MODEL), MODEL.paths[0]), 'utf8')).toBe(CONTENTS);
});

test('a file that the model lacks is named', async () => {
  await startHub((response) => response.end(CONTENTS));
  await expect(download({ ...MODEL, paths: ['config.json'] })).rejects.toThrow(
    'owner/model: it has no file config.json',
  );
});
