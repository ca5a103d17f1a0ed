// The ways in which tensors can lie on a GPU, other than each in a buffer of its own, against Wasm.
import { findGpu, skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { tensorBytes, tensorFromValues, type ElementType } from '@weft/module-format';
import { beforeEach, describe, expect, test } from 'vitest';
import { build, expectAsOnWasm, loadOn, sample, scalar, watch } from '../test/webgpu-driver.ts';
import { tensorToNumbers, type Tensor } from './index.ts';

beforeEach(skipWithoutGpu);

const hex = (tensor: Tensor): string => `dense<"0x${Buffer.from(tensorBytes(tensor)).toString('hex')}">`;
const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

const gather = (table: string, width: number, count: number): string => `"hlo.gather"(%w, %rows) {
  dimension_numbers = #hlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
  slice_sizes = array<i64: 1, ${width}>} : (${table}, <${count}xi32>) -> <${count}x${width}xf32>`;

describe('a tensor that is larger than', () => {
  const weight = `%w = hlo.constant ${hex(sample('f32', [50, 48]))} : <50x48xf32>`;
  const source = `
    func.func @product(%x: <?x50xf32>) -> <?x48xf32> {
      ${weight}
      %y = hlo.dot %x, %w : (<?x50xf32>, <50x48xf32>) -> <?x48xf32>
      return %y : <?x48xf32>
    }
    func.func @gather(%rows: <50xi32>) -> <50x48xf32> {
      ${weight}
      %y = ${gather('<50x48xf32>', 48, 50)}
      return %y : <50x48xf32>
    }
    func.func @bytes(%x: <9000xi8>, %at: <i32>) -> (<5001xi8>, <5001xi8>) {
      %part = hlo.dynamic_slice %x, %at, sizes = [5001] : (<9000xi8>, <i32>) -> <5001xi8>
      %y = hlo.add %part, %part : <5001xi8>
      return %y, %part : <5001xi8>, <5001xi8>
    }`;

  test.for([
    ['a binding', { maxStorageBufferBindingSize: 4096 }],
    ['a buffer', { maxBufferSize: 5000 }],
  ] as const)('%s works as a weight, an argument and a result', async ([, limits]) => {
    const gpu = await watch({ limits });
    await expectAsOnWasm(gpu, await build(source), [
      ['product', sample('f32', [1, 50])],
      ['product', sample('f32', [33, 50])],
      ['gather', range(50).map((row) => (row * 7) % 50)],
      ['bytes', sample('i8', [9000]), 3999],
    ]);
    expect(gpu.shaders.some((code) => code.includes('_part2'))).toBe(true);
  });

  test('all the bindings together is refused, and the model goes on', async () => {
    const model = await loadOn(await watch({ limits: { maxBufferSize: 4096 } }), await build(source));
    await expect(model.call('product', sample('f32', [200, 50]))).rejects.toThrow(
      /^product: the kernel \w+ needs tensors of .* bytes at once, but this GPU binds only 8 buffers of 4096$/,
    );
    expect((await model.call('gather', range(50)))[0]).toEqual(sample('f32', [50, 48]));
  });

  test("WebGPU's default 128 MiB works", async () => {
    const [rows, width] = [33 << 10, 1 << 10];
    const table = `<${rows}x${width}xf32>`;
    const module = await build(`
      util.global private @w = #flow.parameter.named<"model"::"w"> : ${table}
      func.func @main(%rows: <4xi32>) -> <4x${width}xf32> {
        %w = util.global.load @w : ${table}
        %y = ${gather(table, width, 4)}
        return %y : <4x${width}xf32>
      }`);
    const [data, wanted] = [new Float32Array(rows * width), [0, (32 << 10) - 1, 32 << 10, rows - 1]];
    for (const row of wanted) data.set(sample('f32', [width], row).data as Float32Array, row * width);
    const gpu = await watch();
    const model = await loadOn(gpu, module, {
      parameters: { model: { w: { type: 'f32', shape: [rows, width], data } } },
    });
    const expected = wanted.flatMap((row) => tensorToNumbers(sample('f32', [width], row)));
    expect(tensorToNumbers((await model.run(wanted))[0])).toEqual(expected);
    expect([...gpu.live].map(({ size }) => size / 2 ** 20)).toEqual(expect.arrayContaining([128, 4]));
  });
});

test.for([
  { limit: 8, count: 11 },
  { limit: 3, count: 5 },
])('$count operands and as many results go through $limit bindings', async ({ limit, count }) => {
  const types = range(count).map((at) => (at === 0 ? 'i32' : (['i8', 'f32', 'i16'] as const)[at % 3]));
  const [tensors, scalars] = ['13x', ''].map((shape) => types.map((type) => `<${shape}${type}>`));
  const module = await build(`func.func @main(${tensors.map((type, at) => `%x${at}: ${type}`)}) -> (${tensors}) {
    %r:${count} = "hlo.sort"(${range(count).map((at) => `%x${at}`)}) ({
    ^bb0(${scalars.map((type, at) => `%a${at}: ${type}, %b${at}: ${type}`)}):
      %less = hlo.compare LT, %a0, %b0 : (<i32>, <i32>) -> <i1>
      hlo.return %less : <i1>
    }) {dimension = 0 : i64, is_stable = true} : (${tensors}) -> (${tensors})
    return ${range(count).map((at) => `%r#${at}`)} : ${tensors}
  }`);
  const call = (seed: number) => ['main', ...types.map((type, at) => sample(type, [13], seed + at))] as const;
  const gpu = await watch({ limits: { maxStorageBuffersPerShaderStage: limit } });
  await expectAsOnWasm(gpu, module, [call(0), call(20)]);
});

// The whole tensor fills its buffer, so that a word stored past the end of a view would land on the view.
test.for([
  ['i8', 256],
  ['i1', 256],
  ['i16', 128],
  ['f16', 128],
] as const)('a view of %s may start at any element', async ([type, length]: readonly [ElementType, number]) => {
  const [whole, one] = [`<${length}x${type}>`, `<1x${type}>`];
  const starts = [1, 2, 3, 4, 17];
  const functions = starts.map((start) => {
    const part = `<${length - start}x${type}>`;
    const view = `%part = hlo.slice %x [${start}:${length}] : (${whole}) -> ${part}`;
    return `
      func.func @load${start}(%x: ${whole}) -> (${part}, ${part}) {
        ${view}
        %y = hlo.add %part, %part : ${part}
        return %y, %part : ${part}, ${part}
      }
      func.func @update${start}(%x: ${whole}, %entry: ${one}, %at: <i32>) -> ${part} {
        ${view}
        %y = hlo.dynamic_update_slice %part, %entry, %at : (${part}, ${one}, <i32>) -> ${part}
        return %y : ${part}
      }
      util.global private mutable @saved${start} : ${part}
      func.func @exchange${start}(%x: ${whole}) -> ${part} {
        ${view}
        %old = util.global.load @saved${start} : ${part}
        util.global.store %part, @saved${start} : ${part}
        return %old : ${part}
      }`;
  });
  const [x, entry] = [sample(type, [length]), type === 'i1' ? [true] : [9]];
  const gpu = await watch();
  await expectAsOnWasm(
    gpu,
    await build(functions.join('')),
    starts.flatMap((start) => [
      [`load${start}`, x] as const,
      ...[0, 5, length].map((at) => [`update${start}`, x, entry, scalar(at)] as const),
      ...[1, 2].map((seed) => [`exchange${start}`, sample(type, [length], seed)] as const),
    ]),
  );
  const shifted = gpu.shaders.filter((code) => code.includes('word_0('));
  expect(shifted.map((code) => code.includes('store_1(word, load_0(word))'))).toEqual(
    expect.arrayContaining([true, false]),
  );
});

const VECTORS = `
  func.func @append(%a: <?xi8>, %b: <?xi8>) -> (<?xi8>, <i8>) {
    %both = hlo.concatenate %a, %b, dim = 0 : (<?xi8>, <?xi8>) -> <?xi8>
    %zero = hlo.constant dense<0> : <i8>
    %sum = hlo.reduce(%a init: %zero) applies hlo.add across dimensions = [0] : (<?xi8>, <i8>) -> <i8>
    return %both, %sum : <?xi8>, <i8>
  }
  func.func @add(%a: <?xi8>, %b: <?xi8>) -> (<?xi8> {weft.mutates = 0 : i64}) {
    %sum = hlo.add %a, %b : <?xi8>
    return %sum : <?xi8>
  }
  func.func @shift(%a: <6xi8>, %at: <i32>) -> <6xi8> {
    %head = hlo.slice %a [0:3] : (<6xi8>) -> <3xi8>
    %y = hlo.dynamic_update_slice %a, %head, %at : (<6xi8>, <3xi8>, <i32>) -> <6xi8>
    return %y : <6xi8>
  }`;

test('tensors may be empty, or be read as they are updated', async () => {
  const [none, some] = [sample('i8', [0]), sample('i8', [6])];
  await expectAsOnWasm(await watch(), await build(VECTORS), [
    ['append', none, none],
    ['append', none, some],
    ['append', some, none],
    ['add', none, none],
    ['shift', some, 2],
  ]);
});

test('tensors on the device may be passed twice, updated and donated, and so may arrays be updated', async () => {
  const model = await loadOn(await watch(), await build(VECTORS), { poison: true });
  const upload = (...data: number[]) => model.upload({ type: 'i8', shape: [data.length], data });
  const [a, b, none] = [await upload(1, 2, 3), await upload(10, 20, 30), await upload()];
  expect((await model.call('append', a, a)).map(tensorToNumbers)).toEqual([[1, 2, 3, 1, 2, 3], [6]]);
  await model.call('add', a, b);
  const { kept } = await model.invoke([a, none], { function: 'append', keep: [0], donate: [0, 1] });
  const array = Int8Array.of(1, 1, 1);
  await model.call('add', array, kept[0]);
  expect([...array]).toEqual([12, 23, 34]);
  expect(tensorToNumbers(await b.read())).toEqual([10, 20, 30]);
});

test('weights may have any size, and come from a parameter or in pieces', async () => {
  const [stored, external] = [sample('i8', [1001], 1), sample('i8', [1001], 2)];
  const module = await build(`
    util.global private @w = #flow.parameter.named<"model"::"w"> : <1001xi8>
    func.func @main(%x: <1001xi8>) -> <1001xi8> {
      %stored = hlo.constant ${hex(stored)} : <1001xi8>
      %external = util.global.load @w : <1001xi8>
      %minus = hlo.negate %external : <1001xi8>
      %product = hlo.multiply %x, %stored : <1001xi8>
      %y = hlo.add %product, %minus : <1001xi8>
      return %y : <1001xi8>
    }`);
  const inPieces = (size: number) => ({
    size: module.length,
    read: (offset: number, length: number) => module.subarray(offset, offset + length),
    async *pieces(offset: number, length: number) {
      for (let done = 0; done < length; done += size)
        yield module.subarray(offset + done, offset + Math.min(done + size, length));
    },
  });
  const [gpu, x, options] = [await watch(), sample('i8', [1001]), { parameters: { model: { w: external } } }];
  const expected = range(1001).map((at) => Number(x.data[at]) * Number(stored.data[at]) - Number(external.data[at]));
  for (const size of [64, 3 * 64]) {
    const model = await loadOn(gpu, inPieces(size), options);
    expect(tensorToNumbers((await model.run(x))[0])).toEqual(expected);
  }
  // A source must not do this, and no target takes it.
  await expect(loadOn(gpu, inPieces(61), options)).rejects.toThrow(/checksum|multiples of 64/);
});

test.for([
  ['shared', (bytes: number) => new SharedArrayBuffer(bytes)],
  ['resizable', (bytes: number) => new ArrayBuffer(bytes, { maxByteLength: 2 * bytes })],
] as const)('an argument may lie in %s memory', async ([, allocate]) => {
  const data = new Int8Array(allocate(16), 3, 9).fill(5);
  await expectAsOnWasm(await watch(), await build(VECTORS), [['append', data, sample('i8', [6])]]);
});

test('a launch may have more than 65,535 workgroups', async () => {
  const length = 17_000_003;
  const module = await build(
    `func.func @main(%step: <i32>) -> <${length}xi32> {
      %steps = hlo.broadcast_in_dim %step, dims = [] : (<i32>) -> <${length}xi32>
      %positions = hlo.iota dim = 0 : <${length}xi32>
      %y = hlo.multiply %positions, %steps : <${length}xi32>
      return %y : <${length}xi32>
    }`,
  );
  const gpu = await watch();
  const [{ data }] = await (await loadOn(gpu, module)).run(3);
  expect((data as Int32Array).findIndex((value, at) => value !== 3 * at)).toBe(-1);
  expect(gpu.mostRows).toBeGreaterThan(1);
});

test("a table's uniforms may fill several pages", async () => {
  const module = await build(`func.func @main(%x: <?xi32>) -> <1xi32> {
    %first = arith.constant 0 : index
    %step = arith.constant 1 : index
    %count = tensor.dim %x, %first : <?xi32>
    %zero = hlo.constant dense<0> : <1xi32>
    %sum = scf.for %at = %first to %count step %step iter_args(%partial = %zero) -> <1xi32> {
      %next = tensor.generate {
      ^bb0(%only: index):
        %entry = tensor.extract %x[%at] : <?xi32>
        %earlier = tensor.extract %partial[%only] : <1xi32>
        %both = arith.addi %entry, %earlier : i32
        tensor.yield %both : i32
      } : <1xi32>
      scf.yield %next : <1xi32>
    }
    return %sum : <1xi32>
  }`);
  const [gpu, lengths] = [await watch(), [2500, 7, 2500]];
  await expectAsOnWasm(
    gpu,
    module,
    lengths.map((length, seed) => ['main', sample('i32', [length], seed)] as const),
  );
  expect([...gpu.live].filter(({ size }) => size === 1 << 18)).toHaveLength(3);
});

test.for([
  { feature: 'shader-f16', directive: 'enable f16;', language: [] },
  { feature: 'subgroups', directive: 'enable subgroups;', language: ['subgroup_id'] },
] as const)('$feature is used where the device has it', async ({ feature, directive, language }, { skip }) => {
  const module = await build(`func.func @main(%x: <3x500xf16>) -> <3xf16> {
    %zero = hlo.constant dense<0.0> : <f16>
    %y = hlo.reduce(%x init: %zero) applies hlo.add across dimensions = [1] : (<3x500xf16>, <f16>) -> <3xf16>
    return %y : <3xf16>
  }`);
  const usesIt = async (requiredFeatures: GPUFeatureName[]): Promise<boolean> => {
    const gpu = await watch({}, { requiredFeatures });
    await expectAsOnWasm(gpu, module, [['main', sample('f16', [3, 500])]]);
    return gpu.shaders.some((code) => code.includes(directive) && code.includes('@compute'));
  };
  expect(await usesIt([])).toBe(false);
  const adapter = await findGpu().requestAdapter();
  if (!adapter?.features.has(feature) || language.some((name) => !findGpu().wgslLanguageFeatures.has(name)))
    skip(`this adapter lacks ${feature}`);
  expect(await usesIt([feature])).toBe(true);
});

test("a lone f16 keeps its bits, even if the GPU's compiler cannot cast words to halves, as Firefox's cannot", async ({
  skip,
}) => {
  if (!(await findGpu().requestAdapter())?.features.has('shader-f16')) skip('this adapter lacks shader-f16');
  const module = await build(`func.func @main(%x: <9xf16>, %entry: <3xf16>, %at: <i32>) -> <9xf16> {
    %y = hlo.dynamic_update_slice %x, %entry, %at : (<9xf16>, <3xf16>, <i32>) -> <9xf16>
    return %y : <9xf16>
  }`);
  const entry = tensorFromValues('f16', [3], [2 ** -24, -0, -Infinity]);
  for (const unknownSyntax of [undefined, 'bitcast<vec2h>']) {
    const gpu = await watch({ unknownSyntax }, { requiredFeatures: ['shader-f16'] });
    const [y] = await (await loadOn(gpu, module)).run(sample('f16', [9]), entry, 1);
    expect(tensorBytes(y).subarray(2, 8)).toEqual(tensorBytes(entry));
    expect(gpu.shaders.at(-1)?.includes('enable f16;')).toBe(unknownSyntax === undefined);
  }
});

describe("the caller's own buffer", () => {
  const source = `func.func @main(%x: <?xi8>) -> <?xi8> {
    %y = hlo.add %x, %x : <?xi8>
    return %y : <?xi8>
  }`;
  const twice = (x: Tensor) => tensorToNumbers(x).map((value) => 2 * value);

  test.for([0, 3, 9001])('takes a result of %i bytes, and gives it as an argument', async (length) => {
    const gpu = await watch({ limits: { maxStorageBufferBindingSize: 4096 } });
    const [model, x] = [await loadOn(gpu, await build(source), { poison: true }), sample('i8', [length])];
    const buffer = gpu.device.createBuffer({ size: 9004, usage: 0xc });
    const { kept } = await model.invoke([x], { keep: [0] });
    kept[0].copyTo(buffer);
    kept[0].dispose();
    const copy = await model.upload({ type: 'i8', shape: [length], buffer });
    expect(tensorToNumbers(await copy.read())).toEqual(twice(x));
    expect(tensorToNumbers((await model.run(copy))[0])).toEqual(twice(await copy.read()));
  });

  test('is refused by a model on the CPU', async () => {
    const model = await loadOn(await watch(), await build(source), { device: 'wasm' });
    await expect(model.upload({ type: 'i8', shape: [1], buffer: {} })).rejects.toThrow('only a model on webgpu');
  });
});
