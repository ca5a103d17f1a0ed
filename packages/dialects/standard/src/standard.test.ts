import { dims, parse, rewriteGreedily, ShapeAnalysis, verify, type Dim } from '@weft/ir-core';
import { checkPasses, roundTrip } from '@weft/ir-core/testing';
import { describe, expect, it } from 'vitest';
import { standardDialects } from './index.ts';

const PROGRAM = `module @m attributes {note = "x"} {
  func.func private @declared(f32 {a.b}) -> f32
  func.func @main(%arg0: tensor<?x4xf32> {weft.name = "x"}, %arg1: index) -> (tensor<?x4xf32> {weft.name = "y"}) {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1.5 : f32
    %2 = tensor.dim %arg0, %0 : tensor<?x4xf32>
    %3 = arith.addi %2, %arg1 : index
    %4 = tensor.empty(%3) : tensor<?x4xf32>
    %5 = tensor.extract_slice %arg0[%arg1, 0] [1, 4] [1, 1] : tensor<?x4xf32> to tensor<4xf32>
    %6 = tensor.insert_slice %5 into %4[%arg1, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x4xf32>
    %7 = tensor.pad %6 low[1, 0] high[%arg1, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %1 : f32
    } : tensor<?x4xf32> to tensor<?x4xf32>
    %8 = tensor.concat dim(0) %7, %arg0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %9 = arith.cmpi slt, %2, %3 : index
    cf.assert %9, "too small"
    %10 = scf.for %arg4 = %0 to %2 step %arg1 iter_args(%arg5 = %1) -> (f32) {
      %11 = math.exp %arg5 : f32
      scf.yield %11 : f32
    }
    %12 = scf.if %9 -> (f32) {
      scf.yield %10 : f32
    } else {
      %13 = func.call @declared(%1) : (f32) -> f32
      scf.yield %13 : f32
    }
    %14 = scf.while (%arg6 = %12) : (f32) -> f32 {
      %15 = arith.cmpf olt, %arg6, %1 : f32
      scf.condition(%15) %arg6 : f32
    } do {
    ^bb0(%arg7: f32):
      %16 = tensor.extract %5[%0] : tensor<4xf32>
      %17 = arith.select %9, %16, %arg7 : f32
      scf.yield %17 : f32
    }
    %18 = arith.fptosi %14 : f32 to i8
    func.return %8 : tensor<?x4xf32>
  }
}
`;

describe('the standard dialects', () => {
  it('print what they parse', () => {
    expect(roundTrip(PROGRAM, standardDialects)).toBe(PROGRAM);
  });

  it('give each dynamic size in terms of the arguments', () => {
    const [, main] = parse(PROGRAM, standardDialects).body.operations;
    const shapes = new ShapeAnalysis();
    const [rows] = shapes.shapeOf(main.body.arguments[0]);
    const extra = shapes.integerOf(main.body.arguments[1]);
    expect(shapes.shapeOf(main.body.terminator.operands[0])[0]).toBe(dims.add(dims.mul(dims.add(rows, extra), 2), 1));
  });

  it('read back a remainder as one, and keep a long recurrence exact', () => {
    const analyse = (length: number, step: (at: number) => string): { start: Dim; end: Dim } => {
      const steps = Array.from({ length }, (_, at) => `%m${at} = arith.muli %x${at}, %five : index\n${step(at)}`);
      const source = `func.func @f(%x0: index) -> index {
        %five = arith.constant 5 : index
        %prime = arith.constant 97 : index
        ${steps.join('\n')}
        return %x${length} : index }`;
      const [{ body }] = parse(source, standardDialects).body.operations;
      const shapes = new ShapeAnalysis();
      return { start: shapes.integerOf(body.arguments[0]), end: shapes.integerOf(body.terminator.operands[0]) };
    };
    const remainder = (at: number) => `%q${at} = arith.floordivsi %m${at}, %prime : index
        %p${at} = arith.muli %q${at}, %prime : index
        %x${at + 1} = arith.subi %m${at}, %p${at} : index`;
    // A deeper formula is cut off at a symbol, which keeps its bounds.
    expect(dims.bounds(analyse(40, remainder).end)).toMatchObject({ min: 0, max: 96 });
    expect(dims.substitute(analyse(12, remainder).end, () => 1)).toBe(5 ** 12 % 97);
    const growing = analyse(40, (at) => `%x${at + 1} = arith.addi %m${at}, %prime : index`);
    expect(dims.symbolsOf(growing.end)).not.toContain(dims.asAtom(growing.start));
  });

  it.each([
    ['%0 = arith.addi %x, %x : f32', "'arith.addi' needs signless integers, but has f32"],
    ['%0 = arith.extf %x : f32 to f16', "can't convert f32 to f16"],
    ['%0 = tensor.extract_slice %t[2] [3] [1] : tensor<4xf32> to tensor<3xf32>', 'runs past the end of axis 0'],
    ['%0 = tensor.empty() : tensor<?xf32>', 'needs 1 index value for its dynamic sizes'],
    ['func.call @nowhere() : () -> ()', 'calls @nowhere, which is not a function'],
    ['return %x : f32 }\n func.func @g() {', 'needs to return values of types (), but has (f32)'],
  ])('refuse %s', (line, message) => {
    const source = `func.func @f(%x: f32, %t: tensor<4xf32>) {\n ${line}\n return }`;
    expect(() => verify(parse(source, standardDialects))).toThrow(message);
  });

  it('fold constants and identities, but not x + 0.0, which changes -0.0', () =>
    checkPasses(
      `func.func @f(%x: f32) -> (i8, f32) {
        %a = arith.constant 100 : i8
        %zero = arith.constant 0.0 : f32
        %one = arith.constant 1.0 : f32
        // CHECK: arith.constant -56 : i8
        %0 = arith.addi %a, %a : i8
        // CHECK-NEXT: arith.addf %arg0
        %1 = arith.mulf %one, %x : f32
        %2 = arith.addf %1, %zero : f32
        return %0, %2 : i8, f32
      }`,
      standardDialects,
      [{ name: 'fold', summary: '', run: (module) => rewriteGreedily(module) }],
    ));
});
