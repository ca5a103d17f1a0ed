import { flowDialect } from '@weft/dialect-flow';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { dims, parse, verify } from '@weft/ir-core';
import { tensorToNumbers, writeModule } from '@weft/module-format';
import { load, readCommands } from '@weft/runtime';
import type { Command, Driver, Input } from '@weft/runtime';
import { expect, test } from 'vitest';
import { buildHostProgram } from './build-host-program.ts';

const V = 'tensor<?xi32>';
const count = dims.symbol('count');

function build(body: string) {
  const source = `
    flow.executable private @add {
      builtin.module {
        func.func @add(%x: ${V}, %y: ${V}, %n: index) -> ${V} { return %x : ${V} }
      }
    }
    ${body}`;
  const module = parse(source, [...standardDialects, utilDialect, flowDialect]);
  verify(module);
  return buildHostProgram(module, () => ({
    scalars: [count],
    launches: [{ kernel: 0, items: count, itemCost: 1, scratch: 0 }],
  }));
}

/** Runs on a device whose one kernel adds two vectors. */
async function start(body: string) {
  const memory = new Uint8Array(1 << 16);
  const words = new Int32Array(memory.buffer);
  const seen = { commands: [] as Command[], end: 0 };
  const execute = (command: Command) => {
    seen.commands.push(command);
    if (command.kind === 'copy')
      return void memory.copyWithin(command.target, command.source, command.source + command.size);
    const [x, y, sum] = command.bindings.map((address) => address / 4);
    for (let item = 0; item < command.items; item++) words[sum + item] = words[x + item] + words[y + item];
  };
  const driver: Driver = {
    name: 'test',
    createDevice: () => ({
      threads: 1,
      inline: true,
      notes: [],
      firstAddress: 0,
      reserve: (end) => (seen.end = end),
      write: (address, bytes) => memory.set(bytes, address),
      replay: (table) => [...readCommands(table)].forEach(execute),
      read: (ranges) => ranges.map(({ address, size }) => memory.slice(address, address + size)),
      dispose: () => {},
    }),
  };
  const bytes = writeModule([{ name: 'test', code: [], kernels: [{ name: 'kernel' }], ...build(body) }]);
  const model = await load(bytes, { drivers: [driver], poison: true });
  const run = async (...inputs: Input[]) => (await model.run(...inputs)).map(tensorToNumbers);
  return { run, seen, copies: () => seen.commands.filter(({ kind }) => kind === 'copy').length };
}

const add = (x: string, y: string, result = V) =>
  `flow.dispatch @add::@add(${x}, ${y}, %n) : (${V}, ${V}, index) -> ${result}{%n}`;
const addInto = (x: string, y: string) => add(x, y, x);
const prologue = `
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : ${V}`;

test('a long chain needs the memory of two tensors', async () => {
  const chain = Array.from({ length: 10 }, (_, step) => `%v${step + 1} = ${add(`%v${step}`, `%v${step}`)}`);
  const { run, seen } = await start(`func.func @main(%x: ${V}) -> ${V} { ${prologue}
    %v0 = util.optimization_barrier %x : ${V}
    ${chain.join('\n')}
    return %v10 : ${V} }`);
  expect(await run([1, 2])).toEqual([[1024, 2048]]);
  expect(seen.end).toBe(3 * 64);
  expect(await run([])).toEqual([[]]);
});

test.each([
  ['%r', 0, [11]],
  ['%x', 1, [1]],
])('a tied operand is copied only if it lives on: returning %s', async (returned, copyCount, expected) => {
  const { run, copies } = await start(`func.func @main(%x: ${V}, %y: ${V}) -> (${V}, ${V}) { ${prologue}
    %r = ${addInto('%x', '%y')}
    return %r, ${returned} : ${V}, ${V} }`);
  expect([await run([1], [10]), copies()]).toEqual([[[11], expected], copyCount]);
});

test('a loop and a branch inside it update in place, and free what they borrow', async () => {
  const { run, seen, copies } = await start(`func.func @main(%x: ${V}, %y: ${V}) -> ${V} { ${prologue}
    %limit = arith.constant 100 : index
    %r = scf.for %i = %c0 to %limit step %c1 iter_args(%sum = %x) -> (${V}) {
      %odd = arith.index_cast %i : index to i1
      %unused = ${add('%y', '%y')}
      %next = scf.if %odd -> (${V}) {
        %more = ${addInto('%sum', '%y')}
        scf.yield %more : ${V}
      } else {
        scf.yield %sum : ${V}
      }
      scf.yield %next : ${V}
    }
    %last = ${add('%r', '%r')}
    return %last : ${V} }`);
  expect([await run([1], [10]), copies(), seen.end]).toEqual([[[1002]], 0, 4 * 64]);
});

