// What a user does with the packages, each in an empty project. The model throughout is y = relu(x) + x.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { node, tensorType, writeModel } from '@weft/input-onnx/testing';
import { build } from 'esbuild';
import { run } from './commands.ts';
import type { Project } from './project.ts';
import type { Tarballs } from './tarballs.ts';
import { readPackage, workspaceRoot } from './workspace.ts';

const MODEL = writeModel({
  inputs: { x: tensorType([3]) },
  outputs: { y: tensorType([3]) },
  nodes: [node('r = Relu(x)'), node('y = Add(r, x)')],
});
const [X, Y] = ['new Float32Array([-1, 2, 3])', [-1, 4, 6]];
const RUN_FLAGS = ['--input=3xf32=-1 2 3', '--expected_output=3xf32=-1 4 6'];

const SUM =
  'func.func @f(%x: i32) -> i32 { %zero = arith.constant 0 : i32  %y = arith.addi %x, %zero : i32  return %y : i32 }';

function tarballsOf(tarballs: Tarballs, ...names: string[]): string[] {
  return names.map((name) => tarballs.get(name) ?? assert.fail(`${name} was not packed`));
}

/** Commits the working tree to a repository of its own, so that changes not yet committed are tried too. */
export async function snapshot(folder: string): Promise<string> {
  const git = (...args: string[]) => run('git', [`--git-dir=${folder}`, '--work-tree=.', ...args], workspaceRoot);
  await run('git', ['init', '--bare', folder], workspaceRoot);
  await git('add', '--all');
  await git(
    '-c',
    'user.name=Weft',
    '-c',
    'user.email=',
    'commit',
    '--no-gpg-sign',
    '--no-verify',
    '--message=Snapshot',
  );
  return `git+${pathToFileURL(folder)}`;
}

export async function fromGit(project: Project, url: string): Promise<void> {
  await project.install(url);
  await compileAndRun(project, 'weft', 'weft/runtime');
  await project.command('weft', 'run', 'model.onnx', '--device=native', ...RUN_FLAGS);
  await runSession(project, 'weft/ort');
  await requireEntries(project, ['weft']);
  const source = `
    import { formatTensor, parseTensor, readNpz, writeNpz } from 'weft/tensor-io';
    const tensors = await readNpz(await writeNpz([['x', parseTensor('2xf32=1 2')]]));
    console.log(JSON.stringify([...tensors.values()].map((tensor) => formatTensor(tensor))));`;
  assert.deepEqual(await project.typedScript('files', source), ['2xf32=1 2']);

  const runtime = await bundleForBrowsers(project, "export * from 'weft/runtime';");
  assert.ok(!runtime.includes('linalg.generic'), 'weft/runtime holds compiler code');
  const driver = await bundleForBrowsers(project, "export { createWebGpuDriver } from 'weft';");
  assert.ok(!driver.includes('linalg.generic'), 'the WebGPU driver brings the compiler with it');
  const whole = await bundleForBrowsers(project, "export { compile } from 'weft';");
  assert.ok(whole.includes('linalg.generic'));
  assert.ok(!/vkCreateInstance|cuInit/.test(whole), 'a bundle for browsers holds the Vulkan or CUDA driver');
}

export async function withoutOptionalPackages(project: Project, tarballs: Tarballs): Promise<void> {
  await project.install('--omit=optional', ...tarballsOf(tarballs, 'weft'));
  await compileAndRun(project, 'weft', 'weft/runtime');
  const on = (device: string) => project.command('weft', 'run', 'model.onnx', `--device=${device}`, ...RUN_FLAGS);
  await assert.rejects(on('native'), /npm install koffi/);
  await assert.rejects(on('webgpu'), /npm install webgpu/);
}

export async function fromTarballs(project: Project, tarballs: Tarballs): Promise<void> {
  const names = [...tarballs.keys()].filter((name) => name !== 'weft');
  await project.install(...tarballsOf(tarballs, ...names));
  await compileAndRun(project, '@weft/api', '@weft/runtime');
  await project.command('weft', 'run', 'model.onnx', '--device=native', ...RUN_FLAGS);
  await requireEntries(project, names);
}

