// onnxruntime-web's WebGPU provider as a contestant.
import { tensorBytes, type Tensor } from '@weft/module-format';
import type * as Onnxruntime from 'onnxruntime-web';
import { compete, type Session } from './contestant.ts';
import { createSession, fromPeer, peerSession, peerTypeOf, type PeerTensor } from './onnxruntime.ts';
import type { Job } from './protocol.ts';

type Peer = typeof Onnxruntime;
type Options = Onnxruntime.InferenceSession.SessionOptions;

const buildOf = (jspi = false): string =>
  new URL(`peer/ort.${jspi ? 'jspi' : 'webgpu'}.bundle.min.mjs`, location.href).href;

/** Storage, and the source and the target of copies. */
const USAGE = 0x80 | 0x4 | 0x8;

/** Its buffers are bound whole vectors at a time. */
const padded = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/** A captured graph keeps its buffers, so each call writes the arguments into the same ones. */
async function capturingSession(peer: Peer, job: Job, options: Options): Promise<Session<PeerTensor>> {
  const capturing = { ...options, enableGraphCapture: true, preferredOutputLocation: 'gpu-buffer' as const };
  const session = await createSession(peer, job, capturing);
  const device: GPUDevice = await peer.env.webgpu.device;
  const feeds: Record<string, PeerTensor> = {};
  const place = (input: Tensor): PeerTensor => {
    const buffer = device.createBuffer({ size: padded(input.data.byteLength), usage: USAGE });
    const dataType = peerTypeOf(input) as Onnxruntime.Tensor.GpuBufferDataTypes;
    return peer.Tensor.fromGpuBuffer(buffer, { dataType, dims: input.shape });
  };
  return {
    async run(inputs) {
      session.inputNames.forEach((name, at) => {
        const bytes = tensorBytes(inputs[at]) as Uint8Array<ArrayBuffer>;
        const words = bytes.length % 4 === 0 ? bytes : new Uint8Array(padded(bytes.length));
        if (words !== bytes) words.set(bytes);
        device.queue.writeBuffer((feeds[name] ??= place(inputs[at])).gpuBuffer, 0, words);
      });
      const results = await session.run(feeds);
      const tensors = session.outputNames.map((name) => results[name]);
      const contents = await Promise.all(tensors.map((tensor) => tensor.getData()));
      return fromPeer({ type: tensors[0].type, dims: tensors[0].dims, data: contents[0] });
    },
  };
}

compete(async (job) => {
  const { graphCapture, channelsFirst, jspi } = job.gpuSettings ?? {};
  const peer: Peer = await import(buildOf(jspi));
  peer.env.webgpu.powerPreference = 'high-performance';
  const provider = {
    name: 'webgpu',
    preferredLayout: channelsFirst ? 'NCHW' : 'NHWC',
    validationMode: 'wgpuOnly',
  } as const;
  const options = { executionProviders: [provider] };
  if (graphCapture) return capturingSession(peer, job, options);
  const kept = job.cacheNames?.map((name) => [name, 'gpu-buffer'] as const);
  return peerSession(peer, job, { ...options, ...(kept && { preferredOutputLocation: Object.fromEntries(kept) }) });
});
