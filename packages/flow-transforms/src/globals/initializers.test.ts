import { checkPasses } from '@weft/ir-core/testing';
import { expect, it } from 'vitest';
import { check, count, main } from '../../test/programs.ts';
import { coreDialects } from '../dialects.ts';
import { combineInitializers } from './combine-initializers.ts';
import { evaluateConstants } from './evaluate-constants.ts';
import { exportParameters } from './export-parameters.ts';

const T = 'tensor<2xf32>';
const declare = (...names: string[]): string => names.map((name) => `util.global private @${name} : ${T}`).join('\n');
const load = (name: string): string => `%${name} = util.global.load @${name} : ${T}`;
const define = (name: string, op: string): string =>
  `%new_${name} = ${op} : ${T}\nutil.global.store %new_${name}, @${name} : ${T}`;
const initializer = (...lines: string[]): string => `util.initializer {\n${lines.join('\n')}\nutil.return\n}`;
const sumOf = (a: string, b: string): string =>
  main('', 'y: 2', load(a), load(b), `%y = arith.addf %${a}, %${b} : ${T}`);

it('drops the globals between initializers, and merges those that are computed alike', async () => {
  const output = await check(
    [combineInitializers],
    `util.global private @w = dense<[1.0, 2.0]> : ${T}
    ${declare('between', 'a', 'b')}
    ${initializer(load('w'), define('between', 'arith.negf %w'))}
    ${initializer(load('between'), define('a', 'math.exp %between'))}
    ${initializer(load('w'), `%n = arith.negf %w : ${T}`, define('b', 'math.exp %n'))}
    ${sumOf('a', 'b')}`,
    'CHECK: util.global.store {{.*}}, @a',
  );
  expect(['util.initializer', '@between', '@b ', 'math.exp'].map((word) => count(output, word))).toEqual([1, 0, 0, 1]);
});

it.each([
  ['a copy of a global from before it is set', [load('a'), `util.global.store %a, @b : ${T}`]],
  ['a global that is read before it is set', [load('a'), define('b', 'arith.negf %a')]],
  ['what a function reads before it is set', [define('b', 'func.call @read()').replace(': ', ': () -> ')]],
])('keeps %s', async (_, first) => {
  const source = `${declare('a', 'b')}
    func.func private @read() -> ${T} {\n${load('a')}\nreturn %a : ${T}\n}
    ${initializer(...first)}
    ${initializer(define('a', 'arith.constant dense<[1.0, 2.0]>'))}
    ${sumOf('a', 'b')}`;
  for (const pass of [combineInitializers, evaluateConstants()]) await check([pass], source, 'CHECK: store {{.*}}, @a');
});

it('finishes with one weight before it loads the next', () =>
  check(
    [combineInitializers],
    `util.global private @v = dense<[1.0, 2.0]> : ${T}
    util.global private @w = dense<[3.0, 4.0]> : ${T}
    ${declare('a', 'b')}
    ${initializer(load('v'), load('w'), define('a', 'arith.negf %w'), define('b', 'arith.negf %v'))}
    ${sumOf('a', 'b')}`,
    `CHECK: util.global.load @w
    CHECK-NEXT: arith.negf
    CHECK-NEXT: util.global.store
    CHECK-NEXT: util.global.load @v`,
  ));

it('evaluates the constants of an initializer that also reads a parameter', () =>
  checkPasses(
    `util.global private @w = #flow.parameter.named<"w"> : ${T}
    ${declare('a', 'b')}
    ${initializer(load('w'), define('a', 'arith.negf %w'), define('b', 'arith.constant dense<[1.0, 2.0]>'))}
    // CHECK: @a : tensor
    // CHECK-NEXT: @b = dense<[1.0, 2.0]>
    // CHECK: arith.negf
    // CHECK-NOT: @b`,
    coreDialects,
    [evaluateConstants()],
  ));

it('leaves a store that follows a load of its global', () =>
  check(
    [evaluateConstants()],
    `util.global private mutable @state = dense<[1.0, 2.0]> : ${T}
    ${declare('before')}
    ${initializer(load('state'), define('before', 'arith.negf %state'))}
    ${initializer(define('state', 'arith.constant dense<[5.0, 7.0]>'))}
    ${sumOf('before', 'state')}`,
    'CHECK: util.global.store {{.*}}, @state',
  ));

it('exports each weight under a key of its own, and leaves splats and small constants', async () => {
  const exported = new Map();
  await checkPasses(
    `util.global private @old = #flow.parameter.named<"s"::"w"> : ${T}
    func.func @main() -> (${T}, ${T}, ${T}, ${T}, tensor<2xi8>) {
      ${load('old')}
      %0 = arith.constant dense<[1.0, 2.0]> : ${T} loc("w")
      %1 = arith.constant dense<[3.0, 4.0]> : ${T}
      %2 = arith.constant dense<5.0> : ${T}
      %3 = arith.constant dense<[6, 7]> : tensor<2xi8>
      return %old, %0, %1, %2, %3 : ${T}, ${T}, ${T}, ${T}, tensor<2xi8>
    }
    // CHECK: #flow.parameter.named<"s"::"w_1">
    // CHECK: dense<5.0>
    // CHECK: dense<[6, 7]>`,
    coreDialects,
    [exportParameters('s', exported)],
    ['--iree-parameter-export-minimum-size=8'],
  );
  expect([...exported].map(([key, { data }]) => `${key}=${data}`)).toEqual(['w_1=1,2', 'constant_1=3,4']);
});
