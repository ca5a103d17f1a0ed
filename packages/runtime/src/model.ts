// A loaded model: its functions, the queue of calls to them, and its lifetime.

import { WeftError } from '@weft/module-format';
import type { ExportedFunction, Signature, Tensor } from '@weft/module-format';
import type { Device } from './device.ts';
import type { Executor } from './executor.ts';
import { bindInputs, checkAttached } from './inputs.ts';
import type { Inputs } from './inputs.ts';

/** A compiled program, ready to call. Calls run one at a time, in order, and modify only arguments marked `mutable`. */
export interface Model {
  /** The signature of each function, by name. */
  readonly functions: Readonly<Record<string, Signature>>;
  /** The signature of the function that `run` calls. */
  readonly signature: Signature;
  /** The name of the driver that runs it. */
  readonly device: string;
  /** How many threads it got. */
  readonly threads: number;
  /** Whether kernels run on the calling thread. */
  readonly inline: boolean;
  /** Why it runs as it does, where that may surprise: with fewer threads than were asked for, say. */
  readonly notes: readonly string[];
  /** Calls the only function, or else `main`. */
  run(...inputs: Inputs): Promise<Tensor[]>;
  /** Calls a function by name. */
  call(name: string, ...inputs: Inputs): Promise<Tensor[]>;
  /** Lets the calls already made finish, then ends the model's threads and frees its memory. */
  dispose(): Promise<void>;
}

/** A running worker is never collected, so a model that is dropped without `dispose` has its device ended for it. */
const abandonedDevices = new FinalizationRegistry<Device>((device) => void device.dispose());

export class LoadedModel implements Model {
  readonly functions: Readonly<Record<string, Signature>>;
  readonly device: string;
  readonly threads: number;
  readonly inline: boolean;
  readonly notes: readonly string[];

  readonly #functions: readonly ExportedFunction[];
  readonly #device: Device;
  readonly #executor: Executor;
  #pendingCalls = 0;
  /** Settles when the last call made has. */
  #idle: Promise<unknown> = Promise.resolve();
  #disposal: Promise<void> | undefined;

  constructor(target: { name: string; functions: readonly ExportedFunction[] }, device: Device, executor: Executor) {
    this.functions = Object.fromEntries(target.functions.map(({ name, signature }) => [name, signature]));
    this.device = target.name;
    this.threads = device.threads;
    this.inline = device.inline;
    this.notes = device.notes;
    this.#functions = target.functions;
    this.#device = device;
    this.#executor = executor;
    abandonedDevices.register(this, device, this);
  }

  get signature(): Signature {
    return this.#find(this.#entryName()).signature;
  }

  run(...inputs: Inputs): Promise<Tensor[]> {
    return this.call(this.#entryName(), ...inputs);
  }

  async call(name: string, ...inputs: Inputs): Promise<Tensor[]> {
    if (this.#disposal) throw new WeftError(`${name}: the model has been disposed`);
    const results = this.#enqueue(this.#find(name), inputs);
    const leave = () => this.#pendingCalls--;
    this.#idle = results.then(leave, leave);
    try {
      return await results;
    } catch (error) {
      throw error instanceof WeftError ? new WeftError(`${name}: ${error.message}`, { cause: error.cause }) : error;
    }
  }

  dispose(): Promise<void> {
    abandonedDevices.unregister(this);
    return (this.#disposal ??= this.#idle.then(() => this.#device.dispose()));
  }

  #enqueue(callee: ExportedFunction, inputs: Inputs): Promise<Tensor[]> {
    const tensors = bindInputs(callee, inputs);
    if (this.#pendingCalls++ === 0) return this.#executor.call(callee, tensors);
    // The caller is free to reuse its arrays while this call waits its turn. A mutable one carries earlier calls' updates.
    const copies = tensors.map((tensor, index) =>
      callee.signature.inputs[index].mutable ? tensor : { ...tensor, data: tensor.data.slice() },
    );
    return this.#idle.then(() => this.#executor.call(callee, copies.map(checkAttached)));
  }

  #entryName(): string {
    return this.#functions.length === 1 ? this.#functions[0].name : 'main';
  }

  #find(name: string): ExportedFunction {
    const found = this.#functions.find((candidate) => candidate.name === name);
    if (found) return found;
    const names = this.#functions.map((candidate) => candidate.name).join(', ');
    throw new WeftError(`the module has no function called '${name}'; it has ${names || 'none at all'}`);
  }
}
