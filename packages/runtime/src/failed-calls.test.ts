// What an abort, or any other failure, does to a call, to those around it and to the model's state.
import { getEventListeners, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WeftError, type Instruction } from '@weft/module-format';
import { expect, onTestFinished, test, vi } from 'vitest';
import { define, increment, moduleOf, none, one, run, start, testDriver } from '../test/byte-device.ts';
import type { Device, Driver } from './device.ts';
import { load, type LoadOptions } from './load.ts';

const forEver = (...body: Instruction[]): Instruction => ({
  op: 'while',
  initial: none,
  carried: none,
  results: none,
  condition: one,
  before: { body, yields: none },
  after: { body: [], yields: none },
});
const READ: Instruction = { op: 'read', result: 3, source: 0, size: 1 };
const [MAIN, ENDLESS] = [define('main', increment(0)), define('endless', [forEver(...increment(0), READ)])];

function soon(): AbortSignal {
  const stop = new AbortController();
  setTimeout(() => stop.abort('enough'));
  return stop.signal;
}

/** The test driver, with some members of its device replaced. */
function altered(change: (device: Device) => Partial<Device>): Driver[] {
  const driver = testDriver();
  const createDevice: Driver['createDevice'] = async (...given) => {
    const device = await driver.createDevice(...given);
    return { ...device, ...change(device) };
  };
  return [{ ...driver, createDevice }];
}

test('a call that waits is rejected without waiting, and never runs', async () => {
  const { model } = await start([MAIN, ENDLESS]);
  const stop = new AbortController();
  const first = model.invoke([[0]], { function: 'endless', signal: stop.signal });
  const [second, third] = [model.invoke([[1]], { signal: soon() }), run(model, [2])];
  await expect(second).rejects.toBe('enough');
  // Even a reason that looks like the runtime's own error is passed on as it is.
  const reason = new WeftError('mine');
  stop.abort(reason);
  await expect(first).rejects.toBe(reason);
  expect(await third).toEqual([[3]]);
  await model.dispose();
});

test('a signal that has aborted already refuses the call, which takes nothing', async () => {
  const { model, tables } = await start([MAIN]);
  const x = await model.upload({ type: 'ui8', shape: [1], data: [4] });
  await expect(model.invoke([x], { donate: [0], signal: AbortSignal.abort(7) })).rejects.toBe(7);
  expect([tables.length, (await x.read()).data[0]]).toEqual([0, 4]);
});

test('a timer can end a loop of short inline calls', async () => {
  const [{ model }, signal] = [await start([MAIN]), soon()];
  const loop = async () => {
    for (;;) await model.invoke([[1]], { signal });
  };
  await expect(loop()).rejects.toBe('enough');
});

test('a function that loops for ever with fixed shapes does not hold up loading, nor an empty table its abort', async () => {
  const signature = { inputs: [], outputs: [] };
  const spin = { name: 'spin', signature, program: { ...define('', [forEver()]).program, yields: none } };
  const model = await load(moduleOf([spin]), { drivers: altered(() => ({ inline: false })) });
  await expect(model.invoke([], { signal: soon() })).rejects.toBe('enough');
  await model.dispose();
});

test('an abort ends a load that has many such functions to plan, before it makes a device', async () => {
  const spin = {
    signature: { inputs: [], outputs: [] },
    program: { ...define('', [forEver()]).program, yields: none },
  };
  const module = moduleOf(Array.from({ length: 1000 }, (_, at) => ({ ...spin, name: `spin${at}` })));
  const onDevice = vi.fn(() => ({}));
  await expect(load(module, { drivers: altered(onDevice), signal: soon() })).rejects.toBe('enough');
  expect(onDevice).not.toHaveBeenCalled();
});

test('calls that share a signal share a listener, and leave none', async () => {
  const [{ model }, { signal }] = [await start([MAIN]), new AbortController()];
  const calls = Array.from({ length: 20 }, (_, at) => model.invoke([[at]], { signal }));
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  expect((await Promise.all(calls)).map(({ results }) => results[0].data[0])).toEqual(calls.map((_, at) => at + 1));
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
});

test('a global that a failed call had stored to is refused until a call replaces it', async () => {
  const store: Instruction = { op: 'store', global: 0, source: 0 };
  const functions = [
    MAIN,
    define('get', [{ op: 'load', result: 1, global: 0 }], [1]),
    define('set', [store]),
    define('before', [forEver(READ), store]),
    define('after', [store, forEver(READ)]),
  ];
  const { model } = await start(functions, [{ name: 'state', size: 1, contents: Uint8Array.of(7) }]);
  const get = async () => (await model.call('get', [0]))[0].data[0];
  await expect(model.invoke([[1]], { function: 'before', signal: soon() })).rejects.toBe('enough');
  expect(await get()).toBe(7);
  await expect(model.invoke([[2]], { function: 'after', signal: soon() })).rejects.toBe('enough');
  await expect(get()).rejects.toThrow("get: the global 'state' was lost when a call that was updating it failed");
  expect(await run(model, [1])).toEqual([[2]]);
  await model.call('set', [3]);
  expect(await get()).toBe(3);
});

