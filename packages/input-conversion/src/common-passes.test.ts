import { flowDialect } from '@weft/dialect-flow';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { Options, parse } from '@weft/ir-core';
import { checkPasses, roundTrip } from '@weft/ir-core/testing';
import { expect, it } from 'vitest';
import { inputConversionPipeline, inputDialects } from './index.ts';

const dialects = [...standardDialects, ...inputDialects, utilDialect, flowDialect];

function convert(source: string): Promise<string> {
  roundTrip(source, dialects);
  return checkPasses(source, dialects, inputConversionPipeline(parse(source, dialects), 'none', [], new Options([])));
}

it('reads util functions as those of func', () =>
  convert(`
    // CHECK: func.func private @g
    // CHECK-NEXT: func.return
    util.func private @g(%x: tensor<2xf32>) -> tensor<2xf32> { util.return %x : tensor<2xf32> }
    // CHECK: func.call @g
    // CHECK-NEXT: func.return
    "util.func"() <{sym_name = "f", function_type = (tensor<2xf32>) -> tensor<2xf32>}> ({
    ^bb0(%x: tensor<2xf32>):
      %0 = util.call @g(%x) : (tensor<2xf32>) -> tensor<2xf32>
      "util.return"(%0) : (tensor<2xf32>) -> ()
    }) : () -> ()
    // CHECK: util.initializer
    // CHECK-NEXT: util.return
    util.initializer { util.return }`));

it('makes the globals of ml_program those of util', () =>
  convert(`
    // CHECK: util.global private mutable @state = dense<[1, 2]> : tensor<2xi32>
    // CHECK: util.global private mutable @seed : tensor<i64>
    // CHECK: util.global private @table = dense<4> : tensor<3xi32>
    ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
    ml_program.global private mutable @seed : tensor<i64>
    ml_program.global private @table(dense<4> : tensor<3xi32>) : tensor<?xi32>
    func.func @f() -> tensor<?xi32> {
      // CHECK: [[STATE:%\\w+]] = util.global.load @state
      // CHECK: util.global.store [[STATE]], @state
      // CHECK: [[TABLE:%\\w+]] = util.global.load @table : tensor<3xi32>
      // CHECK: flow.tensor.reshape [[TABLE]]
      %0 = ml_program.global_load @state : tensor<2xi32>
      ml_program.global_store @state = %0 : tensor<2xi32>
      %1 = ml_program.global_load_const @table : tensor<?xi32>
      return %1 : tensor<?xi32>
    }`));

it.each([
  ['mutable @g : tensor<?xf32>', '', 'must be a number or a tensor of static shape'],
  ['mutable @g(#ml_program.extern<tensor<f32>>) : tensor<f32>', '', 'must start as a number or a dense tensor'],
  ['@g : tensor<f32>', '', 'needs a value'],
  ['@g(dense<1> : tensor<i32>) : tensor<f32>', '', 'but starts as tensor<i32>'],
  ['@g(dense<1.0> : tensor<f32>) : tensor<f32>', 'ml_program.global_store @g = %x : tensor<f32>', 'is not mutable'],
  ['mutable @g : tensor<f32>', '%0 = ml_program.global_load_const @g : tensor<f32>', 'which is mutable'],
])('refuses ml_program.global %s', async (global, access, message) => {
  const source = `ml_program.global ${global}\nfunc.func @f(%x: tensor<f32>) {\n${access}\nreturn\n}`;
  await expect(async () => convert(source)).rejects.toThrow(message);
});

it('checks the sizes that a cast claims, unless they are known', () =>
  convert(`
    func.func @f(%x: tensor<?x?xf32>, %y: tensor<2x?xf32>) -> (tensor<2x?xf32>, tensor<2x?xf32>) {
      // CHECK: a tensor is cast to tensor<2x?xf32>, but its axis 0 has size {0}
      // CHECK: flow.tensor.reshape %arg0
      // CHECK-NOT: weft.assert
      // CHECK: tensor.empty({{%\\w+}}) : tensor<2x?xf32>
      %0 = tensor.cast %x : tensor<?x?xf32> to tensor<2x?xf32>
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %m = tensor.dim %y, %c0 : tensor<2x?xf32>
      %n = tensor.dim %y, %c1 : tensor<2x?xf32>
      %1 = tensor.empty(%m, %n) : tensor<?x?xf32>
      %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<2x?xf32>
      return %0, %2 : tensor<2x?xf32>, tensor<2x?xf32>
    }`));
