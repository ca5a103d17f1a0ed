// A model's place on a GPU. A command table and the read that follows it are one submit.

import { messageOf, WeftError } from '@weft/module-format';
import type { ByteRange, Device } from '@weft/runtime';
import { Buffers } from './buffers.ts';
import { Faults } from './faults.ts';
import { Pipelines, type Kernel, type NamedKernel } from './pipelines.ts';
import { ReadBack } from './read-back.ts';
import { Recorder, type Recording } from './recorder.ts';

const REFUSED = 'the GPU refused a command';

export class WebGpuDevice implements Device {
  readonly threads = 1;
  readonly inline = false;
  readonly firstAddress = 0;
  readonly notes: readonly string[];
  readonly addressSpace: Buffers;

  readonly #gpu: GPUDevice;
  readonly #ownsGpu: boolean;
  readonly #faults: Faults;
  readonly #pipelines: Pipelines;
  readonly #kernels: readonly Kernel[];
  readonly #recorder: Recorder;
  readonly #readBack: ReadBack;
  #recordings = new WeakMap<Uint32Array, Recording>();
  /** The recording whose uniforms the pages hold. */
  #loaded: Recording | undefined;
  /** The recording that has been replayed, but not yet submitted. */
  #waiting: Recording | undefined;
  /** The word in which the last write ended, if it did not fill that. */
  #partial: { readonly address: number; readonly word: Uint8Array } | undefined;

  constructor(gpu: GPUDevice, kernels: readonly NamedKernel[], features: ReadonlySet<string>, ownsGpu: boolean) {
    this.#gpu = gpu;
    this.#ownsGpu = ownsGpu;
    this.#faults = new Faults(gpu);
    this.addressSpace = new Buffers(gpu, this.#faults);
    this.#pipelines = new Pipelines(gpu, features, this.addressSpace.partBytes, this.#faults);
    this.#kernels = kernels.map((kernel) => this.#pipelines.choose(kernel));
    this.#recorder = new Recorder(gpu, this.#kernels, this.#pipelines, this.addressSpace);
    this.#readBack = new ReadBack(gpu, this.addressSpace, this.#faults);
    this.notes = gpu.adapterInfo?.isFallbackAdapter
      ? ['the WebGPU adapter runs in software, so Wasm would be faster']
      : [];
  }

  prepare(): Promise<void> {
    return this.#pipelines.prepare(this.#kernels);
  }

  reserve(): void {}

  /** WebGPU writes whole words. A write that starts inside one must go on from the last, and any may spoil the rest of its last. */
  write(address: number, bytes: Uint8Array): void {
    if (this.#waiting) this.#submit([]);
    const [start, partial] = [address % 4, this.#partial];
    if (start > 0 && bytes.length > 0 && partial?.address !== address - start)
      throw new Error('a write to the GPU starts inside a word');
    const head = start > 0 ? Math.min(4 - start, bytes.length) : 0;
    if (partial && head > 0) {
      partial.word.set(bytes.subarray(0, head), start);
      this.#writeWords(partial.address, partial.word);
    }
    const end = bytes.length - ((bytes.length - head) % 4);
    this.#writeWords(address + head, bytes.subarray(head, end));
    if (end === bytes.length) return;
    this.#partial = { address: address + end, word: new Uint8Array(4) };
    this.#partial.word.set(bytes.subarray(end));
    this.#writeWords(address + end, this.#partial.word);
  }

  replay(table: Uint32Array): void {
    if (this.#waiting) this.#submit([]);
    let recording = this.#recordings.get(table);
    if (recording?.generation === this.addressSpace.generation) {
      for (const held of recording.used) this.addressSpace.use(held);
    } else {
      recording = this.#faults.guard(REFUSED, ['validation', 'out-of-memory'], () => this.#recorder.record(table));
      this.#recordings.set(table, recording);
    }
    this.#waiting = recording;
  }

  async read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    const results = this.#submit(ranges);
    try {
      const failure = (cause: unknown) => new WeftError(`cannot read from the GPU: ${messageOf(cause)}`, { cause });
      return await this.#faults.after(results(), failure);
    } catch (error) {
      this.#recorder.reset();
      [this.#recordings, this.#loaded] = [new WeakMap(), undefined];
      throw error;
    }
  }

  dispose(): void {
    this.#recorder.reset();
    this.#readBack.dispose();
    this.addressSpace.dispose();
    if (this.#ownsGpu) this.#gpu.destroy();
  }

  #writeWords(address: number, bytes: Uint8Array): void {
    let done = 0;
    for (const { buffer, offset, size } of this.addressSpace.piecesOf({ address, size: bytes.length })) {
      this.#gpu.queue.writeBuffer(buffer, offset, bytes as Uint8Array<ArrayBuffer>, done, size);
      done += size;
    }
  }

  /** Submits what is waiting, with copies of the ranges. Gives a function that waits for it all. */
  #submit(ranges: readonly ByteRange[]): () => Promise<Uint8Array[]> {
    const [{ queue }, recording] = [this.#gpu, this.#waiting];
    const finished = () => queue.onSubmittedWorkDone().then(() => ranges.map(() => new Uint8Array()));
    const readsBack = ranges.some(({ size }) => size > 0);
    this.#waiting = undefined;
    if (!recording && !readsBack) return finished;
    return this.#faults.guard(REFUSED, ['validation', 'out-of-memory'], () => {
      const encoder = this.#gpu.createCommandEncoder();
      if (recording) this.#encode(encoder, recording);
      const results = readsBack ? this.#readBack.encode(encoder, ranges) : finished;
      queue.submit([encoder.finish()]);
      return results;
    });
  }

  #encode(encoder: GPUCommandEncoder, recording: Recording): void {
    if (this.#loaded !== recording) {
      recording.uniforms.forEach((words, page) =>
        this.#gpu.queue.writeBuffer(this.#recorder.pages[page], 0, new Int32Array(words)),
      );
      this.#loaded = recording;
    }
    let pass: GPUComputePassEncoder | undefined;
    for (const step of recording.steps) {
      if ('from' in step) {
        pass?.end();
        pass = undefined;
        encoder.copyBufferToBuffer(step.from.buffer, step.from.offset, step.to.buffer, step.to.offset, step.to.size);
      } else {
        pass ??= encoder.beginComputePass();
        pass.setPipeline(step.pipeline);
        pass.setBindGroup(0, step.bindGroup, step.offsets);
        pass.dispatchWorkgroups(...step.grid);
      }
    }
    pass?.end();
  }
}
