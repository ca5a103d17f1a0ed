// Runs every part of the benchmark once on toy models. No time is judged.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { skipWithoutChromium } from '../../browser/chromium.ts';
import { picture } from '../contestants/picture.ts';
import { PRODUCT, tileCode } from '../contestants/tile-code.ts';
import { chromiumHost } from '../hosts/chromium.ts';
import { isBusy, type Host } from '../hosts/host.ts';
import { nodeHost } from '../hosts/node.ts';
import { takeTurns } from '../race.ts';
import { Random } from '../random.ts';
import { runBenchmark } from './benchmark.ts';
import { closely, roughly, type Catalogue, type Decoder, type Encoder } from './catalogue.ts';
import { Library } from './library.ts';

const folder = mkdtempSync(join(tmpdir(), 'weft-benchmark-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function writeCase(name: string, model: Uint8Array): void {
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'model.onnx'), model);
  writeFileSync(join(folder, name, 'flops.txt'), '70\n');
}

const INT64 = 7;
const weights = (name: string, ...shape: [number, number]) =>
  tensor(name, shape, new Random(3).floats(shape[0] * shape[1], 1));

const layer = (...nodes: string[]) =>
  writeModel({
    inputs: { x: tensorType(['batch', 7]) },
    outputs: { y: tensorType(['batch', 5]) },
    initializers: [weights('w', 7, 5), tensor('first', [], { 9: new Uint8Array(8) }, INT64)],
    nodes: nodes.map((text) => node(text)),
  });
writeCase('dense', layer('y = MatMul(x, w)'));
const decoderModel = (kept: string) =>
  writeModel({
    inputs: { ids: tensorType([1, 'count'], INT64), past: tensorType([1, 1, 'past', 4]) },
    outputs: { logits: tensorType([1, 'count', 1001]), present: tensorType([1, 1, 'total', 4]) },
    initializers: [
      weights('table', 22_000, 4),
      weights('head', 4, 1001),
      tensor('zero', [1, 1, 1, 4], new Float32Array(4)),
    ],
    nodes: [
      node('row = Gather(table, ids)'),
      node('entry = Add(row, zero)'),
      node(`present = Concat(${kept})`, { axis: 2 }),
      node('whole = Concat(past, entry)', { axis: 2 }),
      node('turned = Transpose(whole)', { perm: [0, 3, 2, 1] }),
      node('mean = GlobalAveragePool(turned)'),
      node('flat = Flatten(mean)'),
      node('state = Add(row, flat)'),
      node('logits = MatMul(state, head)'),
    ],
  });
writeCase('decoder', decoderModel('past, entry'));

const dense: Encoder = {
  name: 'dense',
  title: 'Dense',
  judge: closely,
  dims: (batch) => ({ batch }),
  inputs: (batch) => [{ shape: [batch, 7], values: 'noise' }],
};
const decoder: Decoder = {
  name: 'decoder',
  title: 'Decoder',
  bytesRead: () => 1e6,
  judge: closely,
  inputs: (past) => [
    { shape: [1, 1], values: 'tokens' },
    { shape: [1, 1, past, 4], values: 'cache' },
  ],
};
const TOYS: Catalogue = {
  floatModels: [dense],
  dynamicModels: [dense],
  quantisedModels: [dense],
  decoders: [decoder],
  nativeDecoders: [],
};

const oneCall = { seconds: 0, calls: 1 };
const schedule = { warmUp: oneCall, turn: oneCall, turns: 1 };

async function run(host: Host, pattern: RegExp, library = new Library(folder, folder)) {
  onTestFinished(host.close);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const setting = {
    library,
    hosts: [host],
    node: host,
    threads: [2],
    schedule,
    rounds: 1,
    chart: join(folder, 'chart.svg'),
  };
  const failed = await runBenchmark(TOYS, pattern, setting);
  return { failed, output: log.mock.calls.join('\n') };
}

