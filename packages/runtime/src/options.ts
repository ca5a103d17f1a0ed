// Checks the options that a caller gives, who may have no types to keep them right.

import { WeftError } from '@weft/module-format';

/** What an option must be, in words, and the test for that. */
type Rule = readonly [string, (value: unknown) => boolean];

const MOST_THREADS = 256;

const isString = (value: unknown) => typeof value === 'string';
const hasMethod = (name: string) => (value: unknown) => typeof Object(value)[name] === 'function';

const CALLBACK: Rule = ['a function', (value) => typeof value === 'function'];
const SWITCH: Rule = ['true or false', (value) => typeof value === 'boolean'];

const RULES: Readonly<Record<string, Rule>> = {
  // It may be from another realm.
  signal: ['an AbortSignal', hasMethod('throwIfAborted')],
  function: ['a name', isString],
  device: ['a name or a list of names', (value) => [value].flat().every(isString)],
  drivers: ['a list of drivers', (value) => Array.isArray(value) && value.every(hasMethod('createDevice'))],
  threads: [
    `a whole number from 1 to ${MOST_THREADS}`,
    (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MOST_THREADS,
  ],
  parallelThreshold: ['0 or more', (value) => typeof value === 'number' && value >= 0],
  inline: SWITCH,
  relaxedSimd: SWITCH,
  poison: SWITCH,
  onProgress: CALLBACK,
  onTrace: CALLBACK,
  onCommands: CALLBACK,
};

/**
 * Throws unless each option of `load` or of a call that is there has a value that it can take. With `known`, there may be no
 * others: a misspelt one would be ignored without a word.
 */
export function checkOptions(options: unknown, known?: readonly string[]): void {
  // A list, or a signal on its own, has no keys to object to.
  if (Object.prototype.toString.call(options) !== '[object Object]') {
    throw new WeftError(`the options must be an object${known ? ` with any of ${known.join(', ')}` : ''}`);
  }
  for (const [key, value] of Object.entries(options as object)) {
    if (known && !known.includes(key)) {
      throw new WeftError(`there is no option '${key}'; the options are ${known.join(', ')}`);
    }
    if (value === undefined || !Object.hasOwn(RULES, key) || RULES[key][1](value)) continue;
    throw new WeftError(`${key} must be ${RULES[key][0]}, but is ${show(value)}`);
  }
}

function show(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}
