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
import { Submitter } from './submitter.ts';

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
  readonly #observers: Observers;
  readonly #submitter: Submitter;
  /** The globals that a call which failed had begun to store to, and no call has replaced since. */
  #damaged: readonly number[] = [];

  constructor(device: Device, layout: MemoryLayout, chunking: Chunking, poison: boolean, observers: Observers) {
    this.#observers = observers;
    this.#device = device;
    this.#layout = layout;
    this.#chunking = chunking;
    this.#submitter = new Submitter(device, layout.arenaStart, poison, observers);
  }

  /** Runs a module's initializer. `fetch` writes an external parameter to the device. */
  async initialize(
    program: HostProgram,
    fetch: (parameter: number, room: ByteRange) => Promise<void>,
    signal?: AbortSignal,
  ): Promise<void> {
    const callee = { name: '', signature: { inputs: [], outputs: [] }, program };
    const situation = { callee, inputs: [], keep: [], occupied: [], isAbortable: signal !== undefined };
    this.#submitter.begin({ occupied: [], signal });
    const planning = new Planner(situation, this.#layout, this.#chunking, this.#observers).plan();
    for (let step = planning.next(); ;) {
      const results = await this.#submitter.submit(step.value);
      if (step.done) return;
      if (step.value.fetch) await fetch(step.value.fetch.parameter, step.value.fetch.room);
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
    const [{ callee, keep, signal }, submitter] = [call, this.#submitter];
    const onDevice = call.inputs.filter((input) => 'resident' in input);
    const occupied = this.residents.occupied();
    try {
      submitter.begin({ occupied, signal, updates: onDevice.some(({ access }) => access === 'update') });
      signal?.throwIfAborted();
      const inputs = call.inputs.map((input): PlannedArgument => {
        if (!('resident' in input)) return checkAttached(input);
        this.residents.check(input.resident);
        return { shape: input.resident.shape, address: input.resident.address, isBorrowed: input.access === 'read' };
      });
      const situation = { callee, inputs, keep, occupied, damaged: this.#damaged, isAbortable: signal !== undefined };
      const completion = await this.#runAllButLast(call, situation);
      const results = this.#complete(call, completion, await submitter.submit(completion, true));
      this.#damaged = this.#damaged.filter((global) => !completion.stored.includes(global));
      return results;
    } catch (error) {
      const { begun } = submitter;
      if (begun) this.#damaged = [...new Set([...this.#damaged, ...begun.stored])];
      for (const { resident, access } of onDevice) if (access === 'update' && begun) this.residents.delete(resident);
      await submitter.drain();
      throw error;
    } finally {
      for (const { resident, access } of onDevice) if (access === 'consume') this.residents.delete(resident);
    }
  }

  async #runAllButLast({ inputs }: Call, situation: Situation): Promise<Completion> {
    const key = keyOf(situation);
    const plan = this.#plans.get(key);
    if (plan) {
      this.#writeArguments(inputs, plan.argumentAddresses, plan.memoryEnd);
      for (const submission of plan.submissions) await this.#submitter.submit(submission);
      return plan.completion;
    }

    const planner = new Planner(situation, this.#layout, this.#chunking, this.#observers);
    const [{ argumentAddresses }, { memoryEnd }] = [planner, planner.buffers];
    this.#writeArguments(inputs, argumentAddresses, memoryEnd);
    const planning = planner.plan();
    let submissions: Submission[] | undefined = [];
    for (let step = planning.next(); ; step = planning.next(await this.#submitter.submit(step.value))) {
      if (step.done) {
        if (submissions) this.#plans.add(key, { argumentAddresses, memoryEnd, submissions, completion: step.value });
        return step.value;
      }
      if (step.value.reads.length > 0 || submissions?.length === MOST_SUBMISSIONS) submissions = undefined;
      submissions?.push(step.value);
    }
  }

  #writeArguments(inputs: Call['inputs'], addresses: readonly number[], memoryEnd: number): void {
    this.#submitter.reserve(memoryEnd);
    inputs.forEach((input, index) => 'resident' in input || this.#device.write(addresses[index], tensorBytes(input)));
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
