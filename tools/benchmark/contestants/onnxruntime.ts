// What onnxruntime's two packages have in common as contestants: their API, and their best settings.
import type { Tensor } from '@weft/runtime';
import type * as Onnxruntime from 'onnxruntime-web';
import type { Session } from './contestant.ts';
import type { Job } from './protocol.ts';

export type PeerTensor = Onnxruntime.Tensor;

function fromPeer({ data, dims }: PeerTensor): Tensor {
  if (!(data instanceof Float32Array)) throw new Error('onnxruntime gave no f32 result');
  return { type: 'f32', shape: dims, data };
}

export async function peerSession(
  peer: Pick<typeof Onnxruntime, 'InferenceSession' | 'Tensor'>,
  { location, dims, lean }: Job,
  options: Onnxruntime.InferenceSession.SessionOptions,
): Promise<Session<PeerTensor>> {
  const session = await peer.InferenceSession.create(location, {
    graphOptimizationLevel: lean ? 'disabled' : 'all',
    enableCpuMemArena: !lean,
    enableMemPattern: !lean,
    ...(dims && { freeDimensionOverrides: dims }),
    logSeverityLevel: 3,
    ...options,
  });
  const toPeer = (tensor: Tensor | PeerTensor): PeerTensor =>
    'dims' in tensor ? tensor : new peer.Tensor(tensor.data as Float32Array | BigInt64Array, tensor.shape);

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
}
