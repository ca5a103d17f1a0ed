// Parsers for the values of options.

import { InvalidArgumentError } from 'commander';

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function nonNegativeNumber(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of at least 0.');
}

/** For an option of which a second value would silently replace the first. */
export function onlyOnce(value: string, earlier?: string): string {
  if (earlier === undefined || earlier === value) return value;
  throw new InvalidArgumentError(`It takes one value, and has '${earlier}' already.`);
}

/** Gathers the values of an option that may be repeated. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
