// Records each command table once, into a command buffer that is replayed.

import { RecentTables, type BlockSpace } from '@weft/driver-core';
import { GPU_BINDING_ALIGNMENT, MOST_PUSHED_WORDS, WeftError } from '@weft/module-format';
import { readCommands, type Command, type DispatchCommand } from '@weft/runtime';
import { HEADER_WORDS, pushesWords } from './choice.ts';
import { CommandPool, Encoder } from './commands.ts';
import { VK } from './constants.ts';
import { capacityFor, DescriptorPool, type SetContents } from './descriptors.ts';
import type { Gpu } from './gpu.ts';
import type { Access } from './hazards.ts';
import { allocateLocal, free, type Block } from './memory.ts';
import type { Pipeline } from './pipelines.ts';
import type { Queue } from './queue.ts';

/** As many as the runtime keeps plans. */
const MOST_RECORDINGS = 64;

/**
 * Of descriptor sets in all recordings, unless one alone has more. Lavapipe maps memory for each, and crashes when the
 * process reaches Linux's limit of 65,530 mappings.
 */
const MOST_SETS = 8192;

/** Every device takes this many workgroups along an axis. */
const MOST_COLUMNS = 65_535;

/** A table's commands and all that they need. It then serves another table. */
interface Recording {
  readonly commands: CommandPool;
  readonly descriptors: DescriptorPool;
  commandBuffer: bigint;
  setCount: number;
  /** The launches' words that are too many to push. */
  words?: Block;
  isPending: boolean;
}

interface Launch extends SetContents {
  readonly pipeline: Pipeline;
  readonly command: DispatchCommand;
  readonly buffers: Access<Block>[];
  /** The position of its descriptor set. Launches with the same buffers share one, as a loop's mostly do. */
  readonly set: number;
}

const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

