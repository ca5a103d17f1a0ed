import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { toByteSource, writeModule, type ParameterSpec } from '@weft/module-format';
import { expect, onTestFinished, test } from 'vitest';
import type { Driver } from './device.ts';
import { load } from './load.ts';
import { openLocation } from './locations.ts';
import type { LoadProgress } from './progress.ts';

const MIB = 1 << 20;
const drivers: Driver[] = [
  {
    name: 'test',
    createDevice: () => ({
      threads: 1,
      inline: true,
      notes: [],
      firstAddress: 64,
      reserve: () => {},
      write: () => {},
      replay: () => {},
      read: () => [],
      dispose: () => {},
    }),
  },
];
const target = { name: 'test', code: [{ features: [], bytes: new Uint8Array(100) }], kernels: [], functions: [] };
const weight = { name: 'weight', size: 5 * MIB, contents: new Uint8Array(5 * MIB).fill(1) };
const module = writeModule([{ ...target, globals: [weight] }]);

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/model.weft`;
}

test('progress covers code, weights and parameters, each once, and ends at the total', async () => {
  const parameters = ['twice', 'never'].map((key): ParameterSpec => ({ scope: '', key, type: 'i8', shape: [MIB] }));
  const globals = [weight, ...['a', 'b'].map((name) => ({ name, size: MIB, parameter: 0 }))];
  const entries = new Map(parameters.map(({ key }) => [key, toByteSource(new Uint8Array(MIB))]));
  const reports: LoadProgress[] = [];
  const source = new Blob([writeModule([{ ...target, globals, parameters }])]);
  await load(source, { drivers, parameters: [{ entries }], onProgress: (each) => reports.push(each) });
  const steps = [0, ...[0, 1, 2, 3, 4, 5, 6, 7].map((count) => 100 + count * MIB)];
  expect(reports).toEqual(steps.map((loaded) => ({ loaded, total: 100 + 7 * MIB })));
});

test.for(['stated', 'expected'])('a whole file of %s size has progress while it arrives', async (size) => {
  let sendRest = () => {};
  const url = await serve((_, response) => {
    response.writeHead(200, size === 'stated' ? { 'Content-Length': module.length } : {});
    response.write(module.subarray(0, 3 * MIB));
    sendRest = () => void (response.writableEnded || response.end(module.subarray(3 * MIB)));
  });
  const source = size === 'stated' ? url : await openLocation(url, module.length);
  const reports: number[] = [];
  // The rest comes only after a report, so a load that waited for it first would never end.
  await load(source, { drivers, onProgress: ({ loaded }) => reports.push(loaded) && loaded > 2 * MIB && sendRest() });
  expect(reports).toHaveLength(7);
});

test('the length of a compressed file is not taken for its size', async () => {
  const packed = gzipSync(module);
  const url = await serve((_, response) =>
    response.writeHead(200, { 'Content-Encoding': 'gzip', 'Content-Length': packed.length }).end(packed),
  );
  expect((await load(url, { drivers })).device).toBe('test');
  const tooShort = await openLocation(url, 1000);
  await expect(tooShort.read(0, 1000)).rejects.toThrow('it has more than the 1000 bytes that were expected');
});

test('a download that breaks off names its file', async () => {
  let cut = () => {};
  const url = await serve((_, response) => {
    response.writeHead(200, { 'Content-Length': module.length }).write(module.subarray(0, 2 * MIB));
    cut = () => void response.destroy();
  });
  await expect(load(url, { drivers, onProgress: () => cut() })).rejects.toThrow(`${url}: cannot be read`);
});
