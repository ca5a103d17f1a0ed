// Turns a command table into steps that only have to be encoded: pipelines, bind groups and the uniforms' contents.

import { readCommands, type CopyCommand, type DispatchCommand } from '@weft/runtime';
import { launchWords } from '@weft/wgsl-format';
import { arrange } from './arrangement.ts';
import { BindGroups } from './bind-groups.ts';
import type { Buffers, Held, Piece } from './buffers.ts';
import { COPY_KERNEL, COPY_THREADS } from './copy-kernel.ts';
import type { Kernel, Pipelines } from './pipelines.ts';
import { Uniforms, type PageContents } from './uniforms.ts';

interface LaunchStep {
  readonly pipeline: GPUComputePipeline;
  readonly bindGroup: GPUBindGroup;
  /** Of its uniform, in the bind group's page. */
  readonly offsets: [number];
  readonly columns: number;
  readonly rows: number;
}

interface CopyStep {
  readonly from: Piece;
  readonly to: Piece;
}

interface Draft {
  readonly steps: (LaunchStep | CopyStep)[];
  readonly used: Set<Held>;
}

export interface Recording extends Draft {
  readonly uniforms: PageContents;
  /** That of the buffers which it refers to. */
  readonly generation: number;
}

type Launch = Pick<DispatchCommand, 'items' | 'bindings' | 'scalars'>;

export class Recorder {
  readonly #bindGroups: BindGroups;
  readonly #uniforms: Uniforms;
  readonly #copyKernel: Kernel;
  readonly #limits: Record<'bindings' | 'groups', number>;
  #recordings = new WeakMap<Uint32Array, Recording>();

  constructor(
    gpu: GPUDevice,
    private readonly kernels: readonly Kernel[],
    private readonly pipelines: Pipelines,
    private readonly buffers: Buffers,
  ) {
    this.#bindGroups = new BindGroups(gpu);
    this.#uniforms = new Uniforms(gpu);
    this.#copyKernel = pipelines.choose(COPY_KERNEL);
    this.#limits = {
      bindings: gpu.limits.maxStorageBuffersPerShaderStage,
      groups: gpu.limits.maxComputeWorkgroupsPerDimension,
    };
  }

  /** The table's earlier recording, if that is still good. */
  recall(table: Uint32Array): Recording | undefined {
    const recording = this.#recordings.get(table);
    if (recording?.generation !== this.buffers.generation) return undefined;
    for (const held of recording.used) this.buffers.use(held);
    return recording;
  }

  record(table: Uint32Array): Recording {
    const draft: Draft = { steps: [], used: new Set() };
    this.#uniforms.begin();
    for (const command of readCommands(table)) {
      if (command.kind === 'copy') this.#copy(draft, command);
      else this.#launch(draft, this.kernels[command.kernel], command);
    }
    const recording = { ...draft, uniforms: this.#uniforms.finish(), generation: this.buffers.generation };
    this.#recordings.set(table, recording);
    return recording;
  }

  /** The encoder must be the next to be submitted. With a query set, the times of the start and the end go into that. */
  encode(encoder: GPUCommandEncoder, { steps, uniforms }: Recording, querySet?: GPUQuerySet): void {
    this.#uniforms.load(uniforms);
    const timed = (beginningOfPassWriteIndex?: number): GPUComputePassEncoder =>
      encoder.beginComputePass(
        querySet && { timestampWrites: { querySet, beginningOfPassWriteIndex, endOfPassWriteIndex: 1 } },
      );
    // Only passes can be timed, so one comes before any copy and one after.
    let pass = querySet && timed(0);
    for (const step of steps) {
      if ('from' in step) {
        pass?.end();
        pass = undefined;
        encoder.copyBufferToBuffer(step.from.buffer, step.from.offset, step.to.buffer, step.to.offset, step.to.size);
      } else {
        pass ??= timed();
        pass.setPipeline(step.pipeline);
        pass.setBindGroup(0, step.bindGroup, step.offsets);
        pass.dispatchWorkgroups(step.columns, step.rows);
      }
    }
    (pass ?? (querySet && timed()))?.end();
  }

  /** Drops what it has made, any of which may be invalid after a fault. */
  reset(): void {
    this.#uniforms.dropPages();
    this.#bindGroups.clear();
    this.#recordings = new WeakMap();
  }

  /** The target starts a word and ends its allocation, so the copy may run on to the end of a word. */
  #copy(draft: Draft, { target, source, size }: CopyCommand): void {
    if (source % 4 !== 0) {
      const words = Math.ceil(size / 4);
      const bindings = this.#copyKernel.bindings.map((use) => ({ ...use, size }));
      const launch = { items: Math.ceil(words / COPY_THREADS), bindings: [source, target], scalars: [words] };
      return this.#launch(draft, { ...this.#copyKernel, bindings }, launch);
    }
    for (const address of [source, target]) draft.used.add(this.buffers.at(address));
    for (const from of this.buffers.piecesOf({ address: source, size })) {
      let { offset } = from;
      for (const to of this.buffers.piecesOf({ address: target, size: from.size })) {
        draft.steps.push({ from: { ...from, offset, size: to.size }, to });
        offset += to.size;
      }
      target += from.size;
    }
  }

  #launch(draft: Draft, kernel: Kernel, { items, bindings, scalars }: Launch): void {
    const { layout, bound, used, offsets, before, after } = arrange(
      kernel,
      bindings,
      this.buffers,
      this.#limits.bindings,
    );
    for (const copy of before) this.#copy(draft, copy);
    const { pipeline, signature } = this.pipelines.get(kernel, layout);
    const offset = this.#uniforms.place(launchWords(items, scalars, offsets), signature.uniformBytes);
    const bindGroup = this.#bindGroups.get(signature, this.#uniforms.page, bound);
    const rows = Math.ceil(items / this.#limits.groups);
    draft.steps.push({ pipeline, bindGroup, offsets: [offset], columns: Math.ceil(items / rows), rows });
    for (const copy of after) this.#copy(draft, copy);
    for (const held of used) draft.used.add(held);
  }
}
