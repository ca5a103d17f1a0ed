import { describe, expect, it } from 'vitest';
import { check, count } from '../../test/programs.ts';
import { applyPatterns } from './apply-patterns.ts';
import { foldGlobals } from './fold-globals.ts';
import { simplifyGlobalAccesses } from './simplify-global-accesses.ts';

const T = 'tensor<2xf32>';
const load = (name: string, global = 'state'): string => `%${name} = util.global.load @${global} : ${T}`;
const store = (name: string, global = 'state'): string => `util.global.store %${name}, @${global} : ${T}`;
const add = (name: string, a: string, b: string): string => `%${name} = arith.addf %${a}, %${b} : ${T}`;
const repeat = (...body: string[]): string => `scf.for %i = %c0 to %c3 step %c1 {\n${body.join('\n')}\n}`;
const program = (...body: string[]): string => `
  util.global private mutable @state = dense<1.0> : ${T}
  util.global private @fixed = dense<[2.0, 3.0]> : ${T}
  func.func @main(%x: ${T}) -> ${T} {
    ${[0, 1, 3].map((at) => `%c${at} = arith.constant ${at} : index`).join('\n')}
    ${body.join('\n')}
    return %y : ${T}
  }`;

describe('iree-util-simplify-global-accesses', () => {
  const passes = [simplifyGlobalAccesses];

  it('forwards a store to a load, and keeps only the last store', async () => {
    const source = program(load('a'), add('b', 'a', 'x'), store('b'), load('c'), add('y', 'c', 'x'), store('y'));
    const output = await check(
      passes,
      source,
      'CHECK: arith.addf\nCHECK-NEXT: arith.addf\nCHECK-NEXT: util.global.store',
    );
    expect([count(output, '.load'), count(output, '.store')]).toEqual([1, 1]);
  });

  it('loads a constant global once, outside any loop', async () => {
    const source = program(repeat(load('a', 'fixed'), store('a')), load('y', 'fixed'));
    await check(passes, source, 'CHECK: @main\nCHECK-NEXT: util.global.load @fixed\nCHECK-NOT: load');
  });

  it('keeps the accesses around a loop that makes its own', async () => {
    const source = program(store('x'), repeat(load('a'), add('b', 'a', 'a'), store('b')), load('y'), store('x'));
    await check(passes, source, 'CHECK: store\nCHECK: scf.for\nCHECK: }\nCHECK: load\nCHECK: store');
  });

  it('keeps a store that a failed assertion would leave behind', async () => {
    const assertion = '%true = arith.constant true\ncf.assert %true, "holds"';
    await check(
      passes,
      program(add('y', 'x', 'x'), store('x'), assertion, store('y')),
      'CHECK: store\nCHECK: assert\nCHECK: store',
    );
  });

  it('runs on initializers', async () => {
    const initializer = `util.initializer {\n${[load('a'), load('b'), add('c', 'a', 'b'), store('c')].join('\n')}\nutil.return }`;
    await check(passes, program(load('y')) + initializer, 'CHECK: util.initializer\nCHECK: load\nCHECK-NOT: load');
  });
});

describe('iree-util-apply-patterns', () => {
  it('erases an unused load, and a store of what was just loaded', async () => {
    await check(
      [applyPatterns],
      program(load('a'), add('y', 'x', 'x'), store('a')),
      'CHECK: @main\nCHECK-NOT: util.global',
    );
  });

  it('keeps a store that puts an old value back', async () => {
    await check([applyPatterns], program(load('y'), store('x'), store('y')), 'CHECK: store\nCHECK: store');
  });

  it('stops a for loop carrying what never changes', async () => {
    const loop = `%y, %z = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %x, %term = %w) -> (${T}, ${T}) {
      ${add('next', 'sum', 'term')}
      scf.yield %next, %term : ${T}, ${T}
    }`;
    const checks = `CHECK: %[[W:\\d+]] = util.global.load\nCHECK: -> (${T})\nCHECK: arith.addf %{{\\w+}}, %[[W]]`;
    await check([applyPatterns], program(load('w', 'fixed'), loop), checks);
  });

  it('keeps two values that trade places', async () => {
    const loop = `%y, %z = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x, %b = %w) -> (${T}, ${T}) {
      scf.yield %b, %a : ${T}, ${T}
    }`;
    await check([applyPatterns], program(load('w', 'fixed'), loop), `CHECK: -> (${T}, ${T})`);
  });

  it('does the same for a while loop', async () => {
    const loop = `%n, %last, %y = scf.while (%i = %c0, %bound = %c3, %a = %x) : (index, index, ${T}) -> (index, index, ${T}) {
      %more = arith.cmpi slt, %i, %bound : index
      scf.condition(%more) %bound, %i, %a : index, index, ${T}
    } do {
    ^bb0(%bound: index, %i: index, %a: ${T}):
      %next = arith.addi %i, %c1 : index
      ${add('b', 'a', 'a')}
      scf.yield %next, %bound, %b : index, index, ${T}
    }`;
    await check([applyPatterns], program(loop), `CHECK: (index, ${T}) -> (index, ${T})`);
  });
});

describe('iree-util-fold-globals', () => {
  const constant = (value: string): string => `%k = arith.constant dense<${value}> : ${T}`;

  it('inlines a global whose stores all write what it starts as', async () => {
    await check([foldGlobals], program(load('y'), constant('1.0'), store('k')), 'CHECK-NOT: util.global');
    await check([foldGlobals], program(load('y'), constant('2.0'), store('k')), 'CHECK: util.global.store');
  });

  it("takes an initializer's constant for the initial value, unless the old one is read first", async () => {
    const initializer = (...first: string[]): string =>
      `util.initializer {\n${[...first, constant('5.0'), store('k')].join('\n')}\nutil.return }`;
    await check([foldGlobals], program(load('y'), store('x')) + initializer(), 'CHECK: @state = dense<5.0>');
    const copying = initializer(load('old'), store('old', 'fixed'));
    await check(
      [foldGlobals],
      program(load('y', 'fixed'), load('a'), store('a')) + copying,
      'CHECK: @state = dense<1.0>',
    );
  });

  it('makes a global that only initializers set constant', async () => {
    const initializer = `util.initializer {\n${[load('a'), add('b', 'a', 'a'), store('b')].join('\n')}\nutil.return }`;
    await check([foldGlobals], program(load('y')) + initializer, 'CHECK: util.global private @state');
  });
});
