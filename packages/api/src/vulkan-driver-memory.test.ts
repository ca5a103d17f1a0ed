// How tensors reach a Vulkan device, lie there, and come back.
import { skipWithoutVulkan, VK, WatchedVulkan } from '@weft/driver-vulkan/testing';
import { beforeEach, expect, test } from 'vitest';
import { build, deviceOn, expectAsOnWasm, expectSquares, loadOn, SQUARES } from '../test/vulkan-driver.ts';
import { sample, scalar } from '../test/webgpu-driver.ts';

beforeEach(skipWithoutVulkan);

const MB = 1 << 20;
const squares = await build(SQUARES);
const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

test('tensors on the device outlast the growth of the arena, and old arenas are freed', async () => {
  const gpu = new WatchedVulkan();
  const model = await loadOn(gpu, squares, { poison: true });
  const uploaded = await model.upload(sample('i32', [1001]));
  const { kept } = await model.invoke([[3, 4]], { keep: [0] });
  for (const length of [2, 200_000, 2, 700_000, 2]) await expectSquares(model, length);
  expect([await uploaded.read(), [...(await kept[0].read()).data]]).toEqual([sample('i32', [1001]), [9, 16]]);
  // The arena, the globals, and staging in each direction.
  expect(gpu.live.size).toBe(4);
  await model.dispose();
  expect(gpu.live.size).toBe(0);
});

test('on a discrete GPU tensors are local, uploads are coherent, and results are cached and invalidated', async () => {
  const gpu = new WatchedVulkan().pretendDevices({ name: 'Card', deviceType: VK.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU });
  const kinds = gpu.pretendDiscreteMemory();
  const model = await loadOn(gpu, squares);
  for (const length of [5, 6, 100_000]) await expectSquares(model, length);
  expect(kinds).toEqual(['local', 'local', 'coherent', 'cached', 'coherent', 'cached']);
});

test('a launch may have over 65,535 workgroups, and its result streams through bounded staging', async () => {
  const length = 17_000_003;
  const module = await build(`func.func @main(%step: <i32>) -> <${length}xi32> {
    %steps = hlo.broadcast_in_dim %step, dims = [] : (<i32>) -> <${length}xi32>
    %positions = hlo.iota dim = 0 : <${length}xi32>
    %y = hlo.multiply %positions, %steps : <${length}xi32>
    return %y : <${length}xi32>
  }`);
  const [gpu, rows] = [new WatchedVulkan(), [] as unknown[]];
  gpu.intercept('vkCmdDispatch', (real, values) => (rows.push(values[2]), real(...values)));
  const [{ data }] = await (await loadOn(gpu, module)).run(3);
  expect((data as Int32Array).findIndex((value, at) => value !== 3 * at)).toBe(-1);
  expect(rows[0]).toBeGreaterThan(1);
  expect([...gpu.live.values()].reduce((sum, size) => sum + size)).toBeLessThan(4 * length + 34 * MB);
});

test('writes and reads of any size and place take effect in order, whether or not they are waited for', async () => {
  const gpu = new WatchedVulkan();
  const device = await deviceOn(gpu, squares);
  const size = 50 * MB + 3;
  const bytes = new Uint8Array(new Int32Array(size / 4 + 1).map((_, at) => Math.imul(at, 0x9e3779b1)).buffer, 0, size);
  device.reserve(size + 1);
  device.write(1, bytes);
  const whole = device.read([{ address: 1, size }]);
  device.write(size - 2, Uint8Array.of(1, 2, 3));
  device.write(size - 1, Uint8Array.of(4));
  device.write(7, new Uint8Array());
  const end = device.read([
    { address: size - 3, size: 4 },
    { address: 5, size: 0 },
  ]);
  device.write(size - 3, Uint8Array.of(0, 0, 0, 0));
  expect(await end).toEqual([Uint8Array.of(bytes[size - 4], 1, 4, 3), new Uint8Array()]);
  expect(Buffer.compare((await whole)[0], bytes)).toBe(0);
  expect([...gpu.live.values()].filter((each) => each > 16 * MB)).toHaveLength(1);
});

