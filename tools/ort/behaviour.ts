// What callers of onnxruntime's JavaScript API rely on. The same cases run against onnxruntime-web and against @weft/ort.
import { assert } from 'chai';
import type * as Ort from 'onnxruntime-web';
import { appending, binary, cast, FILES, linear, nonZero, withList } from './models.ts';

export interface Host {
  readonly ort: Pick<typeof Ort, 'InferenceSession' | 'Tensor' | 'env'>;
  /** The path or URL of one of the models' `FILES`. */
  locate(name: string): string;
}

export interface Kit extends Host {
  /** A session that is released when the case ends. */
  open(model: Uint8Array | string, options?: Ort.InferenceSession.SessionOptions): Promise<Ort.InferenceSession>;
  floats(dims: number[], ...values: number[]): Ort.Tensor;
}

export type Cases = Readonly<Record<string, (kit: Kit) => Promise<void>>>;

export async function runCase(body: Cases[string], host: Host): Promise<void> {
  const sessions: Ort.InferenceSession[] = [];
  const open: Kit['open'] = async (model, options) => {
    sessions.push(await host.ort.InferenceSession.create(model as string, options));
    return sessions[sessions.length - 1];
  };
  const floats: Kit['floats'] = (dims, ...values) => new host.ort.Tensor('float32', values, dims);
  try {
    await body({ ...host, open, floats });
  } finally {
    for (const session of sessions) await session.release();
  }
}

export function assertHolds(tensor: Ort.Tensor, dims: number[], ...values: (number | bigint)[]): void {
  assert.deepEqual({ dims: tensor.dims, values: [...tensor.data] }, { dims, values });
}

export async function assertRejects(action: Promise<unknown>, pattern = /./, kind: new () => Error = Error) {
  const outcome = await action.then(
    () => 'success',
    (error: unknown) => error,
  );
  assert.instanceOf(outcome, kind);
  assert.match((outcome as Error).message, pattern);
}

async function assertIsLinear({ floats }: Kit, session: Ort.InferenceSession): Promise<void> {
  assertHolds((await session.run({ x: floats([2, 3], 1, 0, 0, 1, 1, 1) })).y, [2, 2], 1, 2, 9, 12);
}

/** For arguments that the types forbid. */
const wrong = (value: unknown) => value as never;