export class Recorder {
  readonly #spare: Recording[] = [];
  readonly #recent = new RecentTables<Recording>(MOST_RECORDINGS, (recording) => {
    this.#setCount -= recording.setCount;
    const release = () => (recording.descriptors.clear(), this.#spare.push(recording));
    if (recording.isPending) this.queue.afterwards(release);
    else release();
  });
  #setCount = 0;
  /** Vulkan binds no empty range, so this stands in for empty tensors. */
  readonly #dummy: number;
  readonly #pushed = new Int32Array(MOST_PUSHED_WORDS);
  readonly #set = new BigUint64Array(1);

  constructor(
    private readonly gpu: Gpu,
    private readonly queue: Queue,
    private readonly space: BlockSpace<Block>,
    private readonly pipelines: readonly Pipeline[],
  ) {
    this.#dummy = space.placeGlobal(GPU_BINDING_ALIGNMENT);
  }

  replay(table: Uint32Array): void {
    const recording = this.#recent.get(table) ?? this.#add(table);
    // A command buffer that may be in flight twice is slower on some GPUs, and the runtime waits after each anyway.
    if (recording.isPending) this.queue.finish();
    this.queue.encode((encoder, batch) => {
      encoder.prepareFor();
      batch.seal(recording.commandBuffer);
      recording.isPending = true;
      batch.afterwards(() => (recording.isPending = false));
    });
  }

  /** For when a block that they may use is freed. */
  forgetAll(): void {
    this.#recent.clear();
  }

  #add(table: Uint32Array): Recording {
    const commands = [...readCommands(table)];
    const [positions, contents] = [new Map<unknown, number>(), [] as Launch[]];
    const launches = commands.filter((each) => each.kind === 'dispatch').map((each) => this.#launchOf(each, positions));
    for (const launch of launches) contents[launch.set] = launch;
    while (this.#setCount + contents.length > MOST_SETS && this.#recent.dropOldest());
    const recording = this.#spare.pop() ?? {
      commands: new CommandPool(this.gpu),
      descriptors: new DescriptorPool(this.gpu),
      commandBuffer: 0n,
      setCount: 0,
      isPending: false,
    };
    try {
      recording.commands.reset();
      this.#storeWords(launches, recording);
      const sets = recording.descriptors.allocate(contents);
      recording.commandBuffer = recording.commands.begin();
      this.#encode(recording.commandBuffer, commands, launches, sets);
    } catch (error) {
      this.#spare.push(recording);
      throw error;
    }
    this.#setCount += recording.setCount = contents.length;
    this.#recent.add(table, recording);
    return recording;
  }

  #encode(buffer: bigint, commands: readonly Command[], launches: readonly Launch[], sets: BigUint64Array): void {
    const { gpu, space } = this;
    const encoder = new Encoder(gpu, () => buffer);
    let next = 0;
    for (const command of commands) {
      if (command.kind === 'copy') {
        const { target, source, size } = command;
        encoder.copy(space.locate(target, size), space.locate(source, size), size);
      } else {
        encoder.prepareFor(launches[next].buffers);
        this.#dispatch(buffer, launches[next], sets[launches[next].set], launches[next - 1]?.pipeline);
        next++;
      }
    }
    gpu.vk.vkEndCommandBuffer(buffer);
  }

  /** `positions` holds those of the table's descriptor sets so far. */
  #launchOf(command: DispatchCommand, positions: Map<unknown, number>): Launch {
    const [pipeline, { bindings, scalars }] = [this.pipelines[command.kernel], command];
    const { name, build, setLayout } = pipeline;
    const fault = (text: string) => new WeftError(`the module is damaged: a dispatch of the kernel ${name} ${text}`);
    if (scalars.length !== build.scalarCount + bindings.length) throw fault('has the wrong number of scalars');
    let places = `${command.kernel}`;
    const buffers = build.bindings.map(({ position, isWritten }) => {
      if (position >= bindings.length) throw fault('has too few bindings');
      const extent = scalars[build.scalarCount + position] >>> 0;
      const size = roundUp(Math.max(extent, 1), GPU_BINDING_ALIGNMENT);
      const { block, offset } = this.space.locate(extent > 0 ? bindings[position] : this.#dummy, size);
      if (offset % this.gpu.adapter.bindingAlignment !== 0) throw fault('has a misaligned binding');
      places += ` ${bindings[position]} ${extent}`;
      return { block, offset, size, isWritten };
    });
    const key = pushesWords(build) ? places : command;
    const set = positions.get(key) ?? positions.size;
    positions.set(key, set);
    return { pipeline, command, setLayout, buffers, set };
  }

  /** Uploads the words that are not pushed, and gives their launches one more buffer. */
  #storeWords(launches: readonly Launch[], recording: Recording): void {
    const stored = launches.filter(({ pipeline }) => !pushesWords(pipeline.build));
    if (stored.length === 0) return;
    const sizes = stored.map(({ pipeline }) =>
      roundUp(4 * (HEADER_WORDS + pipeline.build.scalarCount), this.gpu.adapter.bindingAlignment),
    );
    const bytes = new Uint8Array(sizes.reduce((sum, size) => sum + size));
    const old = recording.words;
    const block = old && old.size >= bytes.length ? old : allocateLocal(this.gpu, capacityFor(bytes.length));
    recording.words = block;
    if (block !== old) this.queue.afterwards(() => free(this.gpu, old));
    let offset = 0;
    for (const [at, launch] of stored.entries()) {
      writeWords(new Int32Array(bytes.buffer, offset), launch);
      launch.buffers.push({ block, offset, size: sizes[at], isWritten: false });
      offset += sizes[at];
    }
    this.queue.write({ block, offset: 0 }, bytes);
  }

  #dispatch(buffer: bigint, launch: Launch, set: bigint, bound: Pipeline | undefined): void {
    const [{ vk }, { pipeline, command }] = [this.gpu, launch];
    if (pipeline !== bound) vk.vkCmdBindPipeline(buffer, VK.PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    this.#set[0] = set;
    vk.vkCmdBindDescriptorSets(buffer, VK.PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, this.#set, 0, null);
    if (pushesWords(pipeline.build)) {
      const bytes = writeWords(this.#pushed, launch);
      vk.vkCmdPushConstants(buffer, pipeline.layout, VK.SHADER_STAGE_COMPUTE_BIT, 0, bytes, this.#pushed);
    }
    const rows = Math.ceil(command.items / MOST_COLUMNS);
    vk.vkCmdDispatch(buffer, Math.ceil(command.items / rows), rows, 1);
  }
}

/** Gives their bytes. */
function writeWords(words: Int32Array, { pipeline, command }: Launch): number {
  const { scalarCount } = pipeline.build;
  words[0] = command.items;
  for (let at = 0; at < scalarCount; at++) words[HEADER_WORDS + at] = command.scalars[at];
  return 4 * (HEADER_WORDS + scalarCount);
}
