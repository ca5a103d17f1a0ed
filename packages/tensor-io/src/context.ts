// Adds the place of a failure to its message.

import { WeftError } from '@weft/module-format';

/** Runs `action`, and puts `place` in front of the message of any `WeftError` from it. */
export async function inContext<T>(place: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof WeftError ? new WeftError(`${place}: ${error.message}`) : error;
  }
}
