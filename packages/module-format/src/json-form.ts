// Checks that the JSON in a module has the form that its reader relies on.

import { WeftError } from './error.ts';

/** Gives nothing for a good value. Otherwise it gives the path to the first bad part, which is empty for the value itself. */
export type Form = (value: unknown) => string | undefined;

type Fields = Readonly<Record<string, unknown>>;

export function valueForm(isGood: (value: unknown) => boolean): Form {
  return (value) => (isGood(value) ? undefined : '');
}

/** A whole number from `least` to `greatest`. */
export function between(least: number, greatest = Number.MAX_SAFE_INTEGER): Form {
  return valueForm((value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= greatest);
}

export function oneOf(choices: readonly unknown[]): Form {
  return valueForm((value) => choices.includes(value));
}

export const count = /* @__PURE__ */ between(0);
export const text = /* @__PURE__ */ valueForm((value) => typeof value === 'string');
export const flag = /* @__PURE__ */ oneOf([true, false]);

export function optional(form: Form): Form {
  return (value) => (value === undefined ? undefined : form(value));
}

export function listOf(form: Form, least = 0, most = Infinity): Form {
  return (list) => {
    if (!Array.isArray(list)) return '';
    if (list.length > most) return `, which has more than ${most} items`;
    if (list.length < least) return `, which has fewer than ${least} items`;
    for (let index = 0; index < list.length; index++) {
      const fault = form(list[index]);
      if (fault !== undefined) return `[${index}]${fault}`;
    }
    return undefined;
  };
}

/** The fields are checked in the order given. Any others are ignored. */
export function fields(forms: Readonly<Record<string, Form>>): Form {
  const entries = Object.entries(forms);
  return (object) => {
    if (typeof object !== 'object' || object === null) return '';
    for (const [name, form] of entries) {
      const fault = form((object as Fields)[name]);
      if (fault !== undefined) return `.${name}${fault}`;
    }
    return undefined;
  };
}

/** For a form that depends on the value, which is first found to have the form `known`. */
export function refined<T>(known: Form, formOf: (value: T) => Form): Form {
  return (value) => known(value) ?? formOf(value as T)(value);
}

const LONGEST_PATH = 160;

/** `is malformed at targets[0].name`, or nothing for a good value. */
export function describeFault(value: unknown, form: Form): string | undefined {
  const path = form(value)?.replace(/^\./, '');
  if (path === undefined) return undefined;
  return `is malformed${path && ' at '}${path.length > LONGEST_PATH ? '...' : ''}${path.slice(-LONGEST_PATH)}`;
}

/** `subject` is what the module's errors call the JSON, as in `its manifest`. `name` is the module's. */
export function decodeJson<T>(bytes: Uint8Array, form: Form, subject: string, name?: string): T {
  const damaged = (fault: string) =>
    new WeftError(`${name ? `${name}: ` : ''}the module is damaged: ${subject} ${fault}`);
  let value: unknown;
  try {
    // Browsers refuse to decode shared memory, so decode a copy.
    value = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes)));
  } catch {
    throw damaged('is not JSON');
  }
  const fault = describeFault(value, form);
  if (fault) throw damaged(fault);
  return value as T;
}
