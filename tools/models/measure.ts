// The process that measures one model, so that its compiler is cold and its peak memory is its own.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Tensor, WeftError } from '@weft/module-format';
import type { Model } from '@weft/runtime';
import { type Case, findCases } from '../conformance/cases.ts';
import { describeFailure } from '../conformance/failure.ts';
import { cosineSimilarity, floatsOf, readCall } from '../conformance/flag-file.ts';
import { loadCase } from '../conformance/run-case.ts';
import { driversFor, sessionFor, type Setup } from '../conformance/setup.ts';
import { decode, type Decoding } from './decode.ts';

const [folder, threads, setupText] = process.argv.slice(2);
const setup = JSON.parse(setupText) as Setup;

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

function largestError(actual: Tensor, expected: Tensor): number {
  const wanted = floatsOf(expected);
  return floatsOf(actual).reduce((most, value, at) => Math.max(most, Math.abs(value - wanted[at])), 0);
}

function start(testCase: Case, module: Uint8Array): Promise<Model> {
  return loadCase(testCase, module, { threads: Number(threads), drivers: driversFor(setup) });
}

async function compare(model: Model, flagFile: string): Promise<void> {
  const call = await readCall(model, flagFile);
  const results = await call.run();
  const differences = call.judge(results);
  if (differences.length > 0) throw new WeftError(differences.join('\n'));
  const pairs = call.expectations.flatMap((expected, at) => (expected ? [[results[at], expected]] : []));
  const error = Math.max(...pairs.map(([actual, expected]) => largestError(actual, expected)));
  const cosine = Math.min(...pairs.map(([actual, expected]) => cosineSimilarity(actual, expected)));
  const [, milliseconds] = await timed(() => call.run());
  const figures = `largest error ${error.toExponential(1)}, cosine ${cosine.toFixed(4)}, ${milliseconds.toFixed(0)} ms`;
  console.log(`  ${call.inputs[0].shape.join('x')}: ${figures}`);
}

async function encode(encoder: string): Promise<Tensor> {
  const [testCase] = findCases(join(dirname(folder), encoder));
  const model = await start(testCase, await sessionFor(setup).compile(testCase.model));
  try {
    const [encoded] = await (await readCall(model, testCase.flagFiles[0])).run();
    return encoded;
  } finally {
    await model.dispose();
  }
}

async function generate(model: Model, flagFile: string, decoding: Decoding): Promise<void> {
  const { inputs } = await readCall(model, flagFile);
  if (decoding.encoder) inputs[decoding.roles.indexOf('encoded')] = await encode(decoding.encoder);
  const [tokens, milliseconds] = await timed(() => decode(model, decoding, inputs));
  const [got, wanted] = [tokens.join(' '), decoding.tokens.join(' ')];
  if (got !== wanted) throw new WeftError(`the greedy tokens are ${got}, but the framework's are ${wanted}`);
  console.log(`  the framework's ${tokens.length} greedy tokens, ${(milliseconds / tokens.length).toFixed(0)} ms each`);
}

async function measure(): Promise<void> {
  const [testCase] = findCases(folder);
  if (testCase.flagFiles.length === 0) throw new WeftError('the case has no run_module_io_flags.txt');
  const [module, milliseconds] = await timed(() => sessionFor(setup).compile(testCase.model));
  const [size, peak] = [module.length, process.resourceUsage().maxRSS * 1024].map((bytes) => Math.round(bytes / 1e6));
  console.log(`  compiled in ${(milliseconds / 1000).toFixed(2)} s to ${size} MB, with a peak of ${peak} MB`);

  const model = await start(testCase, module);
  try {
    for (const flagFile of testCase.flagFiles) await compare(model, flagFile);
    const path = join(folder, 'decoding.json');
    if (!existsSync(path)) return;
    await generate(model, testCase.flagFiles[0], JSON.parse(readFileSync(path, 'utf8')) as Decoding);
  } finally {
    await model.dispose();
  }
}

await measure().catch((error: unknown) => {
  console.log(describeFailure(error).replace(/^/gm, '  '));
  process.exitCode = 1;
});