test('every Wasm part gives a verdict in Node', async () => {
  const { failed, output } = await run(nodeHost(folder, []), /^(?!native)/);
  expect(failed, output).toEqual([]);
  expect(output.match(/: (met|MISSED) \|.*\|$/gm)).toHaveLength(10);
  expect(output).toMatch(/Attention's memory.*: met/);
  expect(output).toMatch(/gzipped.*: met.*: met/);
  expect(readFileSync(join(folder, 'chart.svg'), 'utf8')).toMatch(
    /^<svg .*>Dense<.*>Geometric mean<\/text><\/g>\n<\/svg>/s,
  );
});

const hasCompiler = () => spawnSync('cc', ['--version']).status === 0;

test('every native part gives a verdict, and the chart keeps its other panels', async (context) => {
  context.skip(!hasCompiler() && process.env.CI !== 'true', 'there is no C compiler named cc on the PATH');
  const wasm = { models: ['Earlier'], series: [{ name: 'Node', values: [7.7] }] };
  writeFileSync(join(folder, 'chart.json'), JSON.stringify({ wasm }));
  const library = new Library(folder, folder);
  // onnxruntime stands in for IREE, which needs Python.
  const location = join(folder, 'dense', 'model.onnx');
  vi.spyOn(library, 'iree').mockReturnValue({ engine: 'native-peer', location, threads: 2 });
  const { failed, output } = await run(nodeHost(folder, []), /native/, library);
  expect(failed, output).toEqual([]);
  expect(output.match(/: (met|MISSED) \|.*\|$/gm)).toHaveLength(7);
  expect(output).toMatch(/^\| Decoder \| 2 \| 1000 \|.* \d+% \|$/m);
  expect(readFileSync(join(folder, 'chart.svg'), 'utf8')).toMatch(/>7\.7<.*>Earlier<.*node's<.*>Dense<.*IREE's</s);
});

test('no turn begins while another contestant spins', async (context) => {
  context.skip(process.platform !== 'linux', 'only Linux says which threads are running');
  const script = 'console.log(); for (const end = Date.now() + 400; Date.now() < end; ); process.stdin.resume()';
  const spinner = spawn(process.execPath, ['-e', script]);
  onTestFinished(() => void spinner.kill());
  await once(spinner.stdout, 'data');
  const contestant = { processId: spinner.pid, time: async () => Number(isBusy(spinner.pid)) };
  expect(await contestant.time()).toBe(1);
  expect(await takeTurns([contestant], schedule)).toEqual([[0]]);
});

test('both engines run on two threads in Chromium', async (context) => {
  skipWithoutChromium(context);
  const { failed, output } = await run(await chromiumHost([]), /start/);
  expect(failed, output).toEqual([]);
  expect(output).toMatch(/^\| Dense \| Chromium \d+ \| 2 \| \d+ \| \d+ \|/m);
});

const freshLibrary = () => new Library(folder, mkdtempSync(join(folder, 'modules-')));

test('a wrong result is not timed', async () => {
  const library = freshLibrary();
  await library.compile('dense-1', () => layer('z = MatMul(x, w)', 'y = Neg(z)'));
  const { failed, output } = await run(nodeHost(folder, []), /^quantised/, library);
  expect(failed).toEqual(['quantised']);
  expect(output).toMatch(/--- \|\n\nFAILED: the results disagree/);
});

test('a decoder whose first result alone is right gets no verdict', async () => {
  const library = freshLibrary();
  await library.compile('decoder', () => decoderModel('entry'));
  expect((await run(nodeHost(folder, []), /^decoding/, library)).output).toContain('FAILED: the results disagree');
});

test('a batch whose first row alone is right gets no verdict', async () => {
  const library = freshLibrary();
  await library.compile('dense-10', () => layer('z = MatMul(x, w)', 'y = CumSum(z, first)'));
  expect((await run(nodeHost(folder, []), /batch/, library)).output).toContain('FAILED: the results disagree');
});

test('a quantised result must have the right scale and shape', () => {
  const vector = (...data: number[]) => ({ type: 'f32', shape: [data.length], data: Float32Array.from(data) }) as const;
  expect(roughly(vector(3.1, 4), vector(3, 4))).toBeUndefined();
  for (const wrong of [vector(6, 8), vector(3, NaN), vector(3, 4, 0)])
    expect(roughly(wrong, vector(3, 4))).toBeDefined();
});

test('a browser that does not start is reported, with the way to do without', async () => {
  vi.stubEnv('CHROMIUM', join(folder, 'absent'));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(chromiumHost([])).rejects.toThrow(/cannot start a browser: .*absent.*\n.*--host node/);
});

test("a start is judged against the better of the peer's settings", async () => {
  const host = nodeHost(folder, []);
  const start: Host['start'] = async (engine) => {
    const contestant = await host.start(engine);
    let megabytes = 0;
    const load: typeof contestant.load = (job) => {
      megabytes = job.lean ? 222 : 333;
      return contestant.load(job);
    };
    return { ...contestant, load, peakMegabytes: async () => megabytes };
  };
  expect((await run({ ...host, start }, /start/)).output).toContain('| 333 | 222 | 1.50× |');
});

test('a case folder without its model is named', () => {
  mkdirSync(join(folder, 'empty'));
  expect(() => freshLibrary().exportMissing([{ ...dense, name: 'empty' }])).toThrow('empty has no model.onnx');
});

test('in a picture, unlike noise, neighbouring pixels are alike', () => {
  const pixels = picture([2, 3, 61, 67], new Random(1));
  const energy = (valueAt: (at: number) => number) => pixels.reduce((sum, _, at) => sum + valueAt(at) ** 2, 0);
  const steps = energy((at) => (at % 67 === 0 ? 0 : pixels[at] - pixels[at - 1]));
  expect(steps).toBeLessThan(0.2 * energy((at) => pixels[at]));
  expect(pixels).not.toContain(0);
});

test('the bare loop does all its arithmetic', () => {
  const [rows, vectors, { depth }] = [3, 2, PRODUCT];
  const memory = new WebAssembly.Memory({ initial: 1 });
  const floats = new Float32Array(memory.buffer);
  const [left, right, result] = [16, 16 + rows * depth, 16 + (rows + 4 * vectors) * depth];
  for (let at = left; at < result; at++) floats[at] = at % 5;
  const module = new WebAssembly.Module(tileCode({ rows, vectors, fused: false }));
  const { tile } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  (tile as (...addresses: number[]) => void)(4 * left, 4 * right, 4 * result, 4 * right);

  const columns = 4 * vectors;
  const expected = Array.from({ length: rows * columns }, (_, at) => {
    let sum = 0;
    for (let step = 0; step < depth; step++) {
      sum += floats[left + step * rows + Math.floor(at / columns)] * floats[right + step * columns + (at % columns)];
    }
    return sum;
  });
  expect([...floats.subarray(result, result + rows * columns)]).toEqual(expected);
});
