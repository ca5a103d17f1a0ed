import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile } from '@weft/api';
import { main } from '@weft/cli';
import { capturing } from '@weft/cli/testing';
import { describe, expect, it } from 'vitest';
import softcapPlugin from './softcap.mjs';

const at = (name) => fileURLToPath(new URL(name, import.meta.url));
const weft = capturing(main);

it.each([
  [[], '3xf32=-1.89974 0 5'],
  [['--example-hard-cap'], '3xf32=-2 0 5'],
])('runs from the command line with %j', async (flags, printed) => {
  const args = ['run', at('model.mlir'), `--load-plugin=${at('softcap.mjs')}`, '--input=3xf32=-1 0 100', ...flags];
  expect(await weft(args)).toMatchObject({ status: 0, stdout: expect.stringContaining(printed) });
});

const T = 'tensor<?xf32>';
const V = '!torch.vtensor<[?],f32>';
const MODULES = {
  StableHLO: readFileSync(at('model.mlir'), 'utf8'),
  linalg: `func.func @main(%x: ${T}) -> ${T} {
    %0 = arith.addf %x, %x : ${T}
    %1 = example.softcap %0 {limit = 5.0} : ${T}
    return %1 : ${T}
  }`,
  torch: `func.func @main(%x: ${V}) -> ${V} {
    %one = torch.constant.int 1
    %0 = torch.aten.add.Tensor %x, %x, %one : ${V}, ${V}, !torch.int -> ${V}
    %1 = example.softcap %0 {limit = 5.0} : ${V}
    return %1 : ${V}
  }`,
  'torch, between casts': `func.func @main(%x: ${V}) -> ${V} {
    %one = torch.constant.int 1
    %0 = torch.aten.add.Tensor %x, %x, %one : ${V}, ${V}, !torch.int -> ${V}
    %1 = torch_c.to_builtin_tensor %0 : ${V} -> ${T}
    %2 = example.softcap %1 {limit = 5.0} : ${T}
    %3 = torch_c.from_builtin_tensor %2 : ${T} -> ${V}
    return %3 : ${V}
  }`,
};

describe.each(Object.entries(MODULES))('in a module of %s', (_, source) => {
  const values = [-3, -0.5, 0, 1, 100];

  it.each([
    [[], (x) => 5 * Math.tanh(x / 5)],
    [['--example-hard-cap'], (x) => Math.max(-5, Math.min(5, x))],
  ])('lowers its op with %j', async (flags, cap) => {
    const model = await compile(source, { plugins: [softcapPlugin], flags, inline: true });
    const [{ data }] = await model.run({ type: 'f32', shape: [values.length], data: Float32Array.from(values) });
    await model.dispose();
    expect([...data]).toEqual(values.map((x) => expect.closeTo(cap(2 * x), 5)));
  });

  it('says where its op is wrong', async () => {
    const compiling = compile(source.replace('5.0', '-1.0'), { plugins: [softcapPlugin] });
    await expect(compiling).rejects.toThrow(/<source>:\d+:\d+: error: 'example.softcap' needs a positive limit/);
  });
});
