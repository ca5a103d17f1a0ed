import { expect, test } from 'vitest';
import { flagValue, splitFlags, withFlag } from './flag-text.ts';

const list = { name: 'dim', aliases: ['size'], kind: 'list', default: [], help: '' } as const;
const toggle = { name: 'verify', kind: 'boolean', default: false, help: '' } as const;

test('quotes keep a flag whole', () => {
  expect(splitFlags(` --a  --dim="past + 1=3"\n'--b=c d' `)).toEqual(['--a', '--dim=past + 1=3', '--b=c d']);
});

test('a value is read as the compiler reads it', () => {
  expect(flagValue('--dim=a=1 --verify --size=b=2', list)).toBe('a=1,b=2');
  expect(['', '--verify', '--verify --verify=false'].map((text) => flagValue(text, toggle))).toEqual([
    'false',
    'true',
    'false',
  ]);
});

test('setting a value replaces its flags under any name, and leaves the others', () => {
  expect(withFlag('--size=a=1 --other="x y"', list, 'n + 1=2')).toBe('--other="x y" --dim="n + 1=2"');
  expect(withFlag('--a', toggle, 'true')).toBe('--a --verify');
  expect(withFlag('--a --verify', toggle, 'false')).toBe('--a');
});
