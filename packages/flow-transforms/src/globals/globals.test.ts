import { describe, expect, it, vi } from 'vitest';
import { Interpreter } from '@weft/interpreter';
import { check, constant, generic, main, MULTIPLY_ADD } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { evaluateConstants } from './evaluate-constants.ts';
import { untilFixedPoint } from './fixed-point.ts';
import { foldGlobals } from './fold-globals.ts';
import { hoistIntoGlobals } from './hoist-into-globals.ts';

const ADD = ['arith.addf %a, %b'];
const squaredWeights = main(
  'x: 2x2',
  'y: 2x2',
  constant('w', 2, 2),
  generic('squared', 'ij->ij', 'w: 2x2', '2x2', ['arith.mulf %a, %a']),
  generic('y', 'ij,ij->ij', 'x: 2x2, squared: 2x2', '2x2', ADD),
);
const outerProduct = (rows, columns) =>
  main(
    `x: ${rows}x${columns}`,
    `y: ${rows}x${columns}`,
    constant('u', rows, 1),
    constant('v', 1, columns),
    generic('product', 'ik,kj->ij', `u: ${rows}x1, v: 1x${columns}`, `${rows}x${columns}`, MULTIPLY_ADD),
    generic('y', 'ij,ij->ij', `x: ${rows}x${columns}, product: ${rows}x${columns}`, `${rows}x${columns}`, ADD),
  );

describe('iree-util-hoist-into-globals', () => {
  it('moves a constant expression into an initializer', async () => {
    await check(
      [hoistIntoGlobals],
      squaredWeights,
      `
      CHECK: util.global private @[[G:\\w+]] : tensor<2x2xf32>
      CHECK: func.func @main
      CHECK-NOT: arith.mulf
      CHECK: util.global.load @[[G]]
      CHECK: util.initializer
      CHECK: arith.mulf
      CHECK: util.global.store %{{\\d+}}, @[[G]]`,
    );
  });

  it.each([
    [1, 'CHECK: util.initializer\nCHECK: tensor.extract_slice'],
    [2, 'CHECK-NOT: util.initializer'],
  ])('takes a slice out of a branch only if it is in bounds, at row %i of 2', async (row, checks) => {
    const branch = `%row = arith.constant ${row} : index
      %rows = arith.constant 2 : index
      %fits = arith.cmpi slt, %row, %rows : index
      %y = scf.if %fits -> tensor<1x2xf32> {
        %part = tensor.extract_slice %w[%row, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<1x2xf32>
        scf.yield %part : tensor<1x2xf32>
      } else {
        scf.yield %x : tensor<1x2xf32>
      }`;
    await check([hoistIntoGlobals], main('x: 1x2', 'y: 1x2', constant('w', 2, 2), branch), checks);
  });

  it.each([
    'flow.tensor.slice %w[%at, %zero for %one, %two] : tensor<2x2xf32> -> tensor<1x2xf32>',
    'tensor.pad %short low[0, %at] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %filler : f32 } : tensor<1x1xf32> to tensor<1x2xf32>',
  ])('leaves in its branch what a global places: %s', async (part) => {
    const branch = `%zero = arith.constant 0 : index %one = arith.constant 1 : index %two = arith.constant 2 : index
      %filler = arith.constant 0.0 : f32
      %at = util.global.load @at : index
      %fits = arith.cmpi eq, %at, %one : index
      %y = scf.if %fits -> tensor<1x2xf32> {
        %part = ${part}
        scf.yield %part : tensor<1x2xf32>
      } else {
        scf.yield %x : tensor<1x2xf32>
      }`;
    const source = main('x: 1x2', 'y: 1x2', constant('w', 2, 2), constant('short', 1, 1), branch);
    await check([hoistIntoGlobals], `util.global private @at = 5 : index\n${source}`, 'CHECK-NOT: util.initializer');
  });

  it('stores what a broadcast repeats, and not the broadcast', async () => {
    const source = main(
      'x: 2x2x5',
      'y: 2x2x5',
      constant('w', 2, 2),
      generic('squared', 'ij->ij', 'w: 2x2', '2x2', ['arith.mulf %a, %a']),
      generic('wide', 'ij->ijk', 'squared: 2x2', '2x2x5', []),
      generic('y', 'ijk,ijk->ijk', 'x: 2x2x5, wide: 2x2x5', '2x2x5', ADD),
    );
    await check(
      [hoistIntoGlobals],
      source,
      `
      CHECK: util.global private @{{\\w+}} : tensor<2x2xf32>
      CHECK-NEXT: func.func`,
    );
  });

  it('leaves an expression that would grow the module by more than the threshold', async () => {
    const flag = '--iree-opt-const-expr-max-size-increase-threshold';
    await check([hoistIntoGlobals], outerProduct(4, 4), 'CHECK: util.global', [`${flag}=48`]);
    await check([hoistIntoGlobals], outerProduct(4, 4), 'CHECK-NOT: util.global', [`${flag}=47`]);
  });
});

describe('iree-consteval-jit-globals', () => {
  it('makes an initializer the initial value', async () => {
    await check(
      [hoistIntoGlobals, evaluateConstants()],
      squaredWeights,
      `
      CHECK: util.global private @{{\\w+}} = dense<[[0.25, 2.25], [6.25, 12.25]]>
      CHECK-NOT: util.initializer`,
    );
  });

  it('gives only large expressions to the compiled evaluator', async () => {
    const evaluator = vi.fn(async (module) => new Interpreter(module).call('main', []));
    const passes = [hoistIntoGlobals, evaluateConstants(evaluator)];
    await check(passes, squaredWeights, 'CHECK-NOT: util.initializer');
    expect(evaluator).not.toHaveBeenCalled();
    const large = main(
      '',
      'y: 80x80',
      constant('w', 80, 80),
      generic('y', 'ik,kj->ij', 'w: 80x80, w: 80x80', '80x80', MULTIPLY_ADD),
    );
    await check(passes, large, 'CHECK-NOT: util.initializer');
    expect(evaluator).toHaveBeenCalledOnce();
  });
});

describe('globals that a program declares', () => {
  const T = 'tensor<2xf32>';
  const source = `
    util.global private @first = dense<[1.0, 2.0]> : ${T}
    util.global private @second : ${T}
    util.global private @unread = dense<[5.0, 6.0]> : ${T}
    util.global private mutable @total : ${T}
    util.initializer {
      %0 = util.global.load @first : ${T}
      %1 = arith.addf %0, %0 : ${T}
      util.global.store %1, @second : ${T}
      util.return
    }
    util.initializer {
      %0 = util.global.load @second : ${T}
      util.global.store %0, @total : ${T}
      util.return
    }
    ${main(
      'x: 2',
      'y: 2',
      `
      %old = util.global.load @total : ${T}
      %y = arith.addf %old, %x : ${T}
      util.global.store %y, @total : ${T}`,
    )}`;

  it('fold where nothing stores to them', async () => {
    await check(
      [foldGlobals],
      source,
      `
      CHECK-NOT: @first
      CHECK: util.global private @second
      CHECK-NEXT: util.global private mutable @total
      CHECK: arith.constant dense<[1.0, 2.0]>`,
    );
  });

  it('are evaluated in order, to a fixed point, and keep their state', async () => {
    await check(
      [untilFixedPoint([foldGlobals, hoistIntoGlobals, evaluateConstants()], [canonicalize])],
      source,
      `
      CHECK: module
      CHECK-NEXT: util.global private mutable @total = dense<[2.0, 4.0]>
      CHECK-NEXT: func.func @main
      CHECK: util.global.load @total`,
    );
  });
});
