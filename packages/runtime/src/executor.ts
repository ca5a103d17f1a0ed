// Runs calls on a device: plans them, remembers the plans that can be reused, and moves data in and out.

import { elementCount, elementSize, tensorBytes, tensorFromBytes, WeftError } from '@weft/module-format';
import type { HostProgram, Tensor } from '@weft/module-format';
import type { Call } from './call.ts';
import type { Chunking } from './chunking.ts';
import { LARGEST_TABLE } from './command-table.ts';
import type { ByteRange, Device } from './device.ts';
import { checkAttached, type TensorInBuffer } from './inputs.ts';
import { SLACK } from './memory-layout.ts';
import type { MemoryLayout } from './memory-layout.ts';
import type { Observers } from './observers.ts';
import { CACHED_BYTES, keyOf, PlanCache } from './plan-cache.ts';
import { Planner } from './planner.ts';
import type { Completion, PlannedArgument, Situation, Submission } from './planner.ts';
import { Residents } from './residents.ts';
import type { Resident } from './residents.ts';

/** How many milliseconds a call that is made of many submissions may keep the event loop waiting. */
const LONGEST_TURN = 50;

/** A call with more full tables than this would not fit in the cache. */
const MOST_SUBMISSIONS = CACHED_BYTES / LARGEST_TABLE - 1;

interface Results {
  readonly results: Tensor[];
  readonly kept: Resident[];
}

/** Does one thing at a time. */
export class Executor {
  readonly residents = new Residents();
  readonly #plans = new PlanCache();
  readonly #device: Device;
  readonly #layout: MemoryLayout;
  readonly #chunking: Chunking;
  readonly #poison: boolean;
  readonly #observers: Observers;
  #poisonedEnd = 0;
  #turnStart = 0;
  /** What the residents took when the present call began. */
  #occupied: readonly ByteRange[] = [];
  /** Whether the present call has run any command, and so may have overwritten its arguments. */
  #hasBegun = false;

  constructor(device: Device, layout: MemoryLayout, chunking: Chunking, poison: boolean, observers: Observers) {
    this.#observers = observers;
    this.#device = device;
    this.#layout = layout;
    this.#chunking = chunking;
    this.#poison = poison;
  }

  /** Runs a module's initializer. `fetch` writes an external parameter to the device. */
  async initialize(program: HostProgram, fetch: (parameter: number, address: number) => Promise<void>): Promise<void> {
    this.#begin();
    const callee = { name: '', signature: { inputs: [], outputs: [] }, program };
    const situation = { callee, inputs: [], keep: [], occupied: [] };
    const planning = new Planner(situation, this.#layout, this.#chunking, this.#observers).plan();
    for (let step = planning.next(); ;) {
      const results = await this.#submitMidway(step.value);
      if (step.done) return;
      if (step.value.fetch) await fetch(step.value.fetch.parameter, step.value.fetch.address);
      step = planning.next(results);
    }
  }

  /** The tensor has been copied by the time this returns its promise. */
  async upload(tensor: Tensor | TensorInBuffer): Promise<Resident> {
    const size = elementCount(tensor.shape) * elementSize(tensor.type);
    const arena = this.#layout.allocatorAround(this.residents.occupied());
    const resident = { type: tensor.type, shape: [...tensor.shape], address: arena.allocate(size), size };
    this.#device.reserve(arena.peak + SLACK);
    if ('data' in tensor) this.#device.write(resident.address, tensorBytes(tensor));
    else this.#copy('copyIn', resident, tensor.buffer);
    await this.#device.read([]);
    return this.residents.add(resident);
  }

  /** It need not wait its turn, since it changes nothing that a call uses. */
  copyOut(resident: Resident, buffer: object): void {
    this.#copy('copyOut', resident, buffer);
  }

  #copy(direction: 'copyIn' | 'copyOut', range: ByteRange, buffer: object): void {
    if (!this.#device[direction]) throw new WeftError('only a model on webgpu can share buffers');
    this.#device[direction](range, buffer);
  }

  async download(resident: Resident): Promise<Tensor> {
    this.residents.check(resident);
    const { type, shape, address, size } = resident;
    const [bytes] = await this.#device.read([{ address, size }]);
    return tensorFromBytes(type, [...shape], bytes);
  }

  /**
   * The caller's arrays have been copied by the time this returns its promise, and the mutable ones are overwritten once
   * the call has succeeded.
   */
  async call(call: Call): Promise<Results> {
    this.#begin();
    const onDevice = call.inputs.filter((input) => 'resident' in input);
    try {
      const inputs = call.inputs.map((input): PlannedArgument => {
        if (!('resident' in input)) return checkAttached(input);
        this.residents.check(input.resident);
        return { shape: input.resident.shape, address: input.resident.address, isBorrowed: input.access === 'read' };
      });
      const completion = await this.#runAllButLast(call, { ...call, inputs, occupied: this.#occupied });
      return this.#complete(call, completion, await this.#submit(completion));
    } catch (error) {
      for (const { resident, access } of onDevice) {
        if (access === 'update' && this.#hasBegun) this.residents.delete(resident);
      }
      await this.#drain();
      throw error;
    } finally {
      for (const { resident, access } of onDevice) if (access === 'consume') this.residents.delete(resident);
    }
  }

  #begin(): void {
    this.#poisonedEnd = this.#layout.arenaStart;
    this.#turnStart = performance.now();
    this.#occupied = this.residents.occupied();
    this.#hasBegun = false;
    this.#device.addressSpace?.beginCall(this.#occupied, this.#poison);
  }

  /** What a failed call has left for the device to do would otherwise pile up, and could fail the next call. */
  async #drain(): Promise<void> {
    try {
      await this.#device.read([]);
    } catch {
      // The call has its error already.
    }
  }

