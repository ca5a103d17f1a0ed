import { utilDialect } from '@weft/dialect-util';
import { DenseElements, f16, f32, parse, roundFloat, runPasses, tensorType } from '@weft/ir-core';
import { decodeNarrowFloat } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { check, mapping, warningsOf } from '../test/checking.ts';
import { demoteF32ToF16, demoteF64ToF32, promoteBf16ToF32, promoteF16ToF32 } from './index.ts';

const DEMOTIONS = { f64: demoteF64ToF32, f32: demoteF32ToF16 };
const withConstant = (type: string, op: string, value: string): string =>
  mapping(type, type, `%c = arith.constant ${value} : ${type}\n%y = arith.${op} %x, %c : ${type}`);

test.each([
  ['f64', 'f32', demoteF64ToF32],
  ['f32', 'f16', demoteF32ToF16],
  ['bf16', 'f32', promoteBf16ToF32],
  ['f16', 'f32', promoteF16ToF32],
])('converts %s to %s in constants of every form, and in ops', (from, to, pass) =>
  check(
    pass,
    `// CHECK: @w = dense<[1.5{{0*(e\\+00)?}}, -2.0{{.*}}]> : tensor<2x${to}>
    // CHECK: @splat = dense<0.25{{.*}}> : tensor<300x${to}>
    // CHECK: @main(%arg0: tensor<4x${to}>) -> tensor<4x${to}>
    // CHECK: arith.addf {{.*}} : ${to}
    // CHECK-NOT: {{\\b${from}|x${from}}}
    util.global @w = dense<[1.5, -2.0]> : tensor<2x${from}>
    util.global @splat = dense<0.25> : tensor<300x${from}>
    ${withConstant(from, 'addf', '0.1')}`,
  ),
);

test('converts constants in hex and in resources', () =>
  check(
    demoteF64ToF32,
    `// CHECK: @a = dense<[1.0, 2.0]> : tensor<2xf32>
    // CHECK: @b = dense<[2.0, 1.0]> : tensor<2xf32>
    util.global @a = dense<"0x000000000000F03F0000000000000040"> : tensor<2xf64>
    util.global @b = dense_resource<b> : tensor<2xf64>
    {-# dialect_resources: { builtin: { b: "0x080000000000000000000040000000000000F03F" } } #-}`,
  ));

test('rounds weights to the nearest f16, ties to even, and promotes them exactly', async () => {
  const halves = Array.from({ length: 0x7bff }, (_, bits) =>
    [bits, bits + 1].map((each) => decodeNarrowFloat('f16', each)),
  );
  const values = halves.flatMap(([low, high]) => [low, -(low + high) / 2, Math.fround(0.4 * low + 0.6 * high)]);
  const type = tensorType([values.length], f32);
  const module = parse(`util.global @w : ${type.text}`, [utilDialect]);
  const [global] = module.body.operations;
  global.attributes = { ...global.attributes, initial_value: DenseElements.of(type, values) };
  await runPasses(module, [demoteF32ToF16, promoteF16ToF32]);
  const converted = global.attributes.initial_value;
  expect(values.map((_, at) => converted.at(at))).toEqual(values.map((value) => roundFloat(value, f16)));
});

test('mends casts, by way of f32 where neither type holds the other', () =>
  check(
    demoteF32ToF16,
    `// CHECK: @main(%arg0: f16, %arg1: bf16, %arg2: f64)
    // CHECK-NEXT: arith.extf %arg1 : bf16 to f32
    // CHECK-NEXT: arith.truncf {{.*}} : f32 to f16
    // CHECK-NEXT: arith.truncf %arg2 : f64 to f16
    // CHECK-NEXT: return %arg0,
    func.func @main(%a: f16, %b: bf16, %c: f64) -> (f32, f32, f32) {
      %0 = arith.extf %a : f16 to f32
      %1 = arith.extf %b : bf16 to f32
      %2 = arith.truncf %c : f64 to f32
      return %0, %1, %2 : f32, f32, f32
    }`,
  ));

describe('a complex argument', () => {
  const source = (type: string): string => `
    func.func @main(%z: tensor<3x2x${type}> {weft.element_type = complex<${type}>}) { return }`;

  test('of f64 becomes one of f32', () =>
    check(demoteF64ToF32, `// CHECK: tensor<3x2xf32> {weft.element_type = complex<f32>}${source('f64')}`));

  test('of f32 stays, without a warning', async () => {
    await check(demoteF32ToF16, `// CHECK: tensor<3x2xf32> {weft.element_type = complex<f32>}${source('f32')}`);
    expect(await warningsOf(demoteF32ToF16, source('f32'))).toEqual([]);
  });
});

