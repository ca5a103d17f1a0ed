import { describe, expect, test } from 'vitest';
import { check, mapping, warningsOf } from '../test/checking.ts';
import { demoteI64ToI32 } from './index.ts';

const demote = (source: string): Promise<string> => check(demoteI64ToI32, source);
const UNSIGNED = '{weft.element_type = ui64}';
const withConstant = (op: string, value: string, ports = ''): string =>
  mapping('i64', 'i64', `%c = arith.constant ${value} : i64\n%y = arith.${op} %x, %c : i64`, ports);

describe('converts', () => {
  test('globals, initializers, calls and constants', () =>
    demote(`
      // CHECK: util.global private mutable @count = dense<[1, -2]> : tensor<2xi32>
      // CHECK: util.global private @blank = #util.uninitialized : tensor<2xi32>
      // CHECK: util.global private @later : tensor<2xi32>
      // CHECK: call @make() : () -> tensor<2xi32>
      // CHECK: @make() -> tensor<2xi32>
      // CHECK-NEXT: dense<7> : tensor<2xi32>
      // CHECK-NOT: i64
      util.global private mutable @count = dense<[1, -2]> : tensor<2xi64>
      util.global private @blank = #util.uninitialized : tensor<2xi64>
      util.global private @later : tensor<2xi64>
      util.initializer {
        %0 = func.call @make() : () -> tensor<2xi64>
        util.global.store %0, @later : tensor<2xi64>
        util.return
      }
      func.func private @make() -> tensor<2xi64> {
        %0 = arith.constant dense<7> : tensor<2xi64>
        return %0 : tensor<2xi64>
      }`));

  test('control flow, but not indices', () =>
    demote(`
      // CHECK: @main(%arg0: tensor<?xi32>, %arg1: i32) -> i32
      // CHECK: tensor.dim {{.*}} : tensor<?xi32>
      // CHECK: index_cast {{.*}} : index to i32
      // CHECK-NOT: i64
      func.func @main(%x: tensor<?xi64>, %limit: i64) -> i64 {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : i64
        %size = tensor.dim %x, %zero : tensor<?xi64>
        %count = arith.index_cast %size : index to i64
        %sum = scf.for %i = %one to %count step %one iter_args(%s = %one) -> (i64) : i64 {
          %t = arith.addi %s, %i : i64
          scf.yield %t : i64
        }
        %last = scf.while (%s = %sum) : (i64) -> i64 {
          %goes = arith.cmpi slt, %s, %limit : i64
          scf.condition(%goes) %s : i64
        } do {
        ^bb0(%s: i64):
          %t = arith.muli %s, %s : i64
          scf.yield %t : i64
        }
        return %last : i64
      }`));

  test('casts, which vanish or turn round', () =>
    demote(`
      // CHECK: @main(%arg0: i32, %arg1: i32, %arg2: i48)
      // CHECK-NEXT: %0 = arith.trunci %arg2 : i48 to i32
      // CHECK-NEXT: return %arg0, %arg1, %0
      func.func @main(%a: i64, %b: i32, %c: i48) -> (i32, i64, i64) {
        %0 = arith.trunci %a : i64 to i32
        %1 = arith.extui %b : i32 to i64
        %2 = arith.extsi %c : i48 to i64
        return %0, %1, %2 : i32, i64, i64
      }`));

  test('unsigned types, what callers see, and ops that it does not know', () =>
    demote(`
      // CHECK: (%arg0: tensor<2xi32> {weft.element_type = ui32}) -> (tensor<2xi32> {weft.mutates = 0 : i64}, ui32)
      // CHECK: "other.op"(%arg0) {axis = 1 : i64} : (tensor<2xi32>) -> ui32
      func.func @main(%x: tensor<2xi64> ${UNSIGNED}) -> (tensor<2xi64> {weft.mutates = 0 : i64}, ui64) {
        %0 = "other.op"(%x) {axis = 1 : i64} : (tensor<2xi64>) -> ui64
        return %x, %0 : tensor<2xi64>, ui64
      }`));

  test('nested modules', () =>
    demote(`// CHECK: call @g(%arg0) : (i32) -> i32
      module { module @inner {
        func.func private @g(%x: i64) -> i64 { return %x : i64 }
        func.func @f(%x: i64) -> i64 {
          %0 = func.call @g(%x) : (i64) -> i64
          return %0 : i64
        }
      } }`));

  test('a parameter where it is loaded', () =>
    demote(`
      // CHECK: #flow.parameter.named<"w"> : tensor<2xi64>
      // CHECK: util.global.load @w : tensor<2xi64>
      // CHECK-NEXT: arith.trunci {{.*}} : tensor<2xi64> to tensor<2xi32>
      util.global private @w = #flow.parameter.named<"w"> : tensor<2xi64>
      func.func @main() -> tensor<2xi64> {
        %0 = util.global.load @w : tensor<2xi64>
        return %0 : tensor<2xi64>
      }`));
});

