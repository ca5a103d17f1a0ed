// Comparisons, logic, and choices between elements.
import { dims, i1 } from '@weft/ir-core';
import { map, workingTypeOf, type Comparison, type Scalar, type Tensor } from '@weft/tensor-builder';
import { reduceMax } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { asTensor, floatTypeOf, mapAs, resultType, type Operand } from '../promotion.ts';

const ALIASES: Readonly<Record<Comparison, string | undefined>> = {
  eq: undefined,
  ne: 'not_equal',
  lt: 'less',
  le: 'less_equal',
  gt: 'greater',
  ge: 'greater_equal',
};

const TESTS: Readonly<Record<string, (x: Scalar) => Scalar>> = {
  isnan: (x) => x.isNaN(),
  isinf: (x) => x.isInfinite(),
  isfinite: (x) => x.isFinite(),
  isposinf: (x) => x.isInfinite().and(x.gt(0)),
  isneginf: (x) => x.isInfinite().and(x.lt(0)),
  isreal: (x) => x.imag.eq(0),
  signbit: (x) => x.totalOrderKey().lt(0),
  logical_not: (x) => x.eq(0),
};

/** Where the bounds cross, the upper wins. A NaN in any operand gives NaN. */
function clamp(x: Tensor, low: Operand | undefined, high: Operand | undefined): Tensor {
  const operands = [x, low, high].filter((operand) => operand !== undefined);
  if (operands.length === 1) x.builder.invalid('clamp needs at least one bound');
  return mapAs(resultType(operands), operands, (value, ...bounds) => {
    const raised = low ? value.max(bounds[0]) : value;
    return high ? raised.min(bounds[bounds.length - 1]) : raised;
  });
}

function choose(condition: Tensor, type: Tensor['type'], a: Operand, b: Operand): Tensor {
  return map([condition, asTensor(a), asTensor(b)], (flag, x, y) =>
    flag.convert(i1).select(x.convert(type), y.convert(type)),
  );
}

export const comparisons: readonly Definition[] = [
  ...(Object.keys(ALIASES) as Comparison[]).map((comparison) => {
    const names = [comparison, ALIASES[comparison]].flatMap((name) => (name ? `${name}.Tensor|${name}.Scalar` : []));
    return aten(`${names.join('|')}(Operand, Operand)`, (operands) =>
      mapAs(resultType(operands), operands, (a, b) => a.compare(comparison, b)),
    );
  }),
  ...Object.entries(TESTS).map(([name, test]) => aten(`${name}(Tensor)`, ([x]) => x.map(test))),
  ...(['and', 'or', 'xor'] as const).map((name) =>
    aten(`logical_${name}(Tensor, Tensor)`, (operands) => mapAs(i1, operands, (a, b) => a[name](b))),
  ),
  aten('isclose(Tensor, Tensor, float=1e-5, float=1e-8, bool=false)', ([a, b, relative, absolute, isNanEqual]) =>
    mapAs(workingTypeOf(floatTypeOf(resultType([a, b]))), [a, b], (x, y) => {
      const error = x.sub(y).abs();
      const isClose = x.eq(y).or(error.isFinite().and(error.le(y.abs().mul(relative).add(absolute))));
      return isNanEqual ? isClose.or(x.isNaN().and(y.isNaN())) : isClose;
    }),
  ),
  aten(
    'isin.Tensor_Tensor|isin.Tensor_Scalar|isin.Scalar_Tensor(Operand, Operand, _, bool=false)',
    ([elements, tests, , invert]) => {
      const [x, set] = [asTensor(elements), asTensor(tests)];
      const pairs = [x.reshape([...x.shape, 1]), set.reshape([dims.product(set.shape)])];
      const matches = mapAs(resultType([elements, tests]), pairs, (a, b) => a.eq(b));
      return reduceMax(matches, [-1]).map((isIn) => (invert ? isIn.not() : isIn));
    },
  ),

  aten('where.self|where.Scalar|where.ScalarSelf|where.ScalarOther(Tensor, Operand, Operand)', ([condition, a, b]) =>
    choose(condition, resultType([a, b]), a, b),
  ),
  aten('masked_fill.Scalar|masked_fill.Tensor(Tensor, Tensor, Operand)', ([x, mask, value]) =>
    choose(mask, x.type, value, x),
  ),
  aten('clamp|clamp.Tensor|clip|clip.Tensor(Tensor, Operand?, Operand?)', (args) => clamp(...args)),
  aten('clamp_min|clamp_min.Tensor(Tensor, Operand)', ([x, low]) => clamp(x, low, undefined)),
  aten('clamp_max|clamp_max.Tensor(Tensor, Operand)', ([x, high]) => clamp(x, undefined, high)),
];