  async #runAllButLast({ inputs }: Call, situation: Situation): Promise<Completion> {
    const key = keyOf(situation);
    const plan = this.#plans.get(key);
    if (plan) {
      this.#writeArguments(inputs, plan.argumentAddresses, plan.memoryEnd);
      for (const submission of plan.submissions) await this.#submitMidway(submission);
      return plan.completion;
    }

    const planner = new Planner(situation, this.#layout, this.#chunking, this.#observers);
    const [{ argumentAddresses }, { memoryEnd }] = [planner, planner.buffers];
    this.#writeArguments(inputs, argumentAddresses, memoryEnd);
    const planning = planner.plan();
    let submissions: Submission[] | undefined = [];
    for (let step = planning.next(); ; step = planning.next(await this.#submitMidway(step.value))) {
      if (step.done) {
        if (submissions) this.#plans.add(key, { argumentAddresses, memoryEnd, submissions, completion: step.value });
        return step.value;
      }
      if (step.value.reads.length > 0 || submissions?.length === MOST_SUBMISSIONS) submissions = undefined;
      submissions?.push(step.value);
    }
  }

  #writeArguments(inputs: Call['inputs'], addresses: readonly number[], memoryEnd: number): void {
    this.#reserve(memoryEnd);
    inputs.forEach((input, index) => 'resident' in input || this.#device.write(addresses[index], tensorBytes(input)));
  }

  #reserve(end: number): void {
    this.#device.reserve(end);
    if (!this.#poison || this.#device.addressSpace) return;
    for (const { address, size } of [...this.#occupied, { address: end, size: 0 }]) {
      const length = address - this.#poisonedEnd;
      if (length > 0) this.#device.write(this.#poisonedEnd, new Uint8Array(length).fill(0xff));
      this.#poisonedEnd = Math.max(this.#poisonedEnd, address + size);
    }
  }

  #submit(submission: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    this.#reserve(submission.memoryEnd);
    return this.#observers.onCommands ? this.#runTimed(submission) : this.#run(submission);
  }

  async #runTimed(submission: Submission): Promise<Uint8Array[]> {
    // What a device has put off, such as writing the arguments, is not this submission's work.
    await this.#device.read([]);
    const start = performance.now();
    const { results, duration } = await this.#measure(submission);
    this.#observers.onCommands?.({ dispatch: submission.dispatch, start, duration });
    return results;
  }

  /** Reading is timed on the host's clock, even where the table is not. */
  async #measure(submission: Submission): Promise<{ results: Uint8Array[]; duration: number }> {
    const [{ table, reads }, { timeReplay }] = [submission, this.#device];
    const isClocked = timeReplay && table.length > 0;
    this.#hasBegun ||= table.length > 0;
    const replaying = isClocked ? await timeReplay(table) : 0;
    if (isClocked && reads.length === 0) return { results: [], duration: replaying };
    const start = performance.now();
    const results = await (isClocked ? this.#device.read(reads) : this.#run(submission));
    return { results, duration: replaying + performance.now() - start };
  }

  #run({ table, effort, reads }: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    this.#hasBegun ||= table.length > 0;
    if (table.length > 0) this.#device.replay(table, effort);
    return this.#device.read(reads);
  }

  #submitMidway(submission: Submission): Uint8Array[] | Promise<Uint8Array[]> {
    if (!this.#device.inline || performance.now() - this.#turnStart < LONGEST_TURN) return this.#submit(submission);
    return new Promise((resume) => setTimeout(resume)).then(() => {
      this.#turnStart = performance.now();
      return this.#submit(submission);
    });
  }

  /** Hands what the last submission read, and what it left on the device, to their owners. */
  #complete({ callee, inputs, keep }: Call, { shapes, homes }: Completion, contents: readonly Uint8Array[]): Results {
    const { inputs: specs, outputs } = callee.signature;
    const updated = inputs.filter((_, index) => specs[index].mutable);
    for (const input of updated) if (!('resident' in input)) checkAttached(input);

    let next = 0;
    const results: Tensor[] = [];
    const kept: Resident[] = [];
    outputs.forEach(({ type }, index) => {
      const [home, shape] = [homes[index], [...shapes[index]]];
      if (home) kept[keep.indexOf(index)] = this.residents.add({ type, shape, ...home });
      else results.push(tensorFromBytes(type, shape, contents[next++]));
    });
    updated.forEach((input, index) => {
      if ('resident' in input) Object.assign(input.resident, homes[outputs.length + index]);
      else if (contents[next++].length > 0) tensorBytes(input).set(contents[next - 1]);
    });
    return { results, kept };
  }
}
