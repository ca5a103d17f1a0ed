import { onnxOperators } from '@weft/input-onnx';
import { expect, test } from 'vitest';
import { runAten, type Written } from '../test/run-aten.ts';
import { BACKEND_LEGAL_OPS } from './backend-legal-ops.ts';
import { composites } from './composites/index.ts';
import { lowerings } from './lowerings/index.ts';
import { decompositionsByName, definedNameOf, loweringsByName } from './registry.ts';

const repeated = (names: readonly string[]): string[] => names.filter((name, at) => names.indexOf(name) !== at);

test('no op is defined twice', () => {
  expect(repeated(lowerings.flatMap(({ schema }) => schema.names))).toEqual([]);
  expect(repeated(composites.flatMap(({ schema }) => schema.names))).toEqual([]);
  expect(repeated(onnxOperators.map(({ domain, type, since }) => `${domain}.${type}-${since}`))).toEqual([]);
});

test('each backend-legal op has a lowering of its own, and a decomposition', () => {
  expect(BACKEND_LEGAL_OPS.filter((name) => !loweringsByName.has(name) || !decompositionsByName.has(name))).toEqual([]);
});

test.each([
  ['aten.add_.Tensor', 'aten.add.Tensor'],
  ['aten.relu_', 'aten.relu'],
  ['aten.view_copy', 'aten.view'],
  ['aten.slice_copy.Tensor', 'aten.slice.Tensor'],
  ['aten._to_copy', 'aten._to_copy'],
  ['aten.__not__', 'aten.__not__'],
  ['aten.nothing_', undefined],
])('%s is defined as %s', (name, defined) => {
  expect(definedNameOf(name)).toBe(defined);
});

test.each<[string, Written[]]>([
  ['cholesky_inverse', ['f32=1', false]],
  ['prim.min.self_int', [[]]],
  ['convolution_backward', ['1x2xf32=1', '1x2xf32=1', 'f32=1', null, [1], [0], [1], false, null, 1, [true]]],
])('a malformed %s is an error in the input', async (name, args) => {
  await expect(runAten(name, args)).rejects.toMatchObject({ name: 'InvalidInputError' });
});

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...new Set(items.map(keyOf))].sort().map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function onnxRows(): string[] {
  return grouped(onnxOperators, ({ domain, type }) => `${domain || 'ai.onnx'} | ${type}`).map(
    ([name, versions]) => `| ${name} | ${Math.min(...versions.map(({ since }) => since))} |`,
  );
}

function torchRows(): string[] {
  const names = [...new Set([...loweringsByName.keys(), ...decompositionsByName.keys()])].sort();
  const how = (name: string): string =>
    BACKEND_LEGAL_OPS.includes(name) ? 'backend-legal' : decompositionsByName.has(name) ? 'decomposed' : 'lowered';
  return grouped(names, (name) => `\`${name.split('.', 2).join('.')}\` | ${how(name)}`).map(([key, overloads]) => {
    return `| ${key} | ${overloads.map((name) => name.split('.').at(2) ?? 'default').join(', ')} |`;
  });
}

test('the table of supported ops is that of the registries', async () => {
  const page = `# Supported ops

This page is generated from the frontends' registries, by \`npm test -- inputs/torch/src/registry --update\`. A model with any
other op is refused, in one error that lists them all.

## ONNX

An operator is supported from the opset shown to the newest, with the semantics of each. Models start at opset 7.

| Domain | Operator | From opset |
| --- | --- | --- |
${onnxRows().join('\n')}

## PyTorch

The in-place form of an op (\`add_\`) and the copying form of a view (\`view_copy\`) are supported with it. So are constants,
lists, tuples, \`prim.If\` and \`prim.Loop\`. [PyTorch](pytorch.md#decomposition) explains the second column.

| Op | Is | Overloads |
| --- | --- | --- |
${torchRows().join('\n')}
`;
  await expect(page).toMatchFileSnapshot('../../../../docs/supported-ops.md');
});
