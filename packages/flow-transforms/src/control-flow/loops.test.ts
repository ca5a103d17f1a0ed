import { Interpreter } from '@weft/interpreter';
import { parse, runPasses } from '@weft/ir-core';
import { tensorFromValues } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { check, count } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { coreDialects } from '../dialects.ts';
import { elementwiseToLinalg } from '../tensors/elementwise-to-linalg.ts';
import { countLoops } from './count-loops.ts';
import { detensorize } from './detensorize.ts';

interface Loop {
  readonly type?: string;
  readonly start?: string;
  readonly bound?: string;
  readonly test?: string;
  readonly next?: string;
  readonly step?: number | bigint;
}

/** Adds up the values of a counter, which is a tensor. The arguments are -4, -1 and 2, in that order. */
function loop({
  type = 'i32',
  start = '%low',
  bound = '%high',
  test = 'slt, %i, %n',
  next = 'addi %i, %step',
  step = 1,
}: Loop): string {
  const t = `tensor<${type}>`;
  const valueOf = (text: string): string =>
    text.startsWith('%') ? `arith.ori ${text}, ${text}` : `arith.constant dense<${text}>`;
  return `func.func @main(%low: ${t}, %x: ${t}, %high: ${t}) -> (${t}, ${t}) {
    %zero = arith.subi %x, %x : ${t}
    %first = ${valueOf(start)} : ${t}
    %n = ${valueOf(bound)} : ${t}
    %step = arith.constant dense<${step}> : ${t}
    %last, %total = scf.while (%i = %first, %sum = %x) : (${t}, ${t}) -> (${t}, ${t}) {
      %more = arith.cmpi ${test} : ${t}
      %holds = tensor.extract %more[] : tensor<i1>
      scf.condition(%holds) %i, %sum : ${t}, ${t}
    } do {
    ^bb0(%i: ${t}, %sum: ${t}):
      %after = arith.${next} : ${t}
      %larger = arith.addi %sum, %i : ${t}
      scf.yield %after, %larger : ${t}, ${t}
    }
    return %last, %total : ${t}, ${t}
  }`;
}

describe('weft-uplift-while-to-for', () => {
  const passes = [elementwiseToLinalg, countLoops];

  it.each<[string, Loop]>([
    ['up to an argument', {}],
    ['in 64 bits', { type: 'i64', start: '-5000000002', bound: '-4999999999' }],
    ['by a step that passes the bound', { step: 4 }],
    ['up to and including the bound', { test: 'sle, %i, %n', step: 2 }],
    ['with the bound on the left', { test: 'sgt, %n, %i' }],
    ['down', { start: '%high', bound: '%low', test: 'sge, %i, %n', next: 'subi %i, %step', step: 3 }],
    ['until it equals the bound, wrapping on the way', { type: 'i8', start: '120', bound: '-125', test: 'ne, %i, %n' }],
    ['without a sign', { type: 'i8', start: '120', bound: '-125', test: 'ult, %i, %n', step: 4 }],
    ['to a bound at the end of its range', { start: '4', bound: '%zero', test: 'ugt, %i, %n', step: -2 }],
    ['not at all', { start: '%high', bound: '%low' }],
  ])('takes a loop that counts %s', (_, parts) =>
    check(passes, loop(parts), 'CHECK-NOT: scf.while\nCHECK: scf.for\nCHECK-NOT: tensor.extract\nCHECK: scf.yield'),
  );

  it.each<[string, Loop]>([
    ['wraps before it ends', { type: 'i8', start: '0', bound: '120', step: 100 }],
    ['moves away from its bound', { type: 'i8', next: 'subi %i, %step', step: 50 }],
    ['steps by the least i64', { type: 'i64', start: '5', bound: '%x', test: 'sgt, %i, %n', step: -(2n ** 63n) }],
    ['doubles', { start: '1', bound: '9', next: 'addi %i, %i' }],
    ['has a bound that varies', { start: '3', test: 'slt, %sum, %i', next: 'addi %i, %step' }],
  ])('leaves one that %s', (_, parts) => check(passes, loop(parts), 'CHECK: scf.while'));

  it('refuses at run time a wide counter that wraps', async () => {
    const wrapping = loop({ start: '-4', bound: '%x', test: 'ult, %i, %n', step: 1431655766 });
    const module = parse(wrapping, coreDialects);
    await runPasses(module, passes);
    const inputs = [0, -1, 0].map((value) => tensorFromValues('i32', [], [value]));
    expect(() => new Interpreter(module).call('main', inputs)).toThrow('i32 counter overflows before it passes');
  });

  it('computes once what the bounds of two loops share', async () => {
    const source = loop({}).replace(/%last, %total = [^]*(?=return)/, (first) => {
      const earlier = first.replace('%last, %total', '%unused, %subtotal');
      return earlier + first.replace('%sum = %x', '%sum = %subtotal');
    });
    const output = await check(passes, source, 'CHECK: scf.for\nCHECK: scf.for');
    expect(count(output, 'arith.ori')).toBe(2);
  });

  it('takes a loop on scalars', () =>
    check([elementwiseToLinalg, detensorize, canonicalize, countLoops], loop({}), 'CHECK: scf.for {{.*}} -> (i32)'));
});

describe('linalg-detensorize', () => {
  const passes = [elementwiseToLinalg, detensorize];

  it('carries and computes scalars, and stores only the results', () =>
    check(
      passes,
      loop({ start: '1', bound: '9', next: 'addi %i, %i' }),
      `
      CHECK-NOT: linalg.generic
      CHECK: scf.while {{.*}} : (i32, i32) -> (i32, i32)
      CHECK-NOT: {{linalg|tensor}}
      CHECK: scf.yield
      CHECK: linalg.generic`,
    ));

  it('leaves what a kernel computes in a loop there', async () => {
    const source = loop({}).replace(
      '%larger = arith.addi %sum, %i',
      '%ones = math.ctpop %i : tensor<i32>\n%larger = arith.addi %sum, %ones',
    );
    await check(
      passes,
      source,
      'CHECK: scf.while {{.*}} : (i32, tensor<i32>) -> (i32, tensor<i32>)\nCHECK-NOT: tensor.extract\nCHECK: return',
    );
  });
});
