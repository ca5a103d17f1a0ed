import { tensorFromValues } from '@weft/module-format';
import { expect, it } from 'vitest';
import { interpret, resultsOf } from '../test/programs.ts';

const V = 'tensor<?xi32>';

it('runs counted loops, whose carried tensors may grow, for zero trips too', () => {
  const program = interpret(`func.func @main(%x: ${V}, %end: index) -> ${V} {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %step = arith.addi %x, %x : ${V}
    %all = scf.for %i = %one to %end step %two iter_args(%sofar = %x) -> (${V}) {
      %more = tensor.concat dim(0) %sofar, %step : (${V}, ${V}) -> ${V}
      scf.yield %more : ${V}
    }
    return %all : ${V}
  }`);
  const results = [-3, 1, 2, 5, 6].flatMap((end) => resultsOf(program, tensorFromValues('i32', [1], [4]), end));
  expect(results).toEqual(['1xi32=4', '1xi32=4', '2xi32=4,8', '3xi32=4,8,8', '4xi32=4,8,8,8']);
});

it('counts exactly beyond 2^53', () => {
  const program = `func.func @main(%first: i64, %end: i64, %step: i64) -> i64 {
    %last = scf.for %i = %first to %end step %step iter_args(%before = %step) -> i64 : i64 {
      %turn = arith.subi %i, %first : i64
      scf.yield %turn : i64
    }
    return %last : i64
  }`;
  expect(resultsOf(program, 2n ** 60n, 2n ** 60n + 4n, 1n)).toEqual(['i64=3']);
});

it("runs a while loop that swaps its values: Euclid's algorithm", () => {
  const program = `func.func @main(%x: i64, %y: i64) -> i64 {
    %zero = arith.constant 0 : i64
    %r:2 = scf.while (%a = %x, %b = %y) : (i64, i64) -> (i64, i64) {
      %more = arith.cmpi ne, %b, %zero : i64
      scf.condition(%more) %a, %b : i64, i64
    } do {
    ^bb0(%a: i64, %b: i64):
      %rest = arith.remsi %a, %b : i64
      scf.yield %b, %rest : i64, i64
    }
    return %r#0 : i64
  }`;
  expect([...resultsOf(program, 1071, 462), ...resultsOf(program, 5, 0)]).toEqual(['i64=21', 'i64=5']);
});

it('keeps the values of recursive calls apart, and reports a failed check', () => {
  const factorial = interpret(`func.func @main(%n: index) -> index {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %isNatural = arith.cmpi sge, %n, %zero : index
    "weft.assert"(%isNatural, %n) {message = "{0} is negative"} : (i1, index) -> ()
    %isLast = arith.cmpi eq, %n, %zero : index
    %r = scf.if %isLast -> (index) { scf.yield %one : index } else {
      %less = arith.subi %n, %one : index
      %rest = func.call @main(%less) : (index) -> index
      %product = arith.muli %rest, %n : index
      scf.yield %product : index
    }
    return %r : index
  }`);
  expect(resultsOf(factorial, 5)).toEqual(['i64=120']);
  expect(() => resultsOf(factorial, -2)).toThrow('-2 is negative');
});

it('runs initializers once, and keeps globals from call to call', () => {
  const T = 'tensor<2xi32>';
  const program = interpret(`
    util.global private @step = dense<[1, 10]> : ${T}
    util.global private mutable @total : ${T}
    util.initializer {
      %0 = util.global.load @step : ${T}
      %1 = arith.addi %0, %0 : ${T}
      util.global.store %1, @step : ${T}
      util.return
    }
    func.func @main() -> ${T} {
      %old = util.global.load @total : ${T}
      %step = util.global.load @step : ${T}
      %new = arith.addi %old, %step : ${T}
      util.global.store %new, @total : ${T}
      return %old : ${T}
    }`);
  expect([1, 2, 3].flatMap(() => resultsOf(program))).toEqual(['2xi32=0,0', '2xi32=2,20', '2xi32=4,40']);
});

it('checks the sizes that a dispatch states', () => {
  const program = interpret(`
    flow.executable private @square { module {
      func.func @square(%x: ${V}) -> ${V} { %y = arith.muli %x, %x : ${V}  return %y : ${V} }
    } }
    func.func @main(%x: ${V}, %n: index) -> ${V} {
      %y = flow.dispatch @square::@square(%x) : (${V}) -> ${V}{%n}
      %z = flow.dispatch.region -> (${V}{%n}) { %0 = arith.subi %y, %x : ${V}  flow.return %0 : ${V} }
      return %z : ${V}
    }`);
  const x = tensorFromValues('i32', [2], [3, 5]);
  expect(resultsOf(program, x, 2)).toEqual(['2xi32=6,20']);
  expect(() => resultsOf(program, x, 3)).toThrow("'flow.dispatch' needs shape [3], but has [2]");
});

it('takes and gives the declared types, as copies, and refuses any others', () => {
  const [complex, bytes] = ['tensor<1x2xf32>', 'tensor<2xi8>'];
  const [asComplex, asUnsigned] = ['{weft.element_type = complex<f32>}', '{weft.element_type = ui8}'];
  const program = interpret(`
    func.func @main(%z: ${complex} ${asComplex}, %u: ${bytes} ${asUnsigned}) -> (${bytes} ${asUnsigned}, ${complex} ${asComplex}) {
      return %u, %z : ${bytes}, ${complex}
    }`);
  const [z, u] = [tensorFromValues('complex<f32>', [1], [1, -2]), tensorFromValues('ui8', [2], [200, 1])];
  const results = program.run('main', [z, u]);
  expect(results).toEqual([u, z]);
  expect(results[0].data.buffer).not.toBe(u.data.buffer);

  expect(() => program.run('main', [z])).toThrow('@main takes 2 arguments, but got 1');
  expect(() => program.run('main', [z, z])).toThrow('argument 1 of @main must be of type ui8, but is 1xcomplex<f32>');
  expect(() => program.run('main', [z, tensorFromValues('ui8', [1], [0])])).toThrow('must be tensor<2xi8>');
  expect(() => program.run('other', [])).toThrow('the module has no function @other');
});