describe('a constant beyond the new range', () => {
  test.each([
    ['f64', 'minimumf', '1.7976931348623157e308', '3.4028235e+38 : f32'],
    ['f64', 'mulf', '-1.7976931348623157e308', '-3.4028235e+38 : f32'],
    ['f64', 'addf', '-1.2583851944036209e308', '-3.4028235e+38 : f32'],
    ['f64', 'addf', '0x7FF0000000000000', '0x7F800000 : f32'],
    ['f64', 'maximumf', '1.0e-300', '1.0e-45 : f32'],
    ['f64', 'mulf', '1.0e-50', '1.0e-50 : f64'],
    ['f32', 'addf', '-1.0e9', '-65500.0 : f16'],
    ['f32', 'divf', '100000.0', '100000.0 : f32'],
    ['f32', 'mulf', '1.0e-7', '1.0e-7 : f32'],
  ])('of %s, in %s: %s gives %s', (type, op, value, result) =>
    check(DEMOTIONS[type], `// CHECK: arith.constant ${result}\n${withConstant(type, op, value)}`),
  );

  test.each([
    ['f64', 'mulf', '1.0e300', '1e+300 does not fit in f32'],
    ['f64', 'minimumf', '1.0e308', '1e+308 does not fit in f32'],
    ['f32', 'addf', '65520.0', '65520 does not fit in f16'],
  ])('of %s, in %s: %s is refused', (type, op, value, message) =>
    expect(check(DEMOTIONS[type], withConstant(type, op, value))).rejects.toThrow(`error: the constant ${message}`),
  );

  test('among weights rounds to zero if it is small', () =>
    check(demoteF64ToF32, `// CHECK: dense<[0.0, 1.0]>\nutil.global @w = dense<[1.0e-300, 1.0]> : tensor<2xf64>`));
});

describe('spares', () => {
  test.each([
    ['f64', 'i64', 'extf', demoteF64ToF32],
    ['bf16', 'i16', 'truncf', promoteBf16ToF32],
  ])('a bitcast of %s', (from, to, cast, pass) =>
    check(
      pass,
      `// CHECK: arith.${cast} {{.*}} : f32 to ${from}\n// CHECK-NEXT: arith.bitcast {{.*}} : ${from} to ${to}
      ${mapping(from, to, `%y = arith.bitcast %x : ${from} to ${to}`)}`,
    ),
  );

  test('a body that widens its own operands, but not a mere conversion', async () => {
    const widen = '%wide = arith.sitofp %x : i32 to f64\n';
    await check(
      demoteF64ToF32,
      `// CHECK: arith.mulf {{.*}} : f64\n// CHECK-NEXT: arith.truncf
      ${mapping('i32', 'f64', `${widen}%y = arith.mulf %wide, %wide : f64`)}`,
    );
    await check(demoteF64ToF32, `// CHECK-NOT: f64\n${mapping('i32', 'f64', '%y = arith.sitofp %x : i32 to f64')}`);
  });

  test('the way from one integer to another, but not from data to an integer', () =>
    check(
      demoteF64ToF32,
      `// CHECK: arith.mulf {{.*}} : tensor<f64>
      // CHECK: arith.mulf {{.*}} : tensor<f32>
      func.func @main(%size: tensor<i32>, %data: tensor<f64>) -> (tensor<i32>, tensor<i32>) {
        %scale = arith.constant dense<0.7> : tensor<f64>
        %0 = arith.sitofp %size : tensor<i32> to tensor<f64>
        %1 = arith.mulf %0, %scale : tensor<f64>
        %2 = arith.fptosi %1 : tensor<f64> to tensor<i32>
        %3 = arith.mulf %data, %scale : tensor<f64>
        %4 = arith.fptosi %3 : tensor<f64> to tensor<i32>
        return %2, %4 : tensor<i32>, tensor<i32>
      }`,
    ));

  test.each([
    ['0.1', 'f64'],
    ['0.5', 'f32'],
  ])('a long polynomial only if its coefficients would round: with %s, it is in %s', (coefficient, type) => {
    const step = (at: number): string =>
      `%p${at} = arith.mulf %s${at}, %x : f64\n%s${at + 1} = arith.addf %p${at}, %s0 : f64`;
    const body = `%s0 = arith.constant ${coefficient} : f64\n${[0, 1, 2, 3, 4].map(step).join('\n')}
      %y = arith.negf %s5 : f64`;
    return check(demoteF64ToF32, `// CHECK: arith.negf {{.*}} : ${type}\n${mapping('f64', 'f64', body)}`);
  });
});