const CREATING: Cases = {
  'takes a path or URL': async (kit) => assertIsLinear(kit, await kit.open(kit.locate('linear.onnx'))),

  async 'takes bytes in each form'(kit) {
    const { create } = kit.ort.InferenceSession;
    const padded = Uint8Array.of(9, 9, 9, ...linear, 9);
    const forms = [
      () => create(padded.subarray(3, -1)),
      () => create(padded.buffer.slice(3, -1)),
      () => create(padded.buffer.slice(0, -1), 3),
      () => create(padded.buffer, 3, linear.length, { graphOptimizationLevel: 'all' }),
    ];
    for (const form of forms) {
      const session = await form();
      await assertIsLinear(kit, session);
      await session.release();
    }
  },

  async 'refuses what is no model'({ ort, open, locate }) {
    await assertRejects(open(wrong(7)), /path/, TypeError);
    await assertRejects(open(linear, wrong('fast')), /options/, TypeError);
    await assertRejects(ort.InferenceSession.create(new ArrayBuffer(8), 4, 5), /./, RangeError);
    await assertRejects(open(locate('absent.onnx')), /absent\.onnx/);
    await assertRejects(open(linear.subarray(0, 40)));
    await assertRejects(open(binary('NoSuchOp', [1], [1])), /NoSuchOp/);
  },

  async 'takes external data as bytes, a Blob or a location'(kit) {
    const bytes = FILES['weights.bin'];
    const forms = [
      bytes,
      bytes.buffer,
      kit.locate('weights.bin'),
      ...('document' in globalThis ? [new Blob([bytes])] : []),
    ];
    for (const data of forms) {
      const externalData = [{ path: './weights.bin', data }];
      await assertIsLinear(kit, await kit.open(FILES['external.onnx'], { externalData }));
    }
    await assertRejects(kit.open(FILES['external.onnx']), /weights\.bin/);
  },

  async 'tells apart two models that differ only in their external data'({ open, floats }) {
    for (const scale of [1, 2]) {
      const data = new Float32Array(6).fill(scale).buffer;
      const session = await open(FILES['external.onnx'], { externalData: [{ path: 'weights.bin', data }] });
      assertHolds((await session.run({ x: floats([1, 3], 1, 2, 3) })).y, [1, 2], 6 * scale, 6 * scale);
    }
  },

  async 'describes inputs and outputs'({ open }) {
    const { inputNames, outputNames, inputMetadata, outputMetadata } = await open(linear);
    const describe = (name: string, ...shape: (string | number)[]) => ({
      name,
      isTensor: true,
      type: 'float32',
      shape,
    });
    assert.deepEqual([inputNames, outputNames], [['x'], ['y', 'negative']]);
    assert.deepEqual<unknown>(inputMetadata, [describe('x', 'batch', 3)]);
    assert.deepEqual<unknown>(outputMetadata, [describe('y', 'batch', 2), describe('negative', 'batch', 3)]);
    assert.deepEqual<unknown>((await open(binary('Add', undefined, []))).inputMetadata, [describe('a'), describe('b')]);
    assert.deepEqual<unknown>((await open(binary('MatMul', [4, 3], [3, 5]))).outputMetadata, [describe('y', 4, 5)]);
  },

  async 'fixes free dimensions'(kit) {
    const session = await kit.open(linear, { freeDimensionOverrides: { batch: 2, unused: 5 } });
    assert.deepNestedInclude(session, { 'inputMetadata[0].shape': [2, 3], 'outputMetadata[0].shape': [2, 2] });
    await assertIsLinear(kit, session);
    await assertRejects(session.run({ x: kit.floats([1, 3], 1, 2, 3) }));
    await assertRejects(kit.open(linear, { freeDimensionOverrides: { batch: -1 } }));
    const unfixed = await kit.open(appending, { freeDimensionOverrides: { longer: 7 } });
    assert.deepNestedInclude(unfixed, { 'outputMetadata[1].shape': ['longer'] });
  },

  async 'takes the first execution provider that is available'(kit) {
    for (const executionProviders of [['wasm'], ['cpu'], [{ name: 'wasm' }], ['abacus', 'wasm']])
      await assertIsLinear(kit, await kit.open(linear, { executionProviders }));
    await assertRejects(kit.open(linear, { executionProviders: ['abacus'] }), /no available backend found.*abacus/);
  },

  async 'takes the options that only tune'(kit) {
    const options = {
      intraOpNumThreads: 2,
      interOpNumThreads: 1,
      graphOptimizationLevel: 'disabled',
      executionMode: 'sequential',
      enableCpuMemArena: false,
      enableMemPattern: false,
      logId: 'suite',
      logSeverityLevel: 3,
      extra: { session: { disable_prepacking: '1' } },
    } as const;
    await assertIsLinear(kit, await kit.open(linear, options));
    await assertRejects(kit.open(linear, { graphOptimizationLevel: wrong('most') }), /most/);
    await assertRejects(kit.open(linear, { logSeverityLevel: wrong(9) }));
  },

  async 'takes null for an option that is left out'(kit) {
    const names = [
      'executionProviders',
      'externalData',
      'freeDimensionOverrides',
      'graphOptimizationLevel',
      'intraOpNumThreads',
      'logSeverityLevel',
      'preferredOutputLocation',
    ];
    await assertIsLinear(kit, await kit.open(linear, Object.fromEntries(names.map((name) => [name, null]))));
  },

  async 'has env'({ ort: { env } }) {
    assert.match(env.versions.common, /^1\.\d+/);
    for (const flags of [env.wasm, env.webgl, env.webgpu]) assert.isObject(flags);
  },
};

