// Flag files: the compiler's flags, applied to a small model, and the values of `--input`.
import { createSession, WeftError } from '@weft/api';
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { toUtf8 } from '@weft/module-format';
import { parseFlagFile, readArguments, writeNpy } from '@weft/tensor-io';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import { COMPILER_RULES } from '../compiling.ts';
import type { Format } from '../format.ts';
import { changeNumber, swapping, TEXT_MUTATORS } from '../text-mutators.ts';

const MODEL = writeModel({
  inputs: { x: tensorType(['batch', 2]) },
  outputs: { y: undefined },
  initializers: [tensor('w', [2, 2], Float32Array.of(1, 2, 3, 4))],
  nodes: [node('y = MatMul(x, w)')],
});

const ARRAY = new Uint8Array(
  await new Blob([writeNpy({ type: 'f32', shape: [2], data: Float32Array.of(1, 2) })].flat()).arrayBuffer(),
);

/** No seed has these, so that no mutant writes a file or starts a program. */
const REACHES_OUTSIDE = /parameter|llvmcpu|cuda|rocm|metal|hal-target/;

const SEEDS = [
  '# sizes\r\n--dim=batch=3\r\n--input="3x2xf32=1 2 3 4 5 6"\r\n',
  '--input-shape=x=?x2\n// an array\n--input=@in put.npy\n--input=2xi8=+raw.bin\n',
  '--iree-hal-target-backends=wasm,webgpu\n--iree-hal-target-device=vmvx\n',
  '--iree-flow-enable-padding-linalg-ops\n--iree-flow-linalg-ops-padding-size=4\n',
];

const session = createSession();

export const format: Format = {
  extension: '.flags',
  seeds() {
    const flags = session.getFlags().filter((flag) => !REACHES_OUTSIDE.test(flag));
    const pairs = flags.map((flag, at) => `${flag.replace('=false', '=true')}\n${flags[(at + 1) % flags.length]}\n`);
    const typical = SEEDS.flatMap((text) => [
      Buffer.from(text),
      Buffer.from(`\uFEFF${text}`),
      Buffer.from(`\uFEFF${text}`, 'utf16le'),
    ]);
    return [...typical, ...typical, ...pairs.map((text) => Buffer.from(text))];
  },
  mutators: [oneOf(TEXT_MUTATORS), oneOf(BYTE_MUTATORS), changeNumber, swapping(/=.*/g), swapping(/--[\w-]+/g)],
  async read(input) {
    const lines = parseFlagFile(new TextDecoder().decode(toUtf8(input)), (path) => path);
    const values = lines.flatMap((line) => /^--input=(.*)/s.exec(line)?.[1] ?? []);
    await readArguments(values, [], () => ARRAY);
    const flags = lines.filter((line) => !line.startsWith('--input='));
    await session.fork({ flags: ['--compile-to=flow', ...flags] }).compile(MODEL);
  },
  diagnostics: [...COMPILER_RULES.diagnostics, WeftError],
  largestBuffer: 2 ** 32,
};