test('a table may be replayed again before it has finished', async () => {
  const device = await deviceOn(new WatchedVulkan(), squares);
  const copy = (target: number, source: number) => [1, 5, target, source, 1];
  const shift = Uint32Array.from([...copy(2, 1), ...copy(1, 0)]);
  device.write(0, Uint8Array.of(7, 8, 9));
  for (let turn = 0; turn < 2; turn++) device.replay(shift, { work: 0, kernels: new Set() });
  expect(await device.read([{ address: 0, size: 3 }])).toEqual([Uint8Array.of(7, 7, 7)]);
});

test('a view may start at any element, whatever alignment the device needs', async () => {
  const starts = [1, 16, 256];
  const module = await build(
    starts
      .map((start) => {
        const part = `<${300 - start}xi8>`;
        return `func.func @from${start}(%x: <300xi8>, %entry: <1xi8>, %at: <i32>) -> (${part}, ${part}, ${part}) {
          %part = hlo.slice %x [${start}:300] : (<300xi8>) -> ${part}
          %sum = hlo.add %part, %part : ${part}
          %updated = hlo.dynamic_update_slice %part, %entry, %at : (${part}, <1xi8>, <i32>) -> ${part}
          return %sum, %updated, %part : ${part}, ${part}, ${part}
        }`;
      })
      .join(''),
  );
  const calls = starts.map((start) => [`from${start}`, sample('i8', [300]), [9], scalar(5)] as const);
  await expectAsOnWasm(new WatchedVulkan(), module, calls);
  const strict = new WatchedVulkan().pretendDevices({ name: 'Card', 'limits.minStorageBufferOffsetAlignment': 256 });
  await expectAsOnWasm(strict, module, calls);
});

test('tensors may be empty', async () => {
  const module = await build(`func.func @append(%a: <?xi8>, %b: <?xi8>) -> (<?xi8>, <i8>) {
    %both = hlo.concatenate %a, %b, dim = 0 : (<?xi8>, <?xi8>) -> <?xi8>
    %zero = hlo.constant dense<0> : <i8>
    %sum = hlo.reduce(%a init: %zero) applies hlo.add across dimensions = [0] : (<?xi8>, <i8>) -> <i8>
    return %both, %sum : <?xi8>, <i8>
  }`);
  const [none, some] = [sample('i8', [0]), sample('i8', [6])];
  await expectAsOnWasm(new WatchedVulkan(), module, [
    ['append', none, none],
    ['append', none, some],
    ['append', some, none],
  ]);
});

test('scalars that are too many to push go in a buffer', async () => {
  const each = (text: (at: number) => string) => range(35).map(text);
  const module = await build(`func.func @main(${each((at) => `%x${at}: <?xi8>`)}) -> <3xi32> {
    %zero = arith.constant 0 : index
    ${each((at) => `%size${at} = tensor.dim %x${at}, %zero : <?xi8>`).join('\n')}
    %y = tensor.generate {
    ^bb0(%sum0: index):
      ${each((at) => `%moved${at} = arith.addi %sum${at}, %sum0 : index\n%sum${at + 1} = arith.xori %moved${at}, %size${at} : index`).join('\n')}
      %word = arith.index_cast %sum35 : index to i32
      tensor.yield %word : i32
    } : <3xi32>
    return %y : <3xi32>
  }`);
  const call = (seed: number) => ['main', ...range(35).map((at) => sample('i8', [(at * at + seed) % 23]))] as const;
  const gpu = new WatchedVulkan();
  await expectAsOnWasm(gpu, module, [call(0), call(1), call(0)]);
  expect([gpu.count('vkCmdDispatch'), gpu.count('vkCmdPushConstants')]).toEqual([2, 0]);
});

test('a tensor that is larger than a binding is refused, and the model goes on', async () => {
  const gpu = new WatchedVulkan().pretendDevices({ name: 'Card', 'limits.maxStorageBufferRange': 4095 });
  const model = await loadOn(gpu, squares);
  await expect(expectSquares(model, 1021)).rejects.toThrow(
    "4084 bytes, but this device's kernels can address only 4080",
  );
  await expectSquares(model, 1020);
});
