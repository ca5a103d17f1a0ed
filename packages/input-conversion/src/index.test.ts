import { Options, parse } from '@weft/ir-core';
import { expect, it } from 'vitest';
import { inputConversionPipeline } from './index.ts';

const inputType = (name) => ({
  name,
  detect: (module) => module.body.operations.some((op) => op.name.startsWith(`${name}.`)),
  pipeline: () => [{ name: `${name}-to-linalg` }],
});
const available = [
  inputType('red'),
  inputType('blue'),
  { ...inputType('pink'), alsoConverts: ['red'] },
  { ...inputType('trim'), accompanies: ['blue'] },
  { name: 'rose', alsoConverts: ['red'], pipeline: () => [{ name: 'rose-to-linalg' }] },
  { name: 'plain', pipeline: () => [{ name: 'plain-to-linalg' }] },
];

function passesFor(dialects, requested) {
  const module = parse(dialects.map((dialect) => `"${dialect}.op"() : () -> ()`).join('\n'), []);
  const passes = inputConversionPipeline(module, requested, available, new Options([]));
  return passes.map(({ name }) => name).filter((name) => name.endsWith('-to-linalg'));
}

it.each([
  [[], 'auto', []],
  [['blue'], 'auto', ['blue-to-linalg']],
  [['blue', 'red'], 'auto', ['red-to-linalg', 'blue-to-linalg']],
  [['blue', 'red'], 'blue', ['blue-to-linalg']],
  [[], 'red', ['red-to-linalg']],
  [[], 'none', []],
  [['red'], 'plain', ['plain-to-linalg']],
  [['red'], 'pink', ['pink-to-linalg']],
  [['red'], 'rose', ['rose-to-linalg']],
  [['trim'], 'blue', ['blue-to-linalg', 'trim-to-linalg']],
])('converts a module of %j as %s with %j', (dialects, requested, passes) => {
  const names = passesFor(dialects, requested);
  expect(names.filter((name) => name.endsWith('-to-linalg'))).toEqual(passes);
  // What is all a frontend's needs no more than this.
  if (dialects.length > 0) expect(names).toEqual(passes);
});

it.each(['none', 'red', 'pink', 'rose'])('says what it found instead of %s', (requested) => {
  expect(() => passesFor(['blue'], requested)).toThrow(`--iree-input-type is ${requested}, but the module holds blue`);
});
