// Python's arithmetic on bools, ints and floats. It folds where they are constants, and stays a formula where they are sizes.
import { dims, f64, i1, i64, type Dim } from '@weft/ir-core';
import { map, readIntegers, type Comparison, type ElementType, type Scalar } from '@weft/tensor-builder';
import { aten, type Definition } from '../lowering.ts';
import { TorchNumber } from '../values.ts';

/** What an op computes from floats that are constants, from floats at run time, and from ints that the host knows. */
interface Forms {
  readonly constant: (...values: number[]) => number;
  readonly element: (...elements: Scalar[]) => Scalar;
  readonly sizes?: (a: Dim, b: Dim) => Dim;
}

/** Without `sizes`, the result is a float. */
function compute({ constant, element, sizes }: Forms, ...numbers: TorchNumber[]): TorchNumber {
  const { builder } = numbers[0].tensor;
  if (sizes && numbers.every(({ type }) => type !== f64)) {
    const [a, b = 0] = numbers.map((number) => readIntegers(number.to(i64))[0]);
    const result = sizes(a, b);
    const isExact = typeof result !== 'number' || Number.isSafeInteger(result);
    return isExact ? TorchNumber.int(builder, result) : builder.unsupported(`the int ${result} is too large`);
  }
  const constants = numbers.flatMap((number) => number.constant ?? []);
  if (constants.length === numbers.length) return TorchNumber.float(builder, constant(...constants));
  return TorchNumber.item(
    map(
      numbers.map((number) => number.to(f64)),
      element,
    ),
  );
}

/** The overloads of an op on two numbers. The dialect has one for each pair of kinds, and a plain one for any. */
function overloads(name: string): string {
  return ['', '.int', '.float', '.int_float', '.float_int'].map((suffix) => name + suffix).join('|');
}

function binary(names: string, forms: Forms): Definition {
  return aten(`${names}(Scalar, Scalar)`, ([a, b]) => compute(forms, a, b));
}

const floored = (a: Scalar, b: Scalar): Scalar => a.div(b).floor();
const minimum: Forms = { constant: Math.min, element: (a, b) => a.min(b), sizes: dims.min };
const maximum: Forms = { constant: Math.max, element: (a, b) => a.max(b), sizes: dims.max };

function comparison(name: Comparison): Definition {
  return aten(`${overloads(name)}|${name}.bool(Scalar, Scalar)`, ([a, b]) => {
    const type = a.type === f64 || b.type === f64 ? f64 : i64;
    return TorchNumber.item(map([a.to(type), b.to(type)], (x, y) => x.compare(name, y)));
  });
}

function rounding(name: 'floor' | 'ceil' | 'trunc'): Definition {
  return aten(`${name}.float|${name}.int|${name}.Scalar(Scalar)`, ([x]) =>
    x.type === f64 ? convert(compute({ constant: Math[name], element: (a) => a[name]() }, x), i64) : x,
  );
}

function convert(number: TorchNumber, type: ElementType): TorchNumber {
  return TorchNumber.item(number.to(type));
}

function logic(names: string, combine: (a: Scalar, b: Scalar) => Scalar): Definition {
  return aten(`${names}(Scalar, Scalar)`, ([a, b]) => TorchNumber.item(map([a.to(i1), b.to(i1)], combine)));
}

export const numbers: readonly Definition[] = [
  binary(overloads('add'), { constant: (a, b) => a + b, element: (a, b) => a.add(b), sizes: dims.add }),
  binary(overloads('sub'), { constant: (a, b) => a - b, element: (a, b) => a.sub(b), sizes: dims.sub }),
  binary(overloads('mul'), { constant: (a, b) => a * b, element: (a, b) => a.mul(b), sizes: dims.mul }),
  binary(overloads('div'), { constant: (a, b) => a / b, element: (a, b) => a.div(b) }),
  binary(overloads('floordiv'), { constant: (a, b) => Math.floor(a / b), element: floored, sizes: dims.floorDiv }),
  // Exporters write Python's `%` of sizes as `fmod.int`.
  binary(`${overloads('remainder')}|fmod.int`, {
    constant: (a, b) => a - Math.floor(a / b) * b,
    element: (a, b) => a.sub(floored(a, b).mul(b)),
    sizes: dims.mod,
  }),
  binary(overloads('pow'), { constant: Math.pow, element: (a, b) => a.pow(b) }),
  binary(`${overloads('prim.min')}|sym_min`, minimum),
  binary(`${overloads('prim.max')}|sym_max`, maximum),
  ...Object.entries({ min: minimum, max: maximum }).map(([name, forms]) =>
    aten(`prim.${name}.self_int(Scalar[])`, ([list], { builder }) =>
      list.length > 0 ? list.reduce((a, b) => compute(forms, a, b)) : builder.invalid(`an empty list has no ${name}`),
    ),
  ),
  aten('neg.int|neg.float(Scalar)', ([x]) =>
    compute({ constant: (a) => -a, element: (a) => a.neg(), sizes: (a) => dims.mul(a, -1) }, x),
  ),
  aten('prim.abs.Scalar|prim.abs.int|prim.abs.float(Scalar)', ([x]) =>
    compute({ constant: Math.abs, element: (a) => a.abs(), sizes: (a) => dims.max(a, dims.mul(a, -1)) }, x),
  ),
  ...(['sqrt', 'log', 'exp'] as const).map((name) =>
    aten(`${name}.int|${name}.float(Scalar)`, ([x]) => compute({ constant: Math[name], element: (a) => a[name]() }, x)),
  ),
  ...(['floor', 'ceil', 'trunc'] as const).map(rounding),
  ...(['eq', 'ne', 'lt', 'le', 'gt', 'ge'] as const).map(comparison),

  logic('__and__.bool', (a, b) => a.and(b)),
  logic('__or__.bool', (a, b) => a.or(b)),
  aten('__not__|sym_not(Scalar)', ([x]) => TorchNumber.item(x.to(i1).map((truth) => truth.not()))),

  aten('Int.float|Int.bool|Int.Scalar|sym_int(Scalar)', ([x]) => convert(x, i64)),
  aten('Float.int|Float.bool|Float.Scalar|sym_float(Scalar)', ([x]) => convert(x, f64)),
  aten('Bool.int|Bool.float(Scalar)', ([x]) => convert(x, i1)),

  aten('item|_local_scalar_dense|ScalarImplicit(Tensor)', ([x]) => TorchNumber.item(x)),
  aten('Int.Tensor|IntImplicit(Tensor)', ([x]) => TorchNumber.item(x.convert(i64))),
  aten('Float.Tensor|FloatImplicit(Tensor)', ([x]) => TorchNumber.item(x.convert(f64))),
  aten('Bool.Tensor|is_nonzero(Tensor)', ([x]) => TorchNumber.item(x.convert(i1))),
  aten('prim.NumToTensor.Scalar|prim.NumToTensor.bool(Scalar)', ([x], { declared }) => {
    const element = declared.at(0)?.element;
    return element?.kind === 'integer' || element?.kind === 'float' ? x.to(element) : x.tensor;
  }),
];
