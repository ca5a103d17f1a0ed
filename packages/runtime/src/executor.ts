// Runs calls on a device: plans them, remembers the plans that can be reused, and moves data in and out.

import { tensorBytes, tensorFromBytes } from '@weft/module-format';
import type { ExportedFunction, Tensor } from '@weft/module-format';
import type { Chunking } from './chunking.ts';
import type { Device } from './device.ts';
import type { MemoryLayout } from './memory-layout.ts';
import { Planner } from './planner.ts';
import type { Completion, Submission } from './planner.ts';

/** A call that needs nothing from the device before its end, and so depends on its arguments' shapes alone. */
interface Plan {
  readonly argumentAddresses: readonly number[];
  readonly completion: Completion;
}

/** Enough for a server's range of batch sizes. A decoder, whose shapes never repeat, cannot grow the cache past it. */
const CACHED_PLANS = 64;

/** How many milliseconds a call that is made of many submissions may keep the event loop waiting. */
const LONGEST_TURN = 50;

/** Runs one call at a time. */
export class Executor {
  /** In order of last use. */
  readonly #plans = new Map<string, Plan>();
  readonly #device: Device;
  readonly #layout: MemoryLayout;
  readonly #chunking: Chunking;
  readonly #poison: boolean;
  #poisonedEnd = 0;

  constructor(device: Device, layout: MemoryLayout, chunking: Chunking, poison: boolean) {
    this.#device = device;
    this.#layout = layout;
    this.#chunking = chunking;
    this.#poison = poison;
  }

  /** The inputs must fit the signature. They have been copied by the time this returns its promise. */
  async call(callee: ExportedFunction, inputs: readonly Tensor[]): Promise<Tensor[]> {
    this.#poisonedEnd = this.#layout.arenaStart;
    const shapes = inputs.map(({ shape }) => shape);
    const key = `${shapes.join(';')};${callee.name}`;
    const plan = this.#plans.get(key);
    if (plan) {
      this.#remember(key, plan);
      this.#writeArguments(inputs, plan.argumentAddresses, plan.completion.memoryEnd);
      return this.#complete(callee, plan.completion);
    }

    const planner = new Planner(callee, shapes, this.#layout, this.#chunking);
    const { argumentAddresses } = planner;
    this.#writeArguments(inputs, argumentAddresses, planner.buffers.memoryEnd);
    const planning = planner.plan();
    let step = planning.next();
    if (step.done) this.#remember(key, { argumentAddresses, completion: step.value });
    for (let turnStart = performance.now(); !step.done;) {
      step = planning.next(await this.#submit(step.value));
      if (this.#device.inline && performance.now() - turnStart > LONGEST_TURN) {
        await new Promise((resume) => setTimeout(resume));
        turnStart = performance.now();
      }
    }
    return this.#complete(callee, step.value);
  }

  #remember(key: string, plan: Plan): void {
    this.#plans.delete(key);
    this.#plans.set(key, plan);
    if (this.#plans.size <= CACHED_PLANS) return;
    const [oldest] = this.#plans.keys();
    this.#plans.delete(oldest);
  }

  #writeArguments(inputs: readonly Tensor[], addresses: readonly number[], memoryEnd: number): void {
    this.#reserve(memoryEnd);
    inputs.forEach((input, index) => this.#device.write(addresses[index], tensorBytes(input)));
  }

  #reserve(end: number): void {
    this.#device.reserve(end);
    if (!this.#poison || end <= this.#poisonedEnd) return;
    this.#device.write(this.#poisonedEnd, new Uint8Array(end - this.#poisonedEnd).fill(0xff));
    this.#poisonedEnd = end;
  }

  #submit({ memoryEnd, table, reads }: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    this.#reserve(memoryEnd);
    if (table.length > 0) this.#device.replay(table);
    return this.#device.read(reads);
  }

  async #complete({ signature }: ExportedFunction, completion: Completion): Promise<Tensor[]> {
    const results = await this.#submit(completion);
    return signature.outputs.map(({ type }, index) =>
      tensorFromBytes(type, [...completion.shapes[index]], results[index]),
    );
  }
}
