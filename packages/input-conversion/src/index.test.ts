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
  { name: 'plain', pipeline: () => [{ name: 'plain-to-linalg' }] },
];

function passesFor(dialects, requested) {
  const module = parse(dialects.map((dialect) => `"${dialect}.op"() : () -> ()`).join('\n'), []);
  return inputConversionPipeline(module, requested, available, new Options([])).map(({ name }) => name);
}

it.each([
  [[], 'auto', []],
  [['blue'], 'auto', ['blue-to-linalg']],
  [['blue', 'red'], 'auto', ['red-to-linalg', 'blue-to-linalg']],
  [['blue', 'red'], 'blue', ['blue-to-linalg']],
  [[], 'red', ['red-to-linalg']],
  [[], 'none', []],
  [['red'], 'plain', ['plain-to-linalg']],
])('converts a module of %j as %s with %j', (dialects, requested, passes) => {
  expect(passesFor(dialects, requested)).toEqual([...passes, 'iree-linalg-ext-expand']);
});

it.each(['none', 'red'])('says what it found instead of %s', (requested) => {
  expect(() => passesFor(['blue'], requested)).toThrow(`--iree-input-type is ${requested}, but the module holds blue`);
});
