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
