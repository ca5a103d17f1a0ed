// Runs a model on onnxruntime, as it is written.
import { createRequire } from 'node:module';
import { messageOf, tensorFromBytes, type ElementType, type Tensor } from '@weft/module-format';
import type * as Onnxruntime from 'onnxruntime-node';
import { PeerRefusal } from '../language.ts';

// prettier-ignore
const TYPES: readonly (readonly [ours: ElementType, theirs: Onnxruntime.Tensor.Type])[] = [
  ['i1', 'bool'], ['i8', 'int8'], ['i16', 'int16'], ['i32', 'int32'], ['i64', 'int64'], ['ui8', 'uint8'], ['ui16', 'uint16'],
  ['ui32', 'uint32'], ['ui64', 'uint64'], ['f16', 'float16'], ['f32', 'float32'], ['f64', 'float64'],
];

function refuse(error: unknown): never {
  throw new PeerRefusal(messageOf(error).replace(/Non-zero status code returned while running|\S*\/\S+ .*?\) /g, ''));
}

function fromPeer({ type, dims, data }: Onnxruntime.Tensor): Tensor {
  const [ours] = TYPES.find(([, theirs]) => theirs === type) ?? refuse(`it gives a tensor of ${type}`);
  if (Array.isArray(data)) return refuse('it gives strings');
  return tensorFromBytes(ours, dims, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

export async function runOnOnnxruntime(model: Uint8Array, calls: readonly (readonly Tensor[])[]): Promise<Tensor[][]> {
  const peer = createRequire(import.meta.url)('onnxruntime-node') as typeof Onnxruntime;
  const toPeer = ({ type, data, shape }: Tensor): Onnxruntime.Tensor => {
    const [, theirs] = TYPES.find(([ours]) => ours === type) ?? refuse(`it takes no tensor of ${type}`);
    return new peer.Tensor(theirs, data, shape);
  };
  const session = await peer.InferenceSession.create(model, {
    graphOptimizationLevel: 'disabled',
    intraOpNumThreads: 1,
    enableMemPattern: false,
    logSeverityLevel: 4,
  }).catch(refuse);
  try {
    const results = [];
    for (const inputs of calls) {
      const feeds = Object.fromEntries(session.inputNames.map((name, at) => [name, toPeer(inputs[at])]));
      const outputs = await session.run(feeds, { logSeverityLevel: 4 }).catch(refuse);
      results.push(session.outputNames.map((name) => fromPeer(outputs[name])));
    }
    return results;
  } finally {
    await session.release();
  }
}