const RUNNING: Cases = {
  async "gives every output, as tensors that are the caller's own"({ ort, open, floats }) {
    const [session, x] = [await open(linear), floats([1, 3], 1, 2, 3)];
    const first = await session.run({ x });
    await session.run({ x: floats([1, 3], 7, 7, 7) });
    assert.deepEqual(Object.keys(first), ['y', 'negative']);
    assert.instanceOf(first.y, ort.Tensor);
    assert.include(first.y, { type: 'float32', size: 2, location: 'cpu' });
    assert.deepEqual([...new Float32Array((first.y.data as Float32Array).buffer)], [22, 28]);
    assertHolds(first.negative, [1, 3], -1, -2, -3);
    assertHolds(x, [1, 3], 1, 2, 3);
  },

  async 'gives only what is fetched'({ open, floats }) {
    const [session, feeds] = [await open(linear), { x: floats([1, 3], 1, 2, 3) }];
    assert.hasAllKeys(await session.run(feeds, ['negative']), ['negative']);
    assert.hasAllKeys(await session.run(feeds, { y: null }, { tag: 'one' }), ['y']);
    assert.hasAllKeys(await session.run(feeds, { logSeverityLevel: 3 }), ['y', 'negative']);
    assertHolds((await session.run(feeds, ['negative', 'y'])).negative, [1, 3], -1, -2, -3);
    await assertRejects(session.run(feeds, []), /empty/, TypeError);
    await assertRejects(session.run(feeds, ['z']), /invalid output name: z/, RangeError);
    await assertRejects(session.run(feeds, wrong(feeds.x)), /Tensor/, TypeError);
  },

  async 'returns a tensor that is given for an output'({ open, floats }) {
    const [session, feeds, y] = [await open(linear), { x: floats([1, 3], 1, 2, 3) }, floats([1, 2], 0, 0)];
    assert.strictEqual((await session.run(feeds, { y })).y, y);
    await assertRejects(session.run(feeds, { y: floats([1, 3], 0, 0, 0) }));
  },

  async 'refuses wrong feeds, and stays usable'(kit) {
    const [session, x, gone] = [await kit.open(linear), kit.floats([1, 3], 1, 2, 3), kit.floats([1, 3], 1, 2, 3)];
    gone.dispose();
    await assertRejects(session.run({}), /input 'x' is missing in 'feeds'/);
    await assertRejects(session.run({ x, z: x }), /invalid input 'z'/);
    await assertRejects(session.run(wrong([x])), /feeds/, TypeError);
    await assertRejects(session.run({ x: wrong([1, 2, 3]) }));
    await assertRejects(session.run({ x: gone }));
    await assertRejects(session.run({ x: new kit.ort.Tensor('int32', [1, 2, 3], [1, 3]) }), /int32/);
    await assertRejects(session.run({ x: kit.floats([3], 1, 2, 3) }), /\bx\b/);
    await assertRejects(session.run({ x: kit.floats([1, 2], 1, 2) }), /\bx\b/);
    await assertRejects(session.run({ x }, { terminate: true }), /terminate/);
    await assertIsLinear(kit, session);
  },

  async 'takes and gives each type'({ ort, open }) {
    const types = [
      'int8',
      'uint8',
      'int16',
      'uint16',
      'int32',
      'uint32',
      'int64',
      'uint64',
      'float64',
      'float16',
    ] as const;
    for (const type of types) {
      const x = new ort.Tensor('float32', [0, 1, 100]);
      const { y } = await (await open(cast('float32', type))).run({ x });
      assert.equal(y.type, type);
      assertHolds((await (await open(cast(type, 'float32'))).run({ x: y })).y, [3], 0, 1, 100);
    }
    const { y } = await (await open(cast('int64', 'bool'))).run({ x: new ort.Tensor('int64', [0n, -(2n ** 40n)]) });
    assertHolds(y, [2], 0, 1);
    assertHolds((await (await open(cast('bool', 'int64'))).run({ x: y })).y, [2], 0n, 1n);
  },

  async 'takes four-bit integers two to a byte'({ ort, open }) {
    const [signed, unsigned] = [
      new ort.Tensor('int4', Uint8Array.of(0xf1, 0x08) as never, [3]),
      new ort.Tensor('uint4', Uint8Array.of(0xf1, 0x08), [3]),
    ];
    assertHolds((await (await open(cast('int4', 'float32'))).run({ x: signed })).y, [3], 1, -1, -8);
    assertHolds((await (await open(cast('uint4', 'float32'))).run({ x: unsigned })).y, [3], 1, 15, 8);
  },

  async 'takes a list of one for a scalar'({ open, floats }) {
    const session = await open(binary('Add', [2], []));
    assertHolds((await session.run({ a: floats([2], 1, 2), b: floats([1], 10) })).y, [2], 11, 12);
  },

  async 'takes an object that looks like a tensor'({ open }) {
    const x = wrong({ type: 'float32', dims: [1, 3], data: Float32Array.of(1, 2, 3), location: 'cpu' });
    assertHolds((await (await open(linear)).run({ x })).y, [1, 2], 22, 28);
  },

  async 'takes a view of a larger array'({ ort, open }) {
    const x = new ort.Tensor('float32', Float32Array.of(9, 1, 2, 3, 9).subarray(1, 4), [1, 3]);
    assertHolds((await (await open(linear)).run({ x })).y, [1, 2], 22, 28);
  },

  async 'feeds results back, from an empty tensor on'({ open, floats }) {
    const session = await open(appending);
    let past = floats([0]);
    for (const value of [1, 2, 3]) past = (await session.run({ past, x: floats([1], value) })).present;
    assertHolds(past, [3], 1, 2, 3);
  },

  async 'broadcasts a dynamic dim of 1, even under the name of another'({ open, floats }) {
    for (const second of ['m', 'n']) {
      const session = await open(binary('Add', ['n'], [second]));
      assertHolds((await session.run({ a: floats([1], 10), b: floats([3], 1, 2, 3) })).y, [3], 11, 12, 13);
      assertHolds((await session.run({ a: floats([2], 1, 2), b: floats([1], 10) })).y, [2], 11, 12);
      await assertRejects(session.run({ a: floats([2], 1, 2), b: floats([3], 1, 2, 3) }));
    }
  },

  async 'runs inputs of unknown rank at any rank'({ open, floats }) {
    const session = await open(binary('Mul', undefined, undefined));
    assertHolds((await session.run({ a: floats([], 3), b: floats([], 4) })).y, [], 12);
    assertHolds((await session.run({ a: floats([2, 1], 1, 2), b: floats([2], 3, 4) })).y, [2, 2], 3, 4, 6, 8);
    assertHolds((await session.run({ a: floats([1, 2], 1, 2), b: floats([1], 3) })).y, [1, 2], 3, 6);
  },

  async 'gives shapes that depend on data'({ ort, open, floats }) {
    assertHolds((await (await open(nonZero)).run({ x: floats([4], 0, 5, 0, 7) })).y, [1, 2], 1n, 3n);
    const [session, x] = [await open(withList('Reshape')), floats([4], 1, 2, 3, 4)];
    for (const dims of [[2, 2], [4, 1], [1, 4, 1], [4]])
      assertHolds((await session.run({ x, list: new ort.Tensor('int64', dims) })).y, dims, 1, 2, 3, 4);
  },

  async 'answers runs that overlap'({ open, floats }) {
    const session = await open(binary('Add', undefined, [1]), { executionProviders: ['wasm'] });
    const shapes = [[1], [1, 1], [1], [], [1, 1]];
    const runs = shapes.map((dims, at) => session.run({ a: floats(dims, at), b: floats([1], 10) }));
    assert.deepEqual(
      (await Promise.all(runs)).map(({ y }) => y.data[0]),
      [10, 11, 12, 13, 14],
    );
  },

  async 'lets callers write to a session and to a result'(kit) {
    const session = await kit.open(linear);
    Object.assign(session, { config: { device: 'any' } });
    const { negative } = await session.run({ x: kit.floats([2, 3], 1, 0, 0, 1, 1, 1) });
    Object.assign(negative, { dims: [6] });
    assertHolds((await (await kit.open(cast('float32', 'int32'))).run({ x: negative })).y, [6], -1, 0, 0, -1, -1, -1);
    await assertIsLinear(kit, new Proxy(session, {}));
  },

  async 'refuses to run once released, and leaves results whole'({ ort, floats }) {
    const [session, x] = [await ort.InferenceSession.create(linear), floats([1, 3], 1, 2, 3)];
    const { y } = await session.run({ x });
    await session.release();
    await assertRejects(session.run({ x }));
    assertHolds(y, [1, 2], 22, 28);
  },
};

export const CASES: Cases = { ...CREATING, ...RUNNING };
