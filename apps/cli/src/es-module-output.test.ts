// `weft compile --output-format=esm`.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { scaling, temporaryFolder } from '@weft/esm/testing';
import { isModule } from '@weft/module-format';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { expect, test } from 'vitest';
import { weft } from '../test/weft.ts';

const compile = (folder: string, ...flags: string[]) =>
  weft(['compile', '-', '--output-format=esm', '-o', folder, ...flags], { stdin: scaling() });

/** Runs the project's `model` in plain Node, as CommonJS does. */
function runIn(project: string, options = {}, env = {}): unknown {
  writeFileSync(join(project, 'package.json'), '{ "type": "commonjs" }');
  const script = `require('./model').load(${JSON.stringify(options)}).then(async (model) => {
    const { y } = await model.run({ x: new Float32Array(8).fill(2) });
    console.log(JSON.stringify([model.device, model.threads, y.data[7]]));
    await model.dispose();
  })`;
  writeFileSync(join(project, 'main.js'), script);
  const settings = { encoding: 'utf8', env: { ...process.env, NODE_PATH: '', ...env } } as const;
  return JSON.parse(execFileSync(process.execPath, [join(project, 'main.js')], settings));
}

test('the folder runs on threads with nothing installed, and holds its exported parameters', async () => {
  const project = temporaryFolder();
  const folder = join(project, 'model/');
  for (const file of ['w.safetensors', join(folder, 'w.safetensors')]) {
    const outcome = await compile(folder, `--iree-parameter-export=model=${file}`);
    expect(outcome).toMatchObject({ status: 0, stdout: '', stderr: '' });
  }
  expect([readdirSync(folder).includes('w.safetensors'), existsSync('w.safetensors')]).toEqual([true, false]);
  expect(runIn(project, { threads: 2, inline: false })).toEqual(['wasm', 2, 16]);

  const flags = [`--iree-parameter-import=${folder}w.safetensors`, '--iree-parameter-export=w.safetensors'];
  expect((await compile(folder, ...flags)).stderr).toContain('would overwrite the input');
});

test.for([
  {
    target: 'llvm-cpu',
    device: 'native',
    needs: 'koffi',
    from: '../../../packages/drivers/core/',
    skip: skipWithoutCompiler,
  },
  {
    target: 'webgpu',
    device: 'webgpu',
    needs: 'webgpu',
    from: '../../../packages/drivers/webgpu/',
    skip: skipWithoutGpu,
  },
])('$target runs where $needs is installed, and else gives way to wasm', async (each, context) => {
  await each.skip(context);
  const project = temporaryFolder();
  const { stderr } = await compile(join(project, 'model'), `--iree-hal-target-backends=${each.target},wasm`);
  expect(stderr).toMatch(new RegExp(`^note: the target ${each.target} .*the package ${each.needs}`));
  expect(runIn(project, { device: [each.device, 'wasm'] })).toEqual(['wasm', 1, 16]);
  const NODE_PATH = dirname(dirname(createRequire(new URL(each.from, import.meta.url)).resolve(each.needs)));
  expect(runIn(project, { device: each.device }, { NODE_PATH })).toEqual([each.device, 1, 16]);
});

test('wrong usage, a refused source and a project of the user leave nothing behind', async () => {
  const project = temporaryFolder();
  const [folder, manifest] = [join(project, 'model'), join(project, 'package.json')];
  writeFileSync(manifest, '{}');
  for (const [outcome, status, message] of [
    [await compile('-'), 2, 'name one for it with -o'],
    [await compile(manifest), 2, 'is a file'],
    [await compile(folder, '--compile-to=flow'), 2, 'writes IR'],
    [await compile(folder, '--split-input-file'), 2, 'does not apply'],
    [await compile(folder, '--iree-parameter-export=elsewhere/w.irpa'), 2, 'so name them w.irpa'],
    [await compile(folder, '--output-format=vm-c'), 2, 'weft, esm, vm-bytecode'],
    [await weft(['compile', '-', '--output-format=esm', '-o', folder], { stdin: 'nonsense' }), 1, '<stdin>:1'],
    [await compile(project), 1, `would overwrite ${manifest}`],
  ] as const) {
    expect(outcome).toMatchObject({ status, stderr: expect.stringContaining(message) });
  }
  expect(readdirSync(project)).toEqual(['package.json']);
});

test("IREE's name for its own format gives a module", async () => {
  expect(isModule((await compile('-', '--output-format=vm-bytecode')).bytes)).toBe(true);
});
