// onnxruntime-web as a contestant.
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { compete } from './contestant.ts';
import { peerSession } from './onnxruntime.ts';

compete(async (job) => {
  env.wasm.numThreads = job.threads;
  const session = await peerSession({ InferenceSession, Tensor }, job, { executionProviders: ['wasm'] });
  // It falls back to one thread by rewriting this setting.
  if (env.wasm.numThreads !== job.threads) throw new Error(`onnxruntime-web will not run on ${job.threads} threads`);
  return session;
});