/** `compiled` is a project in which `compileAndRun` has run. */
export async function runtimeAlone(project: Project, tarballs: Tarballs, compiled: Project): Promise<void> {
  await project.install(...tarballsOf(tarballs, '@weft/runtime', '@weft/module-format'));
  cpSync(join(compiled.folder, 'model.weft'), join(project.folder, 'model.weft'));
  const source = `
    import { load, tensorToNumbers } from '@weft/runtime';
    const model = await load('model.weft');
    console.log(JSON.stringify(tensorToNumbers((await model.run(${X}))[0])));
    await model.dispose();`;
  assert.deepEqual(await project.typedScript('run', source), Y);
}

export async function coreAndDialect(project: Project, tarballs: Tarballs): Promise<void> {
  await project.install(...tarballsOf(tarballs, '@weft/ir-core', '@weft/dialect-standard', '@weft/module-format'));
  const source = `
    import { standardDialects } from '@weft/dialect-standard';
    import { parse, print, rewriteGreedily, verify } from '@weft/ir-core';
    const module = parse('${SUM}', standardDialects);
    verify(module);
    const before = print(module);
    rewriteGreedily(module);
    console.log(JSON.stringify([before, print(module)].map((text) => text.match(/(func|arith)\\.\\w+/g))));`;
  assert.deepEqual(await project.typedScript('rewrite', source), [
    ['func.func', 'arith.constant', 'arith.addi', 'func.return'],
    ['func.func', 'func.return'],
  ]);
}

export async function asOnnxruntime(project: Project, tarballs: Tarballs): Promise<void> {
  await project.install(`onnxruntime-node@file:${tarballsOf(tarballs, '@weft/ort')[0]}`);
  project.write('model.onnx', MODEL);
  await runSession(project, 'onnxruntime-node');
  await requireEntries(project, ['onnxruntime-node']);
}

/** With both commands, the API, the runtime and an ES module. */
async function compileAndRun(project: Project, api: string, runtime: string): Promise<void> {
  project.write('model.onnx', MODEL);
  project.write('sum.mlir', SUM);
  assert.equal((await project.command('weft', '--version')).trim(), readPackage(workspaceRoot).manifest.version);
  await project.command('weft', 'compile', 'model.onnx', '-o', 'model.weft');
  assert.match(await project.command('weft', 'run', 'model.weft', ...RUN_FLAGS), /SUCCESS/);
  await project.command('weft', 'compile', 'model.onnx', '--output-format=esm', '-o', 'model/');
  await project.command('weft-opt', 'sum.mlir', '--canonicalize', '-o', 'folded.mlir');
  assert.match(readFileSync(join(project.folder, 'folded.mlir'), 'utf8'), /@f\(.*\{\s+func\.return /);

  const source = `
    import { compile, tensorToNumbers, WeftError } from '${api}';
    import * as runtime from '${runtime}';
    import { load } from './model/index.js';
    // @ts-expect-error This would pass if the types had decayed to any.
    compile.noSuchMember;
    const x = ${X};
    const [compiled, loaded, imported] = [await compile('model.onnx'), await runtime.load('model.weft'), await load()];
    const tensors = [...(await compiled.run(x)), ...(await loaded.run(x))];
    const results = [...tensors.map((tensor) => tensorToNumbers(tensor)), [...(await imported.run({ x })).y.data]];
    console.log(JSON.stringify({ results, sharesClasses: WeftError === runtime.WeftError }));
    for (const model of [compiled, loaded, imported]) await model.dispose();`;
  assert.deepEqual(await project.typedScript('main', source), { results: [Y, Y, Y], sharesClasses: true });
}

async function runSession(project: Project, name: string): Promise<void> {
  const source = `
    import { InferenceSession, Tensor } from '${name}';
    const session = await InferenceSession.create('model.onnx');
    const { y } = await session.run({ x: new Tensor(${X}) });
    console.log(JSON.stringify([...y.data]));
    await session.release();`;
  assert.deepEqual(await project.typedScript('session', source), Y);
}

/** `require` refuses a module that awaits at its top level. */
async function requireEntries(project: Project, names: readonly string[]): Promise<void> {
  const entries = names.flatMap((name) => {
    const { exports = {} } = readPackage(join(project.folder, 'node_modules', name)).manifest;
    return Object.keys(exports).map((subpath) => name + subpath.slice(1));
  });
  const source = `console.log(JSON.stringify(${JSON.stringify(entries)}.filter((name) => Object.keys(require(name)).length)));`;
  assert.deepEqual(await project.script('require.cjs', source), entries);
}

async function bundleForBrowsers({ folder }: Project, contents: string): Promise<string> {
  const stdin = { contents, resolveDir: folder };
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'browser', format: 'esm', write: false });
  return outputFiles[0].text;
}
