// What onnxruntime's two packages have in common as contestants: their API, and their best settings.
import { tensorFromBytes } from '@weft/module-format';
import type { Tensor } from '@weft/runtime';
import type * as Onnxruntime from 'onnxruntime-web';
import type { Session } from './contestant.ts';
import type { Job } from './protocol.ts';

export type PeerTensor = Onnxruntime.Tensor;

type Peer = Pick<typeof Onnxruntime, 'InferenceSession' | 'Tensor'>;

const TYPES = [
  ['f32', 'float32'],
  ['f16', 'float16'],
  ['i64', 'int64'],
  ['i32', 'int32'],
  ['i8', 'int8'],
  ['ui8', 'uint8'],
  ['i1', 'bool'],
] as const;

export type PeerType = (typeof TYPES)[number][1];

export function peerTypeOf({ type }: Tensor): PeerType {
  const found = TYPES.find(([ours]) => ours === type);
  if (!found) throw new Error(`the benchmark passes no ${type} to onnxruntime`);
  return found[1];
}

export function fromPeer({ type, dims, data }: Pick<PeerTensor, 'type' | 'dims' | 'data'>): Tensor {
  const found = TYPES.find(([, theirs]) => theirs === type);
  if (!found || Array.isArray(data)) throw new Error(`the benchmark takes no ${type} from onnxruntime`);
  return tensorFromBytes(found[0], dims, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

export function createSession(
  peer: Peer,
  { location, dims, lean }: Job,
  options: Onnxruntime.InferenceSession.SessionOptions,
): Promise<Onnxruntime.InferenceSession> {
  return peer.InferenceSession.create(location, {
    graphOptimizationLevel: lean ? 'disabled' : 'all',
    enableCpuMemArena: !lean,
    enableMemPattern: !lean,
    ...(dims && { freeDimensionOverrides: dims }),
    logSeverityLevel: 3,
    ...options,
  });
}

export async function peerSession(
  peer: Peer,
  job: Job,
  options: Onnxruntime.InferenceSession.SessionOptions,
): Promise<Session<PeerTensor>> {
  const session = await createSession(peer, job, options);
  const toPeer = (tensor: Tensor | PeerTensor): PeerTensor =>
    'dims' in tensor ? tensor : new peer.Tensor(peerTypeOf(tensor), tensor.data, tensor.shape);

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
      for (const old of past) if ('location' in old && old.location === 'gpu-buffer') old.dispose();
      return { logits: fromPeer(logits), cache };
    },
  };
}
