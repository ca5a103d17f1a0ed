// How a driver says that it is not the one to run a module here, or has no memory for it.

import { WeftError } from '@weft/module-format';

/** A target's code can't run on this machine. `load` then tries the next best target. */
export class IncompatibleCodeError extends WeftError {}

/** A driver was asked for hardware, and has only a GPU in software. `load` asks again if no CPU target runs. */
export class SoftwareDeviceError extends IncompatibleCodeError {}

/** The error for a device that can't get so many bytes. */
export function outOfMemory(bytes: number, reason: string): WeftError {
  return new WeftError(`out of memory: ${Math.ceil(bytes / 2 ** 20)} MiB are needed (${reason})`);
}

/** What V8 and JavaScriptCore say when they have no memory for an array. */
const SHORTAGE = /allocation failed|out of memory|invalid (typed array|array buffer) length/i;

/** Arguments and results are copied in many places, any of which may find no memory. Other errors pass as they are. */
export function explainShortage(cause: unknown): unknown {
  if (!(cause instanceof RangeError && SHORTAGE.test(cause.message))) return cause;
  return new WeftError(`out of memory for a copy of a tensor (${cause.message})`, { cause });
}
