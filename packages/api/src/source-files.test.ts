// Sources as users really have them: in other encodings, cut off, or not sources at all.
import { externalData, message, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { expect, test } from 'vitest';
import { compile, createSession, InternalError, tensorToNumbers } from './index.ts';

const TEXT = `// größe\r
func.func @"否定 ü"(%x: tensor<2xf32>) -> tensor<2xf32> {\r
  %y = stablehlo.negate %x : tensor<2xf32>\r
  return %y : tensor<2xf32>\r
}\r
`;

const convert = (source: string | Uint8Array, options = {}) =>
  createSession(['--compile-to=input']).compile(source, options);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16', utf16(TEXT)],
  ['big-endian UTF-16', utf16(TEXT).swap16()],
])('a source in %s runs', async (_, source) => {
  const model = await compile(source, { flags: ['--iree-hal-target-backends=vmvx'] });
  expect((await model.call('否定 ü', [1, -2])).map(tensorToNumbers)).toEqual([[-1, 2]]);
  await model.dispose();
});

test('a byte-order mark takes no column', async () => {
  await expect(convert(utf16('nonsense'))).rejects.toThrow('<source>:1:1: error');
});

test('text that is cut off within a function says so', async () => {
  for (let length = TEXT.indexOf('{') + 1; length < TEXT.indexOf('}'); length++)
    await expect(convert(TEXT.slice(0, length))).rejects.toThrow(/may be cut/);
  await expect(convert(TEXT.replace('%y :', '%z :'))).rejects.not.toThrow(/may be cut/);
});

test.each([
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n'],
  ['a web page', '<!DOCTYPE html><html>'],
  ['MLIR bytecode', 'ML\xefR\x0d'],
  ['a pickled checkpoint', '\x80\x02\x8a\x0a'],
  ['a compiled Weft module', '\x89WEFT\r\n'],
  ['a GGUF file', 'GGUF\x03\0\0\0'],
  ['a TensorFlow Lite model', '\x1c\0\0\0TFL3'],
  // It starts as an ONNX model does.
  ['a .safetensors file', '\x08\x01\0\0\0\0\0\0{"a":'],
])('%s is named, whatever the file is called', async (kind, start) => {
  for (const name of ['model.onnx', 'model.mlir', 'model.bin'])
    await expect(convert(Buffer.from(start, 'latin1'), { name })).rejects.toThrow(`it is ${kind}`);
});

const ports = { inputs: { x: tensorType([64]) }, outputs: { y: undefined } };

test('an ONNX model is one whatever its producer is called, but not after a redirect', async () => {
  const model = Buffer.concat([
    message({ 1: 9, 2: 'ORTModule' }),
    writeModel({ ...ports, nodes: [node('y = Neg(x)')] }),
  ]);
  expect(new TextDecoder().decode(await convert(model))).toContain('arith.negf');
  await expect(convert(utf16(model.toString('latin1')), { name: 'm.onnx' })).rejects.toThrow('PowerShell');
});

test('external data that is a Git LFS pointer is named', async () => {
  const initializers = [tensor('w', [64], externalData({ location: '重み 1.bin' }))];
  const model = writeModel({ ...ports, initializers, nodes: [node('y = Add(x, w)')] });
  const files = { '重み 1.bin': Buffer.from('version https://git-lfs.github.com/spec/v1\n') };
  await expect(convert(model, { files })).rejects.toThrow('it is a Git LFS pointer');
});

const negating = (from: string, to: string) =>
  `func.func @main(%x: ${from}) -> ${to} { %y = torch.aten.neg %x : ${from} -> ${to} return %y : ${to} }`;
const COMPLEX = 14;
const IMAGE = '!torch.vtensor<[1,4,4],f32>';

test.each([
  ['does not fit in 64 bits', TEXT.replace('negate %x', `reverse %x, dims = [${'9'.repeat(400)}]`)],
  ['a coefficient of 2^53', `#map = affine_map<(d0) -> (d0${' * 4294967296'.repeat(2)})>`],
  ['elements of type i128', negating('!torch.vtensor<[],i128>', '!torch.vtensor<[],i128>')],
  ['aten.neg with the type tensor<f32>', negating('!torch.vtensor<[],f32>', 'tensor<f32>')],
  [
    'must have the rank of the input',
    `func.func @main(%g: !torch.vtensor<[1,1,2,2],f32>, %x: ${IMAGE}) -> ${IMAGE} {
    %y = torch.aten._adaptive_avg_pool2d_backward %g, %x : !torch.vtensor<[1,1,2,2],f32>, ${IMAGE} -> ${IMAGE}
    return %y : ${IMAGE} }`,
  ],
  ['complex', writeModel({ ...ports, inputs: { x: tensorType([3], COMPLEX) }, nodes: [node('y = Softmax(x)')] })],
])('refuses with: %s', async (fault, source) => {
  const refusal = convert(source);
  await expect(refusal).rejects.toThrow(fault);
  await expect(refusal).rejects.not.toThrow(InternalError);
});

test('a location that holds itself is printed', async () => {
  const session = createSession(['--compile-to=start', '--mlir-print-debuginfo', '--mlir-print-local-scope']);
  const text = await session.compile('#a = loc(fused[#a, #a])\nmodule {} loc(#a)');
  expect(new TextDecoder().decode(text)).toContain('loc(fused[fused[');
});

test("an edited dump must give the sizes of a kernel's dynamic arguments", async () => {
  const dump = await createSession(['--compile-to=flow']).compile(TEXT);
  const edited = new TextDecoder().decode(dump).replaceAll('tensor<2xf32>) outs', 'tensor<?xf32>) outs');
  const loosened = edited
    .replaceAll('%arg0: tensor<2xf32>', '%arg0: tensor<?xf32>')
    .replace(': (tensor<2xf32>)', ': (tensor<?xf32>)');
  await expect(createSession(['--compile-from=flow']).compile(loosened)).rejects.toThrow(
    'needs its sizes from flow.tensor.tie_shape',
  );
});

test('several axes that come at run time make a short program', async () => {
  const inputs = { x: tensorType([3, 4, 5]), axes: tensorType([3], 7) };
  expect(
    (await convert(writeModel({ ...ports, inputs, nodes: [node('y = Unsqueeze(x, axes)')] }))).length,
  ).toBeLessThan(100_000);
});
