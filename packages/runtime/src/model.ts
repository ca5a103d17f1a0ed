// A loaded model: its functions, the calls to them, and its lifetime.

import { WeftError } from '@weft/module-format';
import type { ElementType, ExportedFunction, Signature, Tensor } from '@weft/module-format';
import { unlessAborted } from './abort.ts';
import { CALL_OPTIONS, prepareCall } from './call.ts';
import type { Call, CallOptions } from './call.ts';
import { CallQueue } from './call-queue.ts';
import { TensorStore } from './device-tensor.ts';
import type { DeviceTensor } from './device-tensor.ts';
import { explainShortage } from './device-errors.ts';
import type { Device } from './device.ts';
import type { OpenDevice } from './driver-choice.ts';
import type { Executor } from './executor.ts';
import { bindTensor } from './inputs.ts';
import type { Input, Inputs, InputValues, TensorInBuffer } from './inputs.ts';
import { checkOptions } from './options.ts';

/** What a call gave. */
export interface Outcome {
  /** The results that were not kept, in their order. */
  readonly results: Tensor[];
  /** Those that were, in the order of `keep`. */
  readonly kept: DeviceTensor[];
}

/** A compiled program, ready to call. Calls run one at a time, in order, and modify only arguments marked `mutable`. */
export interface Model {
  /** The signature of each function, by name. */
  readonly functions: Readonly<Record<string, Signature>>;
  /** The signature of the function that `run` calls. */
  readonly signature: Signature;
  /** The name of the driver that runs it. */
  readonly device: string;
  /** Which of the module's targets that driver runs. */
  readonly target: string;
  /** The hardware that it runs on, if that is a GPU. */
  readonly description: string | undefined;
  /** How many threads it got. */
  readonly threads: number;
  /** Whether kernels run on the calling thread. */
  readonly inline: boolean;
  /** Why it runs as it does, where that may surprise: why each better target was passed over, or it has fewer threads than were asked for. */
  readonly notes: readonly string[];
  /** Calls the only function, or else `main`. */
  run(...inputs: Inputs): Promise<Tensor[]>;
  /** Calls a function by name. */
  call(name: string, ...inputs: Inputs): Promise<Tensor[]>;
  /** Calls a function, and may leave some of its results on the device. */
  invoke(inputs: readonly Input[] | Readonly<Record<string, Input>>, options?: CallOptions): Promise<Outcome>;
  /** Copies a tensor to the device, to stay there. */
  upload(
    tensor: { type: ElementType; shape: readonly number[]; data: InputValues } | TensorInBuffer,
  ): Promise<DeviceTensor>;
  /** Lets the calls already made finish or be aborted, then ends the model's threads and frees its memory, with all its tensors. */
  dispose(): Promise<void>;
}

/**
 * A running worker is never collected, so a model that is dropped without `dispose` has its device ended for it. What is
 * watched is its queue, which its pending calls and its tensors hold too.
 */
const abandonedDevices = new FinalizationRegistry<Device>((device) => void device.dispose());

export class LoadedModel implements Model {
  readonly functions: Readonly<Record<string, Signature>>;
  readonly device: string;
  readonly target: string;
  readonly description: string | undefined;
  readonly threads: number;
  readonly inline: boolean;
  readonly notes: readonly string[];

  readonly #functions: readonly ExportedFunction[];
  readonly #device: Device;
  readonly #executor: Executor;
  readonly #queue = new CallQueue();
  readonly #store: TensorStore;

  constructor({ target, driver, device, notes }: OpenDevice, executor: Executor) {
    const { functions } = target;
    // A caller who filled in a dynamic dim of the signature that calls are planned by would get wrong results.
    this.functions = Object.fromEntries(functions.map(({ name, signature }) => [name, structuredClone(signature)]));
    this.device = driver.name;
    this.target = target.name;
    this.description = device.description;
    this.threads = device.threads;
    this.inline = device.inline;
    this.notes = [...notes, ...device.notes];
    this.#functions = functions;
    this.#device = device;
    this.#executor = executor;
    this.#store = new TensorStore(this.#queue, executor);
    abandonedDevices.register(this.#queue, device, this);
  }

  get signature(): Signature {
    return this.functions[this.#find().name];
  }

  async run(...inputs: Inputs): Promise<Tensor[]> {
    return (await this.#invoke(inputs, {})).results;
  }

  async call(name: string, ...inputs: Inputs): Promise<Tensor[]> {
    return (await this.#invoke(inputs, { function: String(name) })).results;
  }

  async invoke(
    inputs: readonly Input[] | Readonly<Record<string, Input>>,
    options: CallOptions = {},
  ): Promise<Outcome> {
    checkOptions(options, CALL_OPTIONS);
    return this.#invoke(Array.isArray(inputs) ? inputs : [inputs], options);
  }

  async upload(given: unknown): Promise<DeviceTensor> {
    this.#queue.checkOpen();
    try {
      const bound = bindTensor(given);
      const tensor = this.#queue.isIdle || 'buffer' in bound ? bound : { ...bound, data: bound.data.slice() };
      return this.#store.handleOn(await this.#queue.run(() => this.#executor.upload(tensor)));
    } catch (error) {
      throw explainShortage(error);
    }
  }

  dispose(): Promise<void> {
    abandonedDevices.unregister(this);
    return this.#queue.close(() => this.#device.dispose());
  }

  async #invoke(inputs: readonly unknown[], options: CallOptions): Promise<Outcome> {
    const [callee, { signal }] = [this.#find(options.function), options];
    let call: Call | undefined;
    try {
      this.#queue.checkOpen();
    } catch (error) {
      throw inCallOf(callee, error);
    }
    signal?.throwIfAborted();
    try {
      const prepared = (call = prepareCall(callee, inputs, options, this.#store, !this.#queue.isIdle));
      const { results, kept } = await unlessAborted(
        this.#queue.run(() => this.#executor.call(prepared)),
        signal,
      );
      return { results, kept: kept.map((resident) => this.#store.handleOn(resident)) };
    } catch (error) {
      if (signal?.aborted && error === signal.reason) throw error;
      // What is wrong with an argument has named the function already.
      throw call ? inCallOf(callee, explainShortage(error)) : explainShortage(error);
    }
  }

  #find(name = this.#functions.length === 1 ? this.#functions[0].name : 'main'): ExportedFunction {
    const found = this.#functions.find((candidate) => candidate.name === name);
    if (found) return found;
    const names = this.#functions.map((candidate) => candidate.name).join(', ');
    throw new WeftError(`the module has no function called '${name}'; it has ${names || 'none at all'}`);
  }
}

function inCallOf({ name }: ExportedFunction, error: unknown): unknown {
  return error instanceof WeftError ? new WeftError(`${name}: ${error.message}`, { cause: error.cause }) : error;
}
