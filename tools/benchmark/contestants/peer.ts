// onnxruntime-web as a contestant, at its best settings.
import type { Tensor } from '@weft/runtime';
import { env, InferenceSession, Tensor as PeerTensor } from 'onnxruntime-web';
import { compete } from './contestant.ts';

function toPeer(tensor: Tensor | PeerTensor): PeerTensor {
  if ('dims' in tensor) return tensor;
  const { data, shape } = tensor;
  return new PeerTensor(data as Float32Array | BigInt64Array, shape);
}

function fromPeer({ data, dims }: PeerTensor): Tensor {
  if (!(data instanceof Float32Array)) throw new Error('onnxruntime-web gave no f32 result');
  return { type: 'f32', shape: dims, data };
}

compete<PeerTensor>(async ({ location, threads, dims, lean }) => {
  env.wasm.numThreads = threads;
  const session = await InferenceSession.create(location, {
    executionProviders: ['wasm'],
    graphOptimizationLevel: lean ? 'disabled' : 'all',
    enableCpuMemArena: !lean,
    enableMemPattern: !lean,
    freeDimensionOverrides: dims,
    logSeverityLevel: 3,
  });
  // It falls back to one thread by rewriting this setting.
  if (env.wasm.numThreads !== threads) throw new Error(`onnxruntime-web will not run on ${threads} threads`);

  const run = async (inputs: readonly (Tensor | PeerTensor)[]) => {
    const feeds = Object.fromEntries(session.inputNames.map((name, at) => [name, toPeer(inputs[at])]));
    const results = await session.run(feeds);
    return session.outputNames.map((name) => results[name]);
  };
  return {
    run: async (inputs) => fromPeer((await run(inputs))[0]),
    // On the CPU it has no way to leave results in its memory: `preferredOutputLocation` is for GPUs.
    async decode(inputs, past) {
      const [logits, ...cache] = await run([...inputs, ...past]);
      return { logits: fromPeer(logits), cache };
    },
  };
});
