// One process's part in the comparison: runs one workload on one engine, timing whole calls from input to result.
// Its arguments are the engine, the workload's name and the thread count.
import { serve } from './fresh-process.ts';
import { median } from './median.ts';
import { instantiate, type Workload, workloads } from './workloads.ts';

export type Engine = keyof typeof engines;

export interface CallRequest {
  /** How long to time calls for. */
  readonly seconds: number;
  readonly wantsResult?: boolean;
}

export interface CallAnswer {
  readonly medianMs: number;
  readonly result?: Float32Array;
}

type Call = () => Promise<unknown>;

const FEWEST_CALLS = 3;

const engines = {
  async weft(workload: Workload, threads: number): Promise<Call> {
    const { compile } = await import('@weft/api');
    const { input, stablehlo } = instantiate(workload);
    const model = await compile(stablehlo, { threads });
    return async () => (await model.run(input))[0].data;
  },

  async peer(workload: Workload, threads: number): Promise<Call> {
    const { env, InferenceSession, Tensor } = await import('onnxruntime-web');
    const { input, onnx } = instantiate(workload);
    env.wasm.numThreads = threads;
    const session = await InferenceSession.create(onnx, {
      executionProviders: ['wasm'],
      graphOptimizationLevel: 'all',
      enableCpuMemArena: true,
      enableMemPattern: true,
    });
    // It falls back to one thread by rewriting this setting.
    if (env.wasm.numThreads !== threads) throw new Error(`onnxruntime-web will not run on ${threads} threads`);
    const x = new Tensor('float32', input, workload.inputShape);
    return async () => (await session.run({ x })).y.data;
  },
};

async function timeCalls(call: Call, seconds: number): Promise<number[]> {
  const times: number[] = [];
  const end = performance.now() + seconds * 1000;
  for (let start = performance.now(); start < end || times.length < FEWEST_CALLS; start = performance.now()) {
    await call();
    times.push(performance.now() - start);
  }
  return times;
}

function prepare([engine, name, threads]: readonly string[]): Promise<Call> {
  const workload = workloads.find((each) => each.name === name);
  if (!workload) throw new Error(`there is no workload called ${name}`);
  return engines[engine as Engine](workload, Number(threads));
}

let prepared: Call | undefined;

serve(async ({ seconds, wantsResult }: CallRequest): Promise<CallAnswer> => {
  const call = (prepared ??= await prepare(process.argv.slice(2)));
  // This call also wakes the threads and refills the caches, which the other engine's turn left cold.
  const result = await call();
  if (!(result instanceof Float32Array)) throw new Error(`${process.argv[2]} gave no f32 result`);
  return { medianMs: median(await timeCalls(call, seconds)), ...(wantsResult && { result }) };
});
