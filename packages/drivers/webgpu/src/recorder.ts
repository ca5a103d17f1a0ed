// Turns a command table into steps that only have to be encoded: pipelines, bind groups and the uniforms' contents.

import { readCommands, type CopyCommand } from '@weft/runtime';
import { launchWords } from '@weft/wgsl-format';
import { arrange, type Bound } from './arrangement.ts';
import type { Buffers, Held, Piece } from './buffers.ts';
import { COPY_TARGET, UNIFORM } from './flags.ts';
import type { Kernel, NamedKernel, Pipelines, Signature } from './pipelines.ts';

/** Uniforms lie in buffers of this size, which never move, so bind groups outlast recordings. */
const PAGE_BYTES = 1 << 18;

/** A decoder's caches move at each token, so new combinations of buffers may never stop coming. */
const MOST_BIND_GROUPS = 1 << 15;

const COPY_THREADS = 64;

/** Copies from a byte that starts no word, which WebGPU's own command cannot. */
const COPY_KERNEL: NamedKernel = {
  name: 'copy',
  variants: [
    {
      features: [],
      scalarCount: 1,
      bindings: [
        { position: 0, accessors: ['load'] },
        { position: 1, accessors: ['store'] },
      ],
      source: `@compute @workgroup_size(${COPY_THREADS})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let word = i32(id.x + id.y * grid.x * ${COPY_THREADS}u);
  if word < launch.scalar0 { store_1(word, load_0(word)); }
}`,
    },
  ],
};

export interface DispatchStep {
  readonly pipeline: GPUComputePipeline;
  readonly bindGroup: GPUBindGroup;
  /** Of its uniform, in the bind group's page. */
  readonly offsets: [number];
  readonly grid: readonly [x: number, y: number];
}

export interface CopyStep {
  readonly from: Piece;
  readonly to: Piece;
}

export interface Recording {
  readonly steps: (DispatchStep | CopyStep)[];
  /** The words for each page of uniforms. */
  readonly uniforms: number[][];
  readonly used: Set<Held>;
  /** That of the buffers which it refers to. */
  readonly generation: number;
}

export class Recorder {
  readonly pages: GPUBuffer[] = [];
  readonly #bindGroups = new Map<string, GPUBindGroup>();
  readonly #copyKernel: Kernel;
  /** For the recording in hand, where each uniform's contents lie: a page, and a byte offset. */
  readonly #uniforms = new Map<string, readonly [page: number, offset: number]>();
  readonly #limits: Record<'bindings' | 'groups', number>;
  #generation = 0;

  constructor(
    private readonly gpu: GPUDevice,
    private readonly kernels: readonly Kernel[],
    private readonly pipelines: Pipelines,
    private readonly buffers: Buffers,
  ) {
    this.#copyKernel = pipelines.choose(COPY_KERNEL);
    this.#limits = {
      bindings: gpu.limits.maxStorageBuffersPerShaderStage,
      groups: gpu.limits.maxComputeWorkgroupsPerDimension,
    };
  }

  record(table: Uint32Array): Recording {
    const { generation } = this.buffers;
    if (generation !== this.#generation || this.#bindGroups.size > MOST_BIND_GROUPS) this.#bindGroups.clear();
    this.#generation = generation;
    this.#uniforms.clear();
    const recording: Recording = { steps: [], uniforms: [], used: new Set(), generation };
    for (const command of readCommands(table)) {
      if (command.kind === 'copy') this.#copy(recording, command);
      else this.#dispatch(recording, this.kernels[command.kernel], command.items, command.bindings, command.scalars);
    }
    return recording;
  }

  /** Drops what it has made, any of which may be invalid after a fault. */
  reset(): void {
    for (const page of this.pages.splice(0)) page.destroy();
    this.#bindGroups.clear();
  }

  /** The target starts a word and ends its allocation, so the copy may run on to the end of a word. */
  #copy(recording: Recording, { target, source, size }: CopyCommand): void {
    const words = Math.ceil(size / 4);
    if (source % 4 !== 0)
      return this.#dispatch(recording, this.#copyKernel, Math.ceil(words / COPY_THREADS), [source, target], [words]);
    for (const address of [source, target]) recording.used.add(this.buffers.at(address));
    for (const from of this.buffers.piecesOf({ address: source, size })) {
      let { offset } = from;
      for (const to of this.buffers.piecesOf({ address: target, size: from.size })) {
        recording.steps.push({ from: { ...from, offset, size: to.size }, to });
        offset += to.size;
      }
      target += from.size;
    }
  }

  #dispatch(
    recording: Recording,
    kernel: Kernel,
    groups: number,
    addresses: readonly number[],
    scalars: readonly number[],
  ): void {
    const { layout, bound, offsets, before, after } = arrange(kernel, addresses, this.buffers, this.#limits.bindings);
    const { pipeline, signature } = this.pipelines.get(kernel, layout);
    const [page, offset] = this.#placeUniform(recording, launchWords(groups, scalars, offsets), signature.uniformBytes);
    const rows = Math.ceil(groups / this.#limits.groups);
    for (const copy of before) this.#copy(recording, copy);
    const bindGroup = this.#bindGroup(signature, page, bound);
    recording.steps.push({ pipeline, bindGroup, offsets: [offset], grid: [Math.ceil(groups / rows), rows] });
    for (const copy of after) this.#copy(recording, copy);
    for (const { held } of bound) recording.used.add(held);
  }

  #placeUniform({ uniforms }: Recording, words: number[], bytes: number): readonly [page: number, offset: number] {
    const key = words.join();
    const known = this.#uniforms.get(key);
    if (known) return known;
    if (4 * (uniforms.at(-1)?.length ?? Infinity) + bytes > PAGE_BYTES) uniforms.push([]);
    const [page, contents] = [uniforms.length - 1, uniforms[uniforms.length - 1]];
    this.pages[page] ??= this.gpu.createBuffer({ size: PAGE_BYTES, usage: UNIFORM | COPY_TARGET });
    const place = [page, 4 * contents.length] as const;
    for (let at = 0; at < bytes / 4; at++) contents.push(words[at] ?? 0);
    this.#uniforms.set(key, place);
    return place;
  }

  #bindGroup({ key: kind, layout, uniformBytes }: Signature, page: number, bound: readonly Bound[]): GPUBindGroup {
    let key = `${kind} ${page}`;
    for (const { held, firstPart, parts } of bound) key += ` ${held.serial}.${firstPart}.${parts}`;
    const known = this.#bindGroups.get(key);
    if (known) return known;
    const buffers = bound.flatMap(({ held, firstPart, parts }) => held.parts.slice(firstPart, firstPart + parts));
    const resources = [{ buffer: this.pages[page], size: uniformBytes }, ...buffers.map((buffer) => ({ buffer }))];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const bindGroup = this.gpu.createBindGroup({ layout, entries });
    this.#bindGroups.set(key, bindGroup);
    return bindGroup;
  }
}
