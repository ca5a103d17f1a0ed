// The flags by which a command takes some of the cases in its folders.
import { WeftError } from '@weft/module-format';
import { InvalidArgumentError } from 'commander';
import { findCases, type Case } from './cases.ts';

export interface Selection {
  readonly filter?: RegExp;
  readonly every: number;
}

export function selectCases(folders: readonly string[], { filter, every }: Selection): Case[] {
  const cases = folders
    .flatMap(findCases)
    .filter(({ name }) => filter?.test(name) ?? true)
    .filter((_, position) => position % every === 0);
  if (cases.length === 0) throw new WeftError(`no case matches ${filter}`);
  return cases;
}

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}
