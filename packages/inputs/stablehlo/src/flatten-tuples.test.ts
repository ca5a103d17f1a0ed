import { stablehloDialects } from '@weft/dialect-stablehlo';
import { standardDialects } from '@weft/dialect-standard';
import { inputDialects } from '@weft/input-conversion';
import { checkPasses } from '@weft/ir-core/testing';
import { test } from 'vitest';
import { flattenTuples } from './flatten-tuples.ts';

function check(source: string): Promise<string> {
  const aliases = '!f = tensor<f32> !i = tensor<i32> !pair = tuple<!f, !i> !token = !stablehlo.token';
  return checkPasses(aliases + source, [...standardDialects, ...inputDialects, ...stablehloDialects], [flattenTuples]);
}

test('flattens nested tuples in signatures and calls', () =>
  check(`
    // CHECK: @main(%[[X:\\w+]]: tensor<f32>, %[[F:\\w+]]: tensor<f32>, %[[I:\\w+]]: tensor<i32>) -> (tensor<i32>, tensor<f32>)
    // CHECK-NEXT: %[[R:\\w+]]:2 = func.call @second(%[[X]], %[[F]], %[[I]])
    // CHECK-NEXT: return %[[R]]#1, %[[X]]
    // CHECK-NOT: tuple
    func.func @main(%x: !f, %p: !pair) -> tuple<!i, tuple<>, !f> {
      %nested = stablehlo.tuple %x, %p : tuple<!f, !pair>
      %q = call @second(%nested) : (tuple<!f, !pair>) -> !pair
      %i = stablehlo.get_tuple_element %q[1] : (!pair) -> !i
      %none = stablehlo.tuple : tuple<>
      %r = stablehlo.tuple %i, %none, %x : tuple<!i, tuple<>, !f>
      return %r : tuple<!i, tuple<>, !f>
    }
    func.func private @second(%t: tuple<!f, !pair>) -> !pair {
      %p = stablehlo.get_tuple_element %t[1] : (tuple<!f, !pair>) -> !pair
      return %p : !pair
    }`));

test('flattens the values that a branch passes', () =>
  check(`
    // CHECK: cf.cond_br %{{\\w+}}, ^bb1(%{{\\w+}}, %{{\\w+}} : tensor<f32>, tensor<i32>), ^bb2(%{{\\w+}} : tensor<f32>)
    // CHECK-NOT: tuple
    func.func @main(%c: i1, %p: !pair, %x: !f) -> !f {
      cf.cond_br %c, ^unpack(%p : !pair), ^done(%x : !f)
    ^unpack(%q: !pair):
      %y = stablehlo.get_tuple_element %q[0] : (!pair) -> !f
      cf.br ^done(%y : !f)
    ^done(%r: !f):
      return %r : !f
    }`));

test('drops tokens, and renumbers the result that an argument is donated to', () =>
  check(`
    // CHECK: @main(%[[X:\\w+]]: tensor<f32> {tf.aliasing_output = 0 : i32}) -> tensor<f32>
    // CHECK-NEXT: return %[[X]]
    func.func @main(%t: !token, %x: !f {tf.aliasing_output = 1 : i32}) -> (!token, !f) {
      %new = stablehlo.create_token : !token
      %both = stablehlo.after_all %t, %new : !token
      %y = mhlo.add_dependency %x, %both : (!f, !mhlo.token) -> !f
      return %both, %y : !token, !f
    }`));

test('runs an asynchronous op where it starts', () =>
  check(`
    // CHECK: %[[R:\\w+]] = stablehlo.slice
    // CHECK-NEXT: return %[[R]]
    func.func @main(%x: tensor<4xf32>) -> tensor<2xf32> {
      %future = "stablehlo.async_start"(%x) ({
      ^bb0(%y: tensor<4xf32>):
        %part = stablehlo.slice %y [1:3] : (tensor<4xf32>) -> tensor<2xf32>
        stablehlo.return %part : tensor<2xf32>
      }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
      %r = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
      return %r : tensor<2xf32>
    }`));
