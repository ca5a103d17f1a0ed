import { expect, test } from 'vitest';
import type { HostBlock, Instruction } from './host-program.ts';
import { describeFault } from './json-form.ts';
import { manifestForm } from './manifest-form.ts';
import { writeModule } from './write-module.ts';

const none = { numbers: [], buffers: [] };
const block = (body: unknown[], yields: unknown = none) => ({ body, yields }) as HostBlock;
const branch = (body: unknown[]) => ({
  op: 'if',
  condition: 0,
  ifTrue: block(body),
  ifFalse: block([]),
  results: none,
});
const one = { op: 'const', result: 1, value: '1' };
const dispatch = { op: 'dispatch', kernel: 0, bindings: [0], scalars: [], items: 0, itemCost: 0, scratch: 0 };

/** Its function starts with number 0 and buffer 0. */
function target(body: unknown[], yields: unknown = none) {
  const signature = { inputs: [{ type: 'f32' as const, shape: [null] }], outputs: [] };
  const functions = [{ name: 'main', signature, program: block(body, yields) }];
  const parameters = [{ scope: '', key: 'weight', type: 'f32' as const, shape: [2] }];
  return { name: 'wasm', code: [], kernels: [{ name: 'kernel' }], globals: [], parameters, functions };
}

const faultOf = (stored: unknown) => describeFault({ targets: [stored] }, manifestForm(128));

test.each<[string, unknown[]]>([
  ['body[0].op', [{ op: 'constructor' }]],
  ['body[0].value', [{ ...one, value: '0x' }]],
  ['body[0].result', [{ ...one, result: 'length' }]],
  ['body[0].right', [{ op: 'add', result: 1, left: 0, right: 1 }]],
  ['body[1].size', [branch([one]), { op: 'alloc', result: 1, size: 1 }]],
  ['body[0].bits', [{ op: 'wrap', result: 1, source: 0, bits: 2 ** 40, signed: true }]],
  ['body[0].kernel', [{ ...dispatch, kernel: 1 }]],
  ['body[0].bindings[1]', [{ ...dispatch, bindings: [0, 1] }]],
  ['body[0].scalars, which has more than 4000 items', [{ ...dispatch, scalars: Array(4001).fill(0) }]],
  ['body[0].global', [{ op: 'load', result: 1, global: 0 }]],
  ['body[0].parameter', [{ op: 'fetch', target: 0, parameter: 0 }]],
  ['body[0].values[0].type', [{ op: 'trace', key: '', values: [{ type: 'complex<f64>', number: 0 }] }]],
  [
    'body[0].ifTrue.yields.numbers, which has fewer than 1 items',
    [{ ...branch([]), results: { ...none, numbers: [1] } }],
  ],
])('a host program is refused at %s', (place, body) => {
  expect(faultOf(target(body))).toBe(`is malformed at targets[0].functions[0].program.${place}`);
});

const segment = { offset: 64, size: 8, checksum: 0 };

test.each<[string, object]>([
  ['code[0].bytes.size', { code: [{ features: [], bytes: { ...segment, size: 65 } }] }],
  ['code[0].bytes.offset', { code: [{ features: [], bytes: { ...segment, offset: 8 } }] }],
  ['code, which has more than 64 items', { code: Array(65).fill({ features: [], bytes: segment }) }],
  ['globals[0]', { globals: [{ name: 'weight', size: 4, contents: segment }] }],
  ['globals[0]', { globals: [{ name: 'weight', size: 4, parameter: 0 }] }],
  ['globals[0]', { globals: [{ name: 'weight', size: 8, parameter: 1 }] }],
  ['parameters[0].type', { parameters: [{ scope: '', key: '', type: '__proto__', shape: [] }] }],
  ['functions[0].program.yields.buffers, which has more than 0 items', target([], { numbers: [], buffers: [0] })],
])('a target is refused at %s', (place, change) => {
  expect(faultOf({ ...target([]), ...change })).toBe(`is malformed at targets[0].${place}`);
});

test('variants of code that name the same bytes each count towards the limit', () => {
  const variant = { features: [], bytes: { ...segment, size: 2 ** 29 } };
  const faults = [2, 3].map((length) =>
    describeFault({ targets: [{ ...target([]), code: Array(length).fill(variant) }] }, manifestForm(2 ** 30)),
  );
  expect(faults).toEqual([undefined, 'is malformed at targets[0].code, which exceeds the limit of 1 GiB']);
});

test('blocks nest 500 deep, and a module with more is not even written', () => {
  const nested = (depth: number): Instruction[] => (depth === 0 ? [] : [branch(nested(depth - 1)) as Instruction]);
  expect(faultOf(target(nested(500)))).toBeUndefined();
  expect(() => writeModule([target(nested(501))])).toThrow('which is more than 500 blocks deep');
});