test('a while loop reads back, swaps its values and changes their sizes', async () => {
  const { run } = await start(`func.func @main(%x: ${V}, %y: ${V}) -> (${V}, ${V}) { ${prologue}
    %r:2 = scf.while (%a = %x, %b = %y) : (${V}, ${V}) -> (${V}, ${V}) {
      %size = tensor.dim %a, %c0 : ${V}
      %head = flow.tensor.load %a[%c0] : ${V}{%size}
      %zero = arith.constant 0 : i32
      %go = arith.cmpi sgt, %head, %zero : i32
      scf.condition(%go) %a, %b : ${V}, ${V}
    } do {
    ^bb0(%a: ${V}, %b: ${V}):
      %size = tensor.dim %a, %c0 : ${V}
      %rest = arith.subi %size, %c1 : index
      %tail = flow.tensor.slice %a[%c1 for %rest] : ${V}{%size} -> ${V}{%rest}
      scf.yield %b, %tail : ${V}, ${V}
    }
    return %r#0, %r#1 : ${V}, ${V} }`);
  expect(await run([1, 2, 3], [4, -5])).toEqual([[-5], [3]]);
  expect(await run([0], [4])).toEqual([[0], [4]]);
});

test('initializers fill globals, state persists, and weights are never written', async () => {
  const T = 'tensor<2xi32>';
  const body = `
    util.global private @unused = dense<[5, 6]> : ${T}
    util.global private mutable @state : ${T}
    util.initializer {
      %first = arith.constant dense<100> : ${T}
      util.global.store %first, @state : ${T}
      util.return
    }
    func.func @main() -> ${T} {
      %n = arith.constant 2 : index
      %weight = arith.constant dense<[1, 2]> : ${T}
      %old = util.global.load @state : ${T}
      %x = flow.tensor.reshape %weight : ${T} -> ${V}{%n}
      %y = flow.tensor.reshape %old : ${T} -> ${V}{%n}
      %sum = ${addInto('%x', '%y')}
      %new = flow.tensor.reshape %sum : ${V}{%n} -> ${T}
      util.global.store %new, @state : ${T}
      return %old : ${T}
    }`;
  const { run } = await start(body);
  expect([await run(), await run(), await run()]).toEqual([[[100, 100]], [[101, 102]], [[102, 104]]]);
  expect(build(body).globals.map(({ name }) => name)).not.toContain('unused');
});

test.each([
  ['addi', 127, 1, -128],
  ['muli', 100, 3, 44],
  ['divsi', -7, 2, -3],
  ['divsi', -128, -1, -128],
  ['divsi', 7, 0, -1],
  ['divui', -2, 2, 127],
  ['floordivsi', -7, 2, -4],
  ['remsi', -7, 2, -1],
  ['remui', -7, 0, -7],
  ['minui', -1, 3, 3],
  ['maxsi', -1, 3, 3],
  ['xori', -1, 5, -6],
  ['shli', 1, 7, -128],
  ['shli', 1, -1, 0],
  ['shrsi', -8, 100, -1],
  ['shrui', -8, 1, 124],
  ['cmpi ugt,', -1, 1, 1],
  ['cmpi sgt,', -1, 1, 0],
  ['cmpi sge,', 1, 1, 1],
  ['cmpi ult,', 1, 1, 0],
])('arith.%s on the bytes %i and %i gives %i', async (name, left, right, expected) => {
  const { run } = await start(`func.func @main(%x: tensor<2xi8>) {
    %low = arith.constant -5 : index
    %high = arith.constant 5 : index
    %left = flow.tensor.load %x[%low] : tensor<2xi8>
    %right = flow.tensor.load %x[%high] : tensor<2xi8>
    %result = arith.${name} %left, %right : i8
    %shown = arith.${name.startsWith('cmpi') ? 'index_castui %result : i1' : 'index_cast %result : i8'} to index
    %false = arith.constant false
    "weft.assert"(%false, %shown) {message = "got {0}."} : (i1, index) -> ()
    return }`);
  await expect(run([left, right])).rejects.toThrow(`main: got ${expected}.`);
});

test('a signature has the names and element types that callers know', () => {
  const { functions } = build(`func.func @main(
    %x: tensor<?x2xf32> {weft.name = "z", weft.element_type = complex<f32>}, %y: tensor<i32> {weft.element_type = ui32}
  ) -> tensor<i32> { return %y : tensor<i32> }`);
  expect(functions[0].signature).toEqual({
    inputs: [
      { name: 'z', type: 'complex<f32>', shape: [null] },
      { type: 'ui32', shape: [] },
    ],
    outputs: [{ type: 'i32', shape: [] }],
  });
});

test('what the host cannot do is listed at once', () => {
  const body = `func.func @main(%x: tensor<i32>, %y: tensor<f16>) -> tensor<i32> {
    %sum = arith.addi %x, %x : tensor<i32>
    %float = flow.tensor.load %y : tensor<f16>
    return %sum : tensor<i32> }`;
  expect(() => build(body)).toThrow(/2 operations.*\n.*arith.addi on tensors.*\n.*flow.tensor.load on f16/);
  expect(() => build('func.func @main(%x: f32) { return }')).toThrow('argument 0 of @main has the type f32');
});
