import { requestDevice, skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { node, tensorType, writeModel } from '@weft/input-onnx/testing';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { oneTwoThree, open, resultOf, scaling, useFreshSetting } from '../test/setting.ts';
import { env, Tensor } from './index.ts';

const setting = useFreshSetting();
beforeEach(skipWithoutGpu);

const KEEPING = { executionProviders: ['webgpu'], preferredOutputLocation: 'gpu-buffer' };

/** WebGPU has no f64. */
const needingDoubles = writeModel({
  inputs: { x: tensorType([1, 3]) },
  outputs: { y: tensorType([1, 3]) },
  nodes: [node('d = Cast(x)', { to: 11 }), node('e = Mul(d, d)'), node('y = Cast(e)', { to: 1 })],
});

test('a result that is fed back is neither copied nor read', async () => {
  const [session, device] = [await open(scaling(2), KEEPING), await env.webgpu.device];
  let x = oneTwoThree();
  const step = async () => {
    const { y } = await session.run({ x });
    x.dispose();
    x = y;
  };
  for (let count = 0; count < 4; count++) await step();
  const creating = vi.spyOn(device, 'createBuffer');
  onTestFinished(() => creating.mockRestore());
  for (let count = 0; count < 4; count++) await step();
  expect(creating).not.toHaveBeenCalled();
  expect([...(await x.getData())]).toEqual([256, 512, 768]);
  expect(creating).toHaveBeenCalled();
});

test('a model that WebGPU cannot take runs on the CPU, with its tensors still on the GPU', async () => {
  const session = await open(needingDoubles, KEEPING);
  expect(setting.messages).toEqual([expect.stringMatching(/since webgpu can't take it.*f64/s)]);
  const { y } = await session.run({ x: oneTwoThree() });
  expect(y.location).toBe('gpu-buffer');
  expect(await resultOf(session, y)).toEqual([1, 16, 81]);
  const extra = { session: { disable_cpu_ep_fallback: '1' } };
  await expect(open(needingDoubles, { ...KEEPING, extra })).rejects.toThrow('f64');
});

test('a session on the CPU takes a result from the GPU, and gives its own on the CPU', async () => {
  const { y } = await (await open(scaling(2), KEEPING)).run({ x: oneTwoThree() });
  const results = await (await open(scaling(3), { preferredOutputLocation: 'gpu-buffer' })).run({ x: y });
  expect([...results.y.data]).toEqual([6, 12, 18]);
});

test("a provider may have the caller's device, whose results other sessions still take", async () => {
  const device = await requestDevice();
  onTestFinished(() => device.destroy());
  const own = await open(scaling(2), { ...KEEPING, executionProviders: [{ name: 'webgpu', device }] });
  const shared = await open(scaling(3), KEEPING);
  expect(await resultOf(shared, (await own.run({ x: oneTwoThree() })).y)).toEqual([6, 12, 18]);

  const foreign = Tensor.fromGpuBuffer(device.createBuffer({ size: 16, usage: 0x8c }), {
    dims: [1, 3],
    dataType: 'float32',
  });
  await expect(shared.run({ x: foreign })).rejects.toThrow("input 'x': the GPU refused");
  await expect(shared.run({ x: oneTwoThree() }, { y: foreign })).rejects.toThrow("output 'y'");
  expect(await resultOf(shared)).toEqual([3, 6, 9]);
});

test.for([
  [{ size: 8, usage: 0x8c }, 'has 8 bytes, but needs 12'],
  [{ size: 16, usage: 0x80 }, 'needs the usage COPY_'],
  [{ size: 16, usage: 0x8c, mappedAtCreation: true }, 'is mapped'],
])('a buffer of %j is refused', async ([descriptor, message]) => {
  const session = await open(scaling(2), KEEPING);
  const buffer = (await env.webgpu.device).createBuffer(descriptor);
  const tensor = Tensor.fromGpuBuffer(buffer, { dims: [1, 3], dataType: 'float32' });
  await expect(session.run({ x: tensor })).rejects.toThrow(`input 'x': the GPUBuffer ${message}`);
  await expect(session.run({ x: oneTwoThree() }, { y: tensor })).rejects.toThrow(
    `output 'y': the GPUBuffer ${message}`,
  );
});

test('after its device is lost, a session says so, and a new one works', async () => {
  const [session, device] = [await open(scaling(2), KEEPING), await env.webgpu.device];
  device.destroy();
  await device.lost;
  await expect(resultOf(session)).rejects.toThrow('lost');
  expect(await resultOf(await open(scaling(2), KEEPING))).toEqual([2, 4, 6]);
});

test('a run that waits has its feeds, whatever becomes of their tensors', async () => {
  const [session, other] = [await open(scaling(2), KEEPING), await open(scaling(3), KEEPING)];
  for (const [taker, expected] of [
    [session, [4, 8, 12]],
    [other, [6, 12, 18]],
  ]) {
    for (const drop of [(x) => x.dispose(), (x) => x.getData(true)]) {
      const { y } = await session.run({ x: oneTwoThree() });
      const runs = [oneTwoThree(), oneTwoThree(), oneTwoThree(), y].map((x) => resultOf(taker, x));
      await drop(y);
      expect((await Promise.all(runs)).at(-1)).toEqual(expected);
      expect(() => y.gpuBuffer).toThrow(/disposed|released/);
    }
  }
});

test('a feed may leave its model while another is fetched', async () => {
  const [inputs, outputs] = [{ a: tensorType([1, 3]), b: tensorType([1, 3]) }, { y: tensorType() }];
  const session = await open(writeModel({ inputs, outputs, nodes: [node('y = Add(a, b)')] }), KEEPING);
  const { y: b } = await (await open(scaling(3), KEEPING)).run({ x: oneTwoThree() });
  const { y: a } = await session.run({ a: b, b });
  const running = session.run({ a, b });
  expect(a.gpuBuffer.size).toBe(16);
  expect([...(await (await running).y.getData())]).toEqual([9, 18, 27]);
});
