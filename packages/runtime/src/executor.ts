// Runs calls on a device: plans them, remembers the plans that can be reused, and moves data in and out.

import { tensorBytes, tensorFromBytes } from '@weft/module-format';
import type { ExportedFunction, HostProgram, Tensor } from '@weft/module-format';
import type { Chunking } from './chunking.ts';
import { LARGEST_TABLE } from './command-table.ts';
import type { Device } from './device.ts';
import { checkAttached } from './inputs.ts';
import type { MemoryLayout } from './memory-layout.ts';
import type { Observers } from './observers.ts';
import { CACHED_BYTES, PlanCache } from './plan-cache.ts';
import { Planner } from './planner.ts';
import type { Completion, Submission } from './planner.ts';

/** How many milliseconds a call that is made of many submissions may keep the event loop waiting. */
const LONGEST_TURN = 50;

/** A call with more full tables than this would not fit in the cache. */
const MOST_SUBMISSIONS = CACHED_BYTES / LARGEST_TABLE - 1;

/** Runs one call at a time. */
export class Executor {
  readonly #plans = new PlanCache();
  readonly #device: Device;
  readonly #layout: MemoryLayout;
  readonly #chunking: Chunking;
  readonly #poison: boolean;
  readonly #observers: Observers;
  #poisonedEnd = 0;
  #turnStart = 0;

  constructor(device: Device, layout: MemoryLayout, chunking: Chunking, poison: boolean, observers: Observers) {
    this.#observers = observers;
    this.#device = device;
    this.#layout = layout;
    this.#chunking = chunking;
    this.#poison = poison;
  }

  /** Runs a module's initializer. `fetch` writes an external parameter to the device. */
  async initialize(program: HostProgram, fetch: (parameter: number, address: number) => Promise<void>): Promise<void> {
    this.#poisonedEnd = this.#layout.arenaStart;
    const callee = { name: '', signature: { inputs: [], outputs: [] }, program };
    const planning = new Planner(callee, [], this.#layout, this.#chunking, this.#observers).plan();
    for (let step = planning.next(); ;) {
      const results = await this.#submitMidway(step.value);
      if (step.done) return;
      if (step.value.fetch) await fetch(step.value.fetch.parameter, step.value.fetch.address);
      step = planning.next(results);
    }
  }

  /**
   * The inputs must fit the signature. They have been copied by the time this returns its promise, and the mutable ones
   * are overwritten once the call has succeeded.
   */
  async call(callee: ExportedFunction, inputs: readonly Tensor[]): Promise<Tensor[]> {
    this.#poisonedEnd = this.#layout.arenaStart;
    this.#turnStart = performance.now();
    const shapes = inputs.map(({ shape }) => shape);
    const key = `${shapes.join(';')};${callee.name}`;
    const plan = this.#plans.get(key);
    if (plan) {
      this.#writeArguments(inputs, plan.argumentAddresses, plan.memoryEnd);
      for (const submission of plan.submissions) await this.#submitMidway(submission);
      return this.#complete(callee, inputs, plan.completion);
    }

    const planner = new Planner(callee, shapes, this.#layout, this.#chunking, this.#observers);
    const [{ argumentAddresses }, { memoryEnd }] = [planner, planner.buffers];
    this.#writeArguments(inputs, argumentAddresses, memoryEnd);
    const planning = planner.plan();
    let submissions: Submission[] | undefined = [];
    for (let step = planning.next(); ; step = planning.next(await this.#submitMidway(step.value))) {
      if (step.done) {
        if (submissions) this.#plans.add(key, { argumentAddresses, memoryEnd, submissions, completion: step.value });
        return this.#complete(callee, inputs, step.value);
      }
      if (step.value.reads.length > 0 || submissions?.length === MOST_SUBMISSIONS) submissions = undefined;
      submissions?.push(step.value);
    }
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

  #submit(submission: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    this.#reserve(submission.memoryEnd);
    return this.#observers.onCommands ? this.#runTimed(submission) : this.#run(submission);
  }

  async #runTimed(submission: Submission): Promise<Uint8Array[]> {
    // What a device has put off, such as writing the arguments, is not this submission's work.
    await this.#device.read([]);
    const start = performance.now();
    const results = await this.#run(submission);
    this.#observers.onCommands?.({ dispatch: submission.dispatch, start, duration: performance.now() - start });
    return results;
  }

  #run({ table, reads }: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    if (table.length > 0) this.#device.replay(table);
    return this.#device.read(reads);
  }

  #submitMidway(submission: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    if (!this.#device.inline || performance.now() - this.#turnStart < LONGEST_TURN) return this.#submit(submission);
    return new Promise((resume) => setTimeout(resume)).then(() => {
      this.#turnStart = performance.now();
      return this.#submit(submission);
    });
  }

  async #complete(
    { signature }: ExportedFunction,
    inputs: readonly Tensor[],
    completion: Completion,
  ): Promise<Tensor[]> {
    const results = await this.#submit(completion);
    const updates = results.slice(signature.outputs.length);
    const targets = inputs.filter((_, index) => signature.inputs[index].mutable);
    targets.forEach(checkAttached);
    targets.forEach((target, index) => updates[index].length > 0 && tensorBytes(target).set(updates[index]));
    return signature.outputs.map(({ type }, index) =>
      tensorFromBytes(type, [...completion.shapes[index]], results[index]),
    );
  }
}