describe('a constant', () => {
  test.each([
    ['addi', '-2147483648', '-2147483648', ''],
    ['minsi', '9223372036854775807', '2147483647', ''],
    ['maxsi', '-9223372036854775808', '-2147483648', ''],
    ['maxsi', '-9223372036854775807', '-2147483648', ''],
    ['andi', '4294967295', '-1', ''],
    ['addi', '4294967294', '-2', UNSIGNED],
    ['minui', '18446744073709551615', '-1', UNSIGNED],
    ['minui', '9223372036854775807', '-1', UNSIGNED],
  ])('in %s, %s becomes %s', (op, value, narrowed, ports) =>
    demote(`// CHECK: arith.constant ${narrowed} : i32\n// CHECK-NOT: i64\n${withConstant(op, value, ports)}`),
  );

  test.each([
    ['addi', '2147483648', 'i32', ''],
    ['minsi', '3000000000', 'i32', ''],
    ['divsi', '-5000000000', 'i32', ''],
    ['addi', '9223372036854775807', 'i32', ''],
    ['minsi', '9223372036854775806', 'i32', ''],
    ['addi', '4294967296', 'ui32', UNSIGNED],
    ['minui', '18446744073709551614', 'ui32', UNSIGNED],
  ])('in %s, %s does not fit in %s', (op, value, type, ports) =>
    expect(demote(withConstant(op, value, ports))).rejects.toThrow(
      `:7:6: error: the constant ${value} does not fit in ${type}`,
    ),
  );

  test.each([
    ['is a bound and a term', '9223372036854775807', '%m = arith.minsi %x, %c : i64'],
    ['only an unsigned type holds, between signed ports,', '3000000000', '%m = arith.minui %x, %x : i64'],
  ])('that %s is refused', (_, value, first) =>
    expect(
      demote(mapping('i64', 'i64', `%c = arith.constant ${value} : i64\n${first}\n%y = arith.addi %m, %c : i64`)),
    ).rejects.toThrow(`the constant ${value} does not fit in i32`),
  );

  test('saturates where a position is wrapped only if it is negative', () => {
    const body = `// CHECK: arith.constant 2147483647 : i32
      %end = arith.constant 9223372036854775807 : i64
      %zero = arith.constant 0 : i64
      %isNegative = arith.cmpi slt, %end, %zero : i64
      %wrapped = arith.addi %end, %x : i64
      %y = arith.select %isNegative, %wrapped, %end : i64`;
    return demote(mapping('i64', 'i64', body));
  });

  test('saturates element by element', () =>
    demote(`
      // CHECK: dense<[2147483647, 3, -2147483648]> : tensor<3xi32>
      util.global @ends = dense<[9223372036854775807, 3, -9223372036854775808]> : tensor<3xi64>`));

  test('in a global is refused by name', () =>
    expect(demote('util.global @w = dense<[1, 5000000000]> : tensor<2xi64>')).rejects.toThrow(
      ':1:1: error: the value 5000000000 in @w does not fit in i32',
    ));
});

describe('spares', () => {
  test('a product whose remainder is taken, with its constants', () =>
    demote(
      mapping(
        'i64',
        'i64',
        `// CHECK: arith.extsi {{.*}} : i32 to i64
        // CHECK: arith.muli {{.*}} : i64
        // CHECK-NEXT: arith.remsi {{.*}} : i64
        // CHECK-NEXT: arith.trunci {{.*}} : i64 to i32
        %a = arith.constant 25214903917 : i64
        %m = arith.constant 1000003 : i64
        %p = arith.muli %x, %a : i64
        %y = arith.remsi %p, %m : i64`,
      ),
    ));

  test('a logical shift of a signed number, but not of an unsigned one', async () => {
    await demote(`// CHECK: arith.extsi\n// CHECK: arith.shrui {{.*}} : i64\n${withConstant('shrui', '40')}`);
    await demote(`// CHECK: arith.shrui {{.*}} : i32\n${withConstant('shrui', '40', UNSIGNED)}`);
  });

  test('a count of bits, and extends an unsigned operand with zeros', () =>
    demote(
      `// CHECK: arith.extui\n// CHECK-NEXT: math.ctlz {{.*}} : i64
      ${mapping('i64', 'i64', '%y = math.ctlz %x : i64', UNSIGNED)}`,
    ));

  test('a pattern of bits, through calls, and nothing beside it', () =>
    demote(`
      // CHECK: @pack(%arg0: tensor<2xi32>) -> tensor<2xi64>
      // CHECK: @main(%arg0: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
      // CHECK: arith.shrsi {{.*}} : tensor<2xi64>
      // CHECK: arith.addi {{.*}} : tensor<2xi32>
      func.func private @pack(%x: tensor<2xi64>) -> tensor<2xi64> {
        %by = arith.constant dense<32> : tensor<2xi64>
        %0 = arith.shli %x, %by : tensor<2xi64>
        return %0 : tensor<2xi64>
      }
      func.func @main(%x: tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
        %by = arith.constant dense<32> : tensor<2xi64>
        %0 = func.call @pack(%x) : (tensor<2xi64>) -> tensor<2xi64>
        %1 = arith.shrsi %0, %by : tensor<2xi64>
        %2 = arith.addi %x, %by : tensor<2xi64>
        return %1, %2 : tensor<2xi64>, tensor<2xi64>
      }`));
});

test.each([
  [mapping('f64', 'i64', '%y = arith.bitcast %x : f64 to i64'), 'this gives the bits of an f64 as an i64'],
  [mapping('i64', 'f64', '%y = arith.bitcast %x : i64 to f64'), 'this reads an i64 argument as the bits of an f64'],
  ['func.func private @outside(i64) -> i64', 'not allowed: in @outside, i64 becomes i32'],
])('refuses what 32 bits cannot stand for: %#', (source, message) => expect(demote(source)).rejects.toThrow(message));

test('warns of each public signature that changes, and of no other', async () => {
  const warnings = await warningsOf(
    demoteI64ToI32,
    `func.func @a(%x: i64, %y: f32, %z: i64) -> i64 { return %x : i64 }
    func.func private @b(%x: i64) -> i64 { return %x : i64 }
    func.func @c(%x: i32) -> i32 { return %x : i32 }`,
  );
  expect(warnings).toMatchObject([
    {
      severity: 'warning',
      message: 'the signature of the public function @a changes: i64 becomes i32',
      notes: ['this applies to arguments 0, 2 and result 0'],
    },
  ]);
});
