// One process's part in the comparison: runs one workload on one engine, timing whole calls from input to result.
import { serve } from './fresh-process.ts';
import { median } from './median.ts';
import { instantiate, type Workload, workloads } from './workloads.ts';

export interface CallRequest {
  readonly engine: keyof typeof engines;
  readonly workload: string;
  readonly threads: number;
  /** How long to time for. With 0, only the result is computed. */
  readonly seconds: number;
}

export interface CallAnswer {
  readonly result: Float32Array;
  readonly medianMs: number;
}

type Call = () => Promise<unknown>;

/** Long enough for V8 to have optimised either engine's code. */
const WARM_UP_SECONDS = 1;
const FEWEST_CALLS = 5;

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

serve(async ({ engine, workload: name, threads, seconds }: CallRequest): Promise<CallAnswer> => {
  const workload = workloads.find((each) => each.name === name);
  if (!workload) throw new Error(`there is no workload called ${name}`);
  const call = await engines[engine](workload, threads);
  const result = await call();
  if (!(result instanceof Float32Array)) throw new Error(`${engine} gave no f32 result`);
  if (seconds === 0) return { result, medianMs: NaN };
  await timeCalls(call, WARM_UP_SECONDS);
  return { result, medianMs: median(await timeCalls(call, seconds)) };
});
