// Loads koffi. It is looked up while running, so that bundlers see no import to resolve.

import { messageOf } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import type * as Koffi from 'koffi';

/** `subject` is what needs it, for messages: "native code", say. */
export function loadKoffi(subject: string): typeof Koffi {
  if (!globalThis.process?.getBuiltinModule) throw new IncompatibleCodeError(`${subject} runs only in Node`);
  try {
    return process.getBuiltinModule('module').createRequire(import.meta.url)('koffi') as typeof Koffi;
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    throw new IncompatibleCodeError(`${subject} needs the package koffi, which did not load: ${reason}`, { cause });
  }
}
