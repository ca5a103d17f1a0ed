import { expect, test } from 'vitest';
import { withLeastVersion } from './ptx-version.ts';

const ptx = (version: string, target: string): string =>
  `//\n// Cuda compilation tools\n//\n\n.version ${version}\n.target ${target}\n.address_size 64\n`;

test.each([
  ['sm_60', '6.3'],
  ['sm_80', '7.0'],
  ['sm_86, debug', '7.1'],
  ['sm_90', '7.8'],
  ['sm_90a', '8.0'],
  ['sm_100a', '8.6'],
  ['sm_120f', '8.8'],
])('PTX for %s is labelled %s', (target, version) => {
  expect(withLeastVersion(ptx('10.0', target))).toBe(ptx(version, target));
});

test('there is nothing else to try for the least version, an unknown target, or text that is not PTX', () => {
  for (const text of [ptx('7.0', 'sm_80'), ptx('9.2', 'sm_990'), '.target sm_80', ''])
    expect(withLeastVersion(text)).toBeUndefined();
});