test('memory that a device finds missing only later damages no global', async () => {
  let isShort = false;
  const drivers = altered((device) => ({
    inline: false,
    read: (ranges) => (isShort ? Promise.reject(new WeftError('out of memory')) : device.read(ranges)),
  }));
  const swap = define(
    'swap',
    [
      { op: 'load', result: 1, global: 0 },
      { op: 'store', global: 0, source: 0 },
    ],
    [1],
  );
  const model = await load(moduleOf([swap], [{ name: 'state', size: 1, contents: Uint8Array.of(7) }]), { drivers });
  isShort = true;
  await expect(model.run([1])).rejects.toThrow('swap: out of memory');
  isShort = false;
  expect(await run(model, [2])).toEqual([[7]]);
});

test('no room for a result is said to be that, and fails that call alone', async () => {
  const read = vi.fn<Device['read']>();
  const drivers = altered((device) => ({ read: read.mockImplementation(device.read) }));
  const model = await load(moduleOf([MAIN]), { drivers });
  read.mockImplementationOnce(() => [new Uint8Array(2 ** 52)]);
  await expect(model.run([1])).rejects.toThrow('main: out of memory for a copy of a tensor');
  expect(await run(model, [1])).toEqual([[2]]);
});

test("a callback's error fails its call or its load, which frees the device", async () => {
  const [error, dispose] = [new Error('mine'), vi.fn()];
  const [drivers, module] = [altered(() => ({ dispose })), moduleOf([MAIN])];
  const fail = () => {
    throw error;
  };
  await expect(load(module, { drivers, onProgress: fail })).rejects.toBe(error);
  expect(dispose).toHaveBeenCalledOnce();
  const model = await load(module, { drivers, onCommands: vi.fn().mockImplementationOnce(fail) });
  await expect(model.run([1])).rejects.toBe(error);
  expect(await run(model, [1])).toEqual([[2]]);
});

test('an abort ends a load whose source has stalled, and frees its device', async () => {
  const contents = new Uint8Array(2 << 20).fill(1);
  const [module, dispose, stop] = [
    moduleOf([MAIN], [{ name: 'w', size: contents.length, contents }]),
    vi.fn(),
    new AbortController(),
  ];
  const read = (offset: number, length: number) => {
    if (length < contents.length) return module.subarray(offset, offset + length);
    stop.abort('enough');
    return new Promise<never>(() => {});
  };
  const loading = load({ size: module.length, read }, { drivers: altered(() => ({ dispose })), signal: stop.signal });
  await expect(loading).rejects.toBe('enough');
  await vi.waitFor(() => expect(dispose).toHaveBeenCalledOnce());
});

test('an abort closes the connection to a server that has stalled', async () => {
  const [server, stop] = [createServer().listen(0, '127.0.0.1'), new AbortController()];
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const loading = load(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, { signal: stop.signal });
  const [, response] = await once(server, 'request');
  stop.abort('enough');
  await Promise.all([once(response, 'close'), expect(loading).rejects.toBe('enough')]);
});

test('a queued call copies an argument that is in shared memory', async () => {
  const [{ model }, shared] = [await start([MAIN]), new Uint8Array(new SharedArrayBuffer(1))];
  expect(await Promise.all([1, 5, 9].map((value) => run(model, shared.fill(value))))).toEqual([[[2]], [[6]], [[10]]]);
});

test('nothing of a disposed model can be used', async () => {
  const [{ model }, tensor] = [await start([MAIN]), { type: 'ui8', shape: [1], data: [4] } as const];
  const x = await model.upload(tensor);
  await model.dispose();
  const uses = [() => model.run(x), () => model.upload(tensor), () => x.read(), async () => x.copyTo({})];
  for (const use of uses) await expect(use()).rejects.toThrow('the model has been disposed');
});

test.each<[unknown, string]>([
  [null, 'the options must be an object'],
  [new AbortController().signal, 'the options must be an object'],
  [{ signal: new AbortController() }, 'signal must be an AbortSignal, but is [object AbortController]'],
  [{ onProgress: 'x' }, "onProgress must be a function, but is 'x'"],
  [{ onTrace: null }, 'onTrace must be a function, but is null'],
  [{ inline: 'false' }, "inline must be true or false, but is 'false'"],
  [{ threads: '2' }, "threads must be a whole number from 1 to 256, but is '2'"],
  [{ device: 0 }, 'device must be a name or a list of names, but is 0'],
  [{ drivers: ['wasm'] }, 'drivers must be a list of drivers'],
])('load refuses the options %o', async (options, message) => {
  await expect(load(moduleOf([MAIN]), options as LoadOptions)).rejects.toThrow(message);
});
