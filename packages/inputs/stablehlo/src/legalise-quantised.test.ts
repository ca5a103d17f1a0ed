import { stablehloDialects } from '@weft/dialect-stablehlo';
import { standardDialects } from '@weft/dialect-standard';
import { checkPasses } from '@weft/ir-core/testing';
import { expect, test } from 'vitest';
import { legaliseQuantised } from './legalise-quantised.ts';

const ALIASES = `
  !a = !quant.uniform<i8:f32, 0.5:3>
  !b = !quant.uniform<i8:f32, 0.25>
  !rows = !quant.uniform<i8:f32:0, {0.5, 0.25}>
  !columns = !quant.uniform<i8:f32:1, {0.5, 0.25}>`;

/** `op` takes `%x` and `%y`. The pass must find nothing to do a second time. */
async function check(op: string, [x, y, result]: readonly string[], checks: readonly string[]): Promise<void> {
  const source = `${ALIASES}
    func.func @main(%x: tensor<${x}>, %y: tensor<${y}>) -> tensor<${result}> {
      %r = ${op} : (tensor<${x}>${op.includes('%y') ? `, tensor<${y}>` : ''}) -> tensor<${result}>
      return %r : tensor<${result}>
    }
    // CHECK: @main
    ${checks.map((line) => `// CHECK-NEXT: ${line}`).join('\n')}
    // CHECK-NEXT: return`;
  const dialects = [...standardDialects, ...stablehloDialects];
  const once = await checkPasses(source, dialects, [legaliseQuantised]);
  expect(await checkPasses(source, dialects, [legaliseQuantised, legaliseQuantised])).toBe(once);
}

const DOT = 'stablehlo.dot %x, %y';

test('arithmetic is done on real numbers', () =>
  check(
    'stablehlo.add %x, %y',
    ['2x!a', '2x!b', '2x!a'],
    ['uniform_dequantize', 'uniform_dequantize', 'add {{.*}} : tensor<2xf32>', 'uniform_quantize'],
  ));

test('codes move as they are', () =>
  check('stablehlo.transpose %x, dims = [1, 0]', ['2x2x!rows', 'f32', '2x2x!columns'], ['transpose']));

test('codes with different parameters are not joined', () =>
  check(
    'stablehlo.concatenate %x, %y, dim = 0',
    ['1x!a', '1x!b', '2x!a'],
    ['uniform_dequantize', 'uniform_dequantize', 'concatenate', 'uniform_quantize'],
  ));

test('a product sums centred codes, with a scale for each column', () =>
  check(
    DOT,
    ['?x3x!a', '3x2x!columns', '?x2x!b'],
    [
      'uniform_quantize {{.*}} -> tensor<?x3x!quant.uniform<i16<-131:124>:f32, 0.5>>',
      'dot {{.*}} -> tensor<?x2x!quant.uniform<i32:f32:1, {0.25,0.125}>>',
      'uniform_quantize',
    ],
  ));

test.each([
  ['its scales vary along the sum', '1x2x!a', '2x3x!rows'],
  ['its sums could overflow', '1x200000x!a', '200000x3x!b'],
])('a product is in floats if %s', (_, lhs, rhs) =>
  check(DOT, [lhs, rhs, '1x3xf32'], ['uniform_dequantize', 'uniform_dequantize', 'dot']),
);

test('a hybrid product dequantises its weights', () =>
  check(DOT, ['1x3xf32', '3x2x!columns', '1x2xf32'], ['uniform_dequantize', 'dot']));
