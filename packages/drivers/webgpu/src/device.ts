// A model's place on a GPU. A command table and the read that follows it are one submit.

import { messageOf, WeftError } from '@weft/module-format';
import type { ByteRange, Device } from '@weft/runtime';
import { describeAdapter } from './adapter-info.ts';
import { Buffers, type Piece } from './buffers.ts';
import { Clock, millisecondsBetween } from './clock.ts';
import { Faults } from './faults.ts';
import { COPY_SOURCE, COPY_TARGET } from './flags.ts';
import { Pipelines, type Kernel, type NamedKernel } from './pipelines.ts';
import { ReadBack, type Wanted } from './read-back.ts';
import { Recorder, type Recording } from './recorder.ts';
import { roundUp } from './size-classes.ts';

const REFUSED = 'the GPU refused a command';

export class WebGpuDevice implements Device {
  readonly threads = 1;
  readonly inline = false;
  readonly firstAddress = 0;
  readonly description: string;
  readonly notes: readonly string[];
  readonly addressSpace: Buffers;
  readonly timeReplay: Device['timeReplay'];

  readonly #gpu: GPUDevice;
  readonly #ownsGpu: boolean;
  readonly #faults: Faults;
  readonly #pipelines: Pipelines;
  readonly #kernels: readonly Kernel[];
  readonly #recorder: Recorder;
  readonly #readBack: ReadBack;
  #clock: Clock | undefined;
  /** The recording that has been replayed, but not yet submitted. */
  #waiting: Recording | undefined;

