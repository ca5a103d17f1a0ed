// Modules that no compiler wrote, and models whose names look like code.
import { readModule, writeModule, type Instruction, type TargetProgram } from '@weft/module-format';
import { expect, onTestFinished, test } from 'vitest';
import { createSession, load, tensorToNumbers, type LoadOptions } from './index.ts';

const NEGATE = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = stablehlo.negate %x : tensor<4xf32>
  return %y : tensor<4xf32>
}`;

async function compiled(target: string): Promise<TargetProgram> {
  const module = await readModule(await createSession([`--iree-hal-target-backends=${target}`]).compile(NEGATE));
  const [stored] = module.targets;
  return { ...stored, globals: [], code: [{ features: [], bytes: await module.read(stored.code[0].bytes) }] };
}

const [wasm, vmvx] = [await compiled('wasm'), await compiled('vmvx')];

async function run(target: TargetProgram, options: LoadOptions = {}): Promise<number[]> {
  const model = await load(writeModule([target]), options);
  try {
    return tensorToNumbers((await model.run([1, 2, 3, 4]))[0]);
  } finally {
    await model.dispose();
  }
}

/** Number register `i` holds `constants[i]`, and the result is in buffer 1. */
function withProgram(target: TargetProgram, constants: readonly number[], body: Instruction[]): TargetProgram {
  const setting = constants.map((value, result): Instruction => ({ op: 'const', result, value: String(value) }));
  const program = { body: [...setting, ...body], yields: { numbers: [], buffers: [1] } };
  return { ...target, functions: [{ ...target.functions[0], program }] };
}

function withCode(change: (code: string) => string): TargetProgram {
  const bytes = Buffer.from(change(Buffer.from(wasm.code[0].bytes).toString('latin1')), 'latin1');
  return { ...wasm, code: [{ features: [], bytes }] };
}

test.each<[string, (code: string) => string]>([
  ['must import env.memory, and nothing else', (code) => code.replace('\x03env', '\x03web')],
  ['must import env.memory, and nothing else', (code) => code.replace('\x01\x03env', '\x02\x03env')],
  // A function that runs at once, and a memory of its own.
  ['has a section of kind 8', (code) => `${code}\x08\x01\0`],
  ['has a section of kind 5', (code) => `${code}\x05\x03\x01\0\x01`],
  ['has a table that is not just its kernels', (code) => code.replace('\x70\x01\x01\x01', '\x70\x01\x7f\x7f')],
  // A table that may grow, and an array type, with either of which it could take memory outside its own.
  ['has a table that is not just its kernels', (code) => code.replace('\x70\x01\x01\x01', '\x70\x01\x01\x7f')],
  ['has a type that is not that of a function of numbers', (code) => `${code}\x01\x04\x01\x5e\x7f\x01`],
  ['lacks the function replay', (code) => code.replace('\x06replay', '\x06repeat')],
])('WebAssembly is refused if it %s (%#)', (fault, change) =>
  expect(run(withCode(change))).rejects.toThrow(`the module is damaged: its WebAssembly ${fault}`),
);

test("a feature may have the name of any object's property", async () => {
  const code = [{ ...wasm.code[0], features: ['constructor'] }];
  await expect(run({ ...wasm, code })).rejects.toThrow('missing or turned off: constructor');
});

const view: Instruction = { op: 'view', result: 1, source: 0, offset: 0 };
const dispatch: Instruction = {
  op: 'dispatch',
  kernel: 0,
  bindings: [1, 1],
  scalars: [],
  items: 1,
  itemCost: 1,
  scratch: 2,
};
const square: Instruction = { op: 'mul', result: 0, left: 0, right: 0 };

test.each<[string, TargetProgram]>([
  ['bytes -64 to -48 lie outside a tensor', withProgram(wasm, [-64], [view])],
  [
    'trapped (memory access out of bounds)',
    withProgram(wasm, [2 ** 31, 1, 0], [view, dispatch, { ...view, offset: 2 }]),
  ],
  ["reaches outside the model's memory", withProgram(vmvx, [2 ** 31, 1, 0], [view, dispatch, { ...view, offset: 2 }])],
  ['does not take 1 bindings', withProgram(vmvx, [0, 1, 0], [view, { ...dispatch, bindings: [1] }])],
  ['@other is not defined', { ...vmvx, kernels: [{ name: 'other' }] }],
  ['exceeds the limit of 1,000 bits', withProgram(wasm, [3], [...Array<Instruction>(40).fill(square), view])],
])('a program is stopped: %s', (message, target) => expect(run(target)).rejects.toThrow(message));

test('a parameter is not written past the end of its buffer', async () => {
  const body: Instruction[] = [
    { op: 'const', result: 0, value: '4' },
    { op: 'alloc', result: 0, size: 0 },
    { op: 'fetch', target: 0, parameter: 0 },
  ];
  const spec = { scope: '', key: '__proto__', type: 'f32' as const, shape: [2] };
  const target = { ...wasm, parameters: [spec], initializer: { body, yields: { numbers: [], buffers: [] } } };
  const entries = new Map([[spec.key, { size: 8, read: () => new Uint8Array(8) }]]);
  await expect(run(target, { parameters: { entries } })).rejects.toThrow("no room for the parameter '__proto__'");
});

test("a model that is given an earlier one's memory finds nothing in it", async () => {
  const { Memory } = WebAssembly;
  // They are held here, so that the collector can't make the test pass by taking them.
  const made: WebAssembly.Memory[] = [];
  const construct = (_: unknown, [limits]: [WebAssembly.MemoryDescriptor]) => made[made.push(new Memory(limits)) - 1];
  WebAssembly.Memory = new Proxy(Memory, { construct });
  onTestFinished(() => void (WebAssembly.Memory = Memory));
  const options = { inline: true, threads: 2, parallelThreshold: 0 };
  expect(await run(wasm, options)).toEqual([-1, -2, -3, -4]);
  const madeForFirst = made.length;
  // It returns its second buffer unwritten, where the first model left its result.
  expect(await run(withProgram(wasm, [16], [{ op: 'alloc', result: 1, size: 0 }]), options)).toEqual([0, 0, 0, 0]);
  expect(made).toHaveLength(madeForFirst);
});

test.each(['webgpu', 'vulkan-spirv'])("a model's names and locations stay out of the code for %s", async (target) => {
  const odd = String.raw`"odd*/\0A}(){"`;
  const source = NEGATE.replace('@main', `@${odd}`).replace(/negate.*/, `$& loc(${odd}:1:2)`);
  const texts: string[] = [];
  const onExecutable = (name: string, text: string) => void (/\.(wgsl|spvasm)$/.test(name) && texts.push(text));
  await createSession([`--iree-hal-target-backends=${target}`]).compile(source, { onExecutable });
  expect(texts).toEqual([expect.not.stringContaining('odd')]);
});
