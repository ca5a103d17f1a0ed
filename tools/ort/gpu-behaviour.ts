// What callers rely on with the provider `webgpu`. As with the other cases, they run against both implementations.
import { assert } from 'chai';
import type { Tensor } from 'onnxruntime-web';
import { assertHolds, assertRejects, type Cases, type Kit } from './behaviour.ts';
import { appending, binary, linear } from './models.ts';

const [MAP_READ, COPY_SOURCE, COPY_TARGET, STORAGE] = [0x1, 0x4, 0x8, 0x80];

const executionProviders = ['webgpu'];
const KEEPING = { executionProviders, preferredOutputLocation: 'gpu-buffer' } as const;

async function ownTensor({ ort }: Kit, dims: number[], ...values: number[]): Promise<Tensor> {
  const device = await ort.env.webgpu.device;
  const buffer = device.createBuffer({ size: 64, usage: STORAGE | COPY_SOURCE | COPY_TARGET });
  device.queue.writeBuffer(buffer, 0, Float32Array.from(values));
  return ort.Tensor.fromGpuBuffer(buffer, { dataType: 'float32', dims });
}

async function bufferContents({ ort }: Kit, { gpuBuffer, size }: Tensor): Promise<number[]> {
  const device = await ort.env.webgpu.device;
  const [staging, encoder] = [
    device.createBuffer({ size: 4 * size, usage: MAP_READ | COPY_TARGET }),
    device.createCommandEncoder(),
  ];
  encoder.copyBufferToBuffer(gpuBuffer, 0, staging, 0, staging.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(MAP_READ);
  return [...new Float32Array(staging.getMappedRange())];
}

export const GPU_CASES: Cases = {
  async 'gives results on the CPU by default'({ open, floats }) {
    const { y } = await (await open(linear, { executionProviders })).run({ x: floats([1, 3], 1, 2, 3) });
    assertHolds(y, [1, 2], 22, 28);
  },

  async 'keeps the outputs that are preferred on the GPU'({ open, floats }) {
    const session = await open(linear, { executionProviders, preferredOutputLocation: { y: 'gpu-buffer' } });
    const { y, negative } = await session.run({ x: floats([1, 3], 1, 2, 3) });
    assert.deepEqual([y.location, y.dims, negative.location], ['gpu-buffer', [1, 2], 'cpu']);
    assertHolds(negative, [1, 3], -1, -2, -3);
    assert.throws(() => y.data, /not on CPU/);
    assert.deepEqual([...(await y.getData(true))], [22, 28]);
    assertHolds(y, [1, 2], 22, 28);
  },

  async 'feeds a cache back without changing it'({ open, floats }) {
    const session = await open(appending, { executionProviders, preferredOutputLocation: { present: 'gpu-buffer' } });
    let past = floats([0]);
    for (const [value, sum] of [
      [1, 1],
      [2, 3],
      [3, 6],
    ]) {
      assertHolds((await session.run({ past, x: floats([1], 100) }, ['total'])).total, [1], sum - value + 100);
      const { total, present } = await session.run({ past, x: floats([1], value) });
      assertHolds(total, [1], sum);
      past.dispose();
      await assertRejects(session.run({ past, x: floats([1], 0) }));
      past = present;
    }
    assert.deepEqual([...(await past.getData(true))], [1, 2, 3]);
  },

  async "passes one session's result to another, and beyond its release"({ ort, open, floats }) {
    const [first, second] = [
      await ort.InferenceSession.create(linear, KEEPING),
      await open(binary('Mul', [1, 2], [1, 2]), { executionProviders }),
    ];
    const { y, negative } = await first.run({ x: floats([1, 3], 1, 2, 3) });
    assertHolds((await second.run({ a: y, b: y })).y, [1, 2], 484, 784);
    await first.release();
    assert.deepEqual([...(await negative.getData(true))], [-1, -2, -3]);
  },

  async "gives a result's buffer to the caller's own commands"(kit) {
    const session = await kit.open(linear, KEEPING);
    const { negative } = await session.run({ x: kit.floats([1, 3], 1, 2, 3) });
    assert.deepEqual(await bufferContents(kit, negative), [-1, -2, -3]);
    (await kit.ort.env.webgpu.device).queue.writeBuffer(negative.gpuBuffer, 0, Float32Array.of(1, 0, 0));
    assert.deepEqual(await bufferContents(kit, (await session.run({ x: negative })).y), [1, 2]);
    negative.dispose();
    assert.throws(() => negative.gpuBuffer, /disposed/);
  },

  async "reads and writes the caller's buffers"(kit) {
    const session = await kit.open(linear, { executionProviders });
    const [x, y] = [await ownTensor(kit, [1, 3], 1, 2, 3), await ownTensor(kit, [1, 2], 0, 0)];
    assert.strictEqual((await session.run({ x }, { y })).y, y);
    assert.deepEqual(await bufferContents(kit, y), [22, 28]);
  },
};
