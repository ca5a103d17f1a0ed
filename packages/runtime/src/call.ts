// Checks what a caller asks for, and turns it into a call that can wait its turn.

import { WeftError } from '@weft/module-format';
import type { ExportedFunction, Tensor, TensorSpec } from '@weft/module-format';
import { TensorHandle } from './device-tensor.ts';
import type { TensorStore } from './device-tensor.ts';
import { bindInputs, callError, forArgument } from './inputs.ts';
import type { Resident } from './residents.ts';

/** Arguments and results are given by name or by position. */
export interface CallOptions {
  /** By default the only one, or else `main`. */
  readonly function?: string;
  /** The results that stay on the device. */
  readonly keep?: readonly (string | number)[];
  /**
   * Arguments whose memory the call may reuse, besides those that the signature marks `donated`. A tensor on the device
   * that is passed as one can't be used again.
   */
  readonly donate?: readonly (string | number)[];
  /** Stops the call, whether it is running or still waiting. It then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export const CALL_OPTIONS: readonly (keyof CallOptions)[] = ['function', 'keep', 'donate', 'signal'];

/** An argument that is on the device already. */
export interface ResidentArgument {
  readonly resident: Resident;
  readonly access: 'read' | 'update' | 'consume';
}

export interface Call {
  readonly callee: ExportedFunction;
  /** They fit the signature. */
  readonly inputs: readonly (Tensor | ResidentArgument)[];
  /** The positions of the results that stay on the device. */
  readonly keep: readonly number[];
  readonly signal?: AbortSignal;
}

/** Takes the donated tensors from the caller, unless it throws. */
export function prepareCall(
  callee: ExportedFunction,
  given: readonly unknown[],
  options: CallOptions,
  store: TensorStore,
  mustWait: boolean,
): Call {
  const { signature } = callee;
  const keep = positionsOf(callee, 'result', signature.outputs, options.keep);
  const donate = positionsOf(callee, 'argument', signature.inputs, options.donate);
  const bound = bindInputs(callee, given);
  const donations: TensorHandle[] = [];
  const inputs = bound.map((input, index): Tensor | ResidentArgument => {
    const { mutable, donated } = signature.inputs[index];
    // The caller is free to reuse its arrays while the call waits. A mutable one carries earlier calls' updates.
    if (!(input instanceof TensorHandle)) return mustWait && !mutable ? { ...input, data: input.data.slice() } : input;
    return forArgument(callee, index, () => {
      const resident = TensorHandle.residentOf(input, store);
      if (mutable && donate.includes(index)) throw new WeftError("the call updates it, so it can't be donated");
      const access = mutable ? 'update' : donated || donate.includes(index) ? 'consume' : 'read';
      if (access !== 'read' && bound.indexOf(input) !== bound.lastIndexOf(input)) {
        throw new WeftError(`the call ${access}s this tensor, so it can't be another argument too`);
      }
      if (access === 'consume') donations.push(input);
      return { resident, access };
    });
  });
  for (const handle of donations) TensorHandle.donate(handle, callee.name);
  return { callee, inputs, keep, signal: options.signal };
}

function positionsOf(
  callee: ExportedFunction,
  role: string,
  specs: readonly TensorSpec[],
  chosen: readonly (string | number)[] = [],
): number[] {
  if (!Array.isArray(chosen)) throw callError(callee, `${role}s must be chosen by a list of names or positions`);
  const positions = new Set<number>();
  for (const key of chosen) {
    const position = typeof key === 'string' ? specs.findIndex(({ name }) => name === key) : key;
    const subject = `${role} ${typeof key === 'string' ? `'${key}'` : String(key)}`;
    if (!Number.isInteger(position) || !specs[position]) throw callError(callee, `there is no ${subject}`);
    if (positions.has(position)) throw callError(callee, `the ${subject} is chosen twice`);
    positions.add(position);
  }
  return [...positions];
}
