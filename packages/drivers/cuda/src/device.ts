// A model's place on a GPU. All its work goes through one stream, so it is done in order.

import { GPU_BINDING_ALIGNMENT } from '@weft/module-format';
import type { AddressSpace, ByteRange, Device } from '@weft/runtime';
import type { Context } from './context.ts';
import { Events } from './events.ts';
import { Graphs } from './graphs.ts';
import type { Kernel } from './kernels.ts';
import { Launcher } from './launcher.ts';
import { Memory } from './memory.ts';
import { Transfers } from './transfers.ts';

export class CudaDevice implements Device {
  readonly threads = 1;
  readonly inline = false;
  readonly firstAddress = 0;
  readonly notes = [];
  readonly limits = { bindingAlignment: GPU_BINDING_ALIGNMENT };
  readonly description: string;
  readonly addressSpace: AddressSpace;

  readonly #context: Context;
  readonly #memory: Memory;
  readonly #events: Events;
  readonly #transfers: Transfers;
  readonly #graphs: Graphs;

  constructor(context: Context, kernels: readonly Kernel[]) {
    this.#context = context;
    this.#memory = new Memory(context, () => this.#graphs.clear());
    this.#events = new Events(context);
    this.#transfers = new Transfers(context, this.#memory, this.#events);
    this.#graphs = new Graphs(context, new Launcher(context, kernels, this.#memory));
    this.description = context.gpu.description;
    this.addressSpace = this.#memory.space;
  }

  reserve(end: number): void {
    this.#memory.space.reserve(end);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#transfers.write(address, bytes);
  }

  replay(table: Uint32Array): void {
    this.#context.use(() => this.#graphs.prepare(table)());
  }

  readonly timeReplay = async (table: Uint32Array): Promise<number> =>
    this.#events.time(this.#context.use(() => this.#graphs.prepare(table)));

  read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    return this.#transfers.read(ranges);
  }

  dispose(): void {
    this.#context.dispose();
  }
}