  constructor(gpu: GPUDevice, kernels: readonly NamedKernel[], features: ReadonlySet<string>, ownsGpu: boolean) {
    this.#gpu = gpu;
    this.#ownsGpu = ownsGpu;
    this.#faults = new Faults(gpu);
    this.addressSpace = new Buffers(gpu, this.#faults);
    this.#pipelines = new Pipelines(gpu, features, this.addressSpace.partBytes, this.#faults);
    this.#kernels = kernels.map((kernel) => this.#pipelines.choose(kernel));
    this.#recorder = new Recorder(gpu, this.#kernels, this.#pipelines, this.addressSpace);
    this.#readBack = new ReadBack(gpu, this.addressSpace.partBytes, this.#faults);
    this.timeReplay = features.has('timestamp-query') ? (table) => this.#time(table) : undefined;
    const { description, isSoftware } = describeAdapter(gpu.adapterInfo);
    this.description = description;
    this.notes = isSoftware ? ['the WebGPU adapter runs in software, so Wasm would be faster'] : [];
  }

  prepare(): Promise<void> {
    return this.#pipelines.prepare(this.#kernels);
  }

  reserve(): void {}

  /** WebGPU writes whole words. Only a write that ends its tensor can end inside one, so the rest of that is padding. */
  write(address: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (address % 4 !== 0) throw new WeftError("a source's pieces must be multiples of 64 bytes, but for the last");
    void this.#submit([]);
    const whole = bytes.length - (bytes.length % 4);
    this.#faults.guard(`the GPU could not take ${bytes.length} bytes`, () => {
      this.#writeWords(address, bytes.subarray(0, whole));
      if (whole < bytes.length)
        this.#writeWords(address + whole, Uint8Array.of(...bytes.subarray(whole), 0, 0, 0).subarray(0, 4));
    });
  }

  copyIn(range: ByteRange, buffer: object): void {
    const source = usable(buffer, range, COPY_SOURCE, 'COPY_SRC');
    void this.#submit([]);
    this.#faults.guard('the GPU refused to copy from the GPUBuffer', () =>
      this.#copy(range, (encoder, { buffer, offset, size }, at) =>
        encoder.copyBufferToBuffer(source, at, buffer, offset, size),
      ),
    );
  }

  /** No read follows it, so what WebGPU finds wrong goes to the caller's own error scope, and fails no later call. */
  copyOut(range: ByteRange, buffer: object): void {
    const target = usable(buffer, range, COPY_TARGET, 'COPY_DST');
    this.#copy(range, (encoder, { buffer, offset, size }, at) =>
      encoder.copyBufferToBuffer(buffer, offset, target, at, size),
    );
  }

  replay(table: Uint32Array): void {
    void this.#submit([]);
    this.#waiting = this.#recorder.recall(table) ?? this.#faults.guard(REFUSED, () => this.#recorder.record(table));
  }

  read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    const wanted = (range: ByteRange): Wanted => ({
      pieces: this.addressSpace.piecesOf(range),
      skipped: range.address % 4,
      size: range.size,
    });
    const finished = () => this.#gpu.queue.onSubmittedWorkDone().then(() => ranges.map(() => new Uint8Array()));
    return this.#finish(() => this.#submit(ranges.map(wanted)) ?? finished());
  }

  dispose(): void {
    this.#dropAids();
    // A pipeline can't be destroyed, only collected, and a disposed model may be referred to for long.
    for (const { pipelines } of this.#kernels) pipelines.clear();
    this.addressSpace.dispose();
    if (this.#ownsGpu) this.#gpu.destroy();
  }

  #copy(range: ByteRange, encode: (encoder: GPUCommandEncoder, piece: Piece, at: number) => void): void {
    const encoder = this.#gpu.createCommandEncoder();
    let done = 0;
    for (const piece of this.addressSpace.piecesOf(range)) {
      encode(encoder, piece, done);
      done += piece.size;
    }
    this.#gpu.queue.submit([encoder.finish()]);
  }

  async #time(table: Uint32Array): Promise<number> {
    const [stamps] = await this.#finish(async () => {
      this.replay(table);
      const clock = (this.#clock ??= this.#faults.guard(REFUSED, () => new Clock(this.#gpu)));
      return this.#submit([{ pieces: [clock.stamps], skipped: 0, size: clock.stamps.size }], clock) ?? [];
    });
    return millisecondsBetween(stamps);
  }

  async #finish(submit: () => Promise<Uint8Array[]>): Promise<Uint8Array[]> {
    const failure = (cause: unknown) => new WeftError(`cannot read from the GPU: ${messageOf(cause)}`, { cause });
    try {
      return await this.#faults.after(submit(), failure);
    } catch (error) {
      this.#dropAids();
      this.addressSpace.shrink();
      throw error;
    }
  }

  /** Drops all that holds no tensor, and is made again when it is needed. */
  #dropAids(): void {
    this.#recorder.reset();
    this.#readBack.dropIdle();
    this.#clock?.dispose();
    this.#clock = this.#waiting = undefined;
  }

  #writeWords(address: number, bytes: Uint8Array): void {
    let done = 0;
    for (const { buffer, offset, size } of this.addressSpace.piecesOf({ address, size: bytes.length })) {
      this.#gpu.queue.writeBuffer(buffer, offset, inPlainMemory(bytes.subarray(done, done + size)));
      done += size;
    }
  }

  /** Submits what is waiting, if anything is, with copies of what is wanted. Gives those, if they have any bytes. */
  #submit(wanted: readonly Wanted[], clock?: Clock): Promise<Uint8Array[]> | undefined {
    const [{ queue }, recording] = [this.#gpu, this.#waiting];
    const readsBack = wanted.some(({ size }) => size > 0);
    this.#waiting = undefined;
    if (!recording && !readsBack) return undefined;
    return this.#faults.guard(REFUSED, () => {
      const encoder = this.#gpu.createCommandEncoder();
      if (recording) this.#recorder.encode(encoder, recording, clock?.querySet);
      clock?.resolve(encoder);
      const deliver = readsBack ? this.#readBack.encode(encoder, wanted) : undefined;
      queue.submit([encoder.finish()]);
      return deliver?.();
    });
  }
}

/** What WebGPU would find only later, and blame on another call. It copies whole words. */
function usable(buffer: Partial<GPUBuffer>, range: ByteRange, usage: number, usageName: string): GPUBuffer {
  const needed = roundUp(range.size, 4);
  if (buffer.usage === undefined || buffer.size === undefined) throw new WeftError('expected a GPUBuffer');
  if (!(buffer.usage & usage)) throw new WeftError(`the GPUBuffer needs the usage ${usageName}`);
  if (buffer.size < needed) throw new WeftError(`the GPUBuffer has ${buffer.size} bytes, but needs ${needed}`);
  if (buffer.mapState !== 'unmapped') throw new WeftError('the GPUBuffer is mapped; unmap it first');
  return buffer as GPUBuffer;
}

/** Dawn in Node crashes on shared memory, and browsers refuse memory that can be resized, so those are copied. */
function inPlainMemory(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const { buffer } = bytes;
  const isPlain = buffer instanceof ArrayBuffer && !('resizable' in buffer && buffer.resizable);
  return isPlain ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
}
