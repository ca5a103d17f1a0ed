import { standardDialects } from '@weft/dialect-standard';
import { roundTrip } from '@weft/ir-core/testing';
import { expect, it } from 'vitest';
import { utilDialect } from './index.ts';

const dialects = [...standardDialects, utilDialect];

const PROGRAM = `module {
  util.global private mutable @count = dense<[1, 2]> : tensor<2xi32>
  util.global private @table : tensor<2xi32>
  util.initializer {
    %0 = util.global.load @count : tensor<2xi32>
    util.global.store %0, @table : tensor<2xi32>
    util.return
  }
  func.func @f(%arg0: tensor<2xi32>) {
    %0 = util.optimization_barrier %arg0 : tensor<2xi32>
    util.global.store %0, @count : tensor<2xi32>
    func.return
  }
}
`;

it('prints what it parses', () => {
  expect(roundTrip(PROGRAM, dialects)).toBe(PROGRAM);
});

it('lets only initializers store to an immutable global', () => {
  expect(() => roundTrip(PROGRAM.replace('%0, @count', '%0, @table'), dialects)).toThrow(
    '@table, which is not mutable',
  );
});

it.each([
  ['= #flow.parameter.named<"model"::"a.b"> : tensor<2xf32>'],
  ['= #flow.parameter.named<"\\22key\\22"> : tensor<2xf32>'],
  ['{noinline} = #util.uninitialized : tensor<2xf32>'],
  ['= #stream.parameter.named<"model"::"w"> : tensor<2xf32>', '= #flow.parameter.named<"model"::"w"> : tensor<2xf32>'],
  ['<inlining_policy = #util.inline.never> = dense<1> : tensor<i8>', '= dense<1> : tensor<i8>'],
])('reads a global %s', (written, printed = written) => {
  expect(roundTrip(`util.global private @g ${written}`, dialects)).toContain(`@g ${printed}\n`);
});

it.each(['#flow.parameter.named<"a", {offset = 4}> : tensor<f32>', '#flow.parameter.named<a> : tensor<f32>', '"text"'])(
  'refuses a global that starts as %s',
  (value) =>
    expect(() => roundTrip(`util.global @g = ${value}`, dialects)).toThrow('expected a number or a tensor: dense<...>'),
);
