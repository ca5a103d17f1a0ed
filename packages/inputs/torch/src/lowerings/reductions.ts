// Reductions. A list of dims that is empty or None means all of them, and a tensor of rank 0 is taken to have one.
import { dims, i1, integerType } from '@weft/ir-core';
import { normaliseAxis, range, realTypeOf, type ElementType, type Tensor } from '@weft/tensor-builder';
import {
  cumulative,
  cumulativeExtreme,
  reduceExtreme,
  reduceLogSumExp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceNorm,
  reduceProduct,
  reduceSum,
  reduceVariance,
  widened,
  type Accumulation,
  type Reduction,
} from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { floatTypeOf, totalTypeOf } from '../promotion.ts';
import type { TorchNumber } from '../values.ts';

type Dims = readonly number[] | undefined;

const ui8 = integerType(8, 'unsigned');

function namedAxes({ builder, rank }: Tensor, named: readonly number[]): number[] {
  return named.map((dim) => normaliseAxis(builder, dim, Math.max(rank, 1))).filter((axis) => axis < rank);
}

function axesOf(x: Tensor, named?: Dims): number[] {
  return named?.length ? namedAxes(x, named) : range(x.rank);
}

function total(reduce: Reduction, x: Tensor, named: Dims, keep: boolean, type = totalTypeOf(x.type)): Tensor {
  return reduce(x.convert(type), axesOf(x, named), keep);
}

/** For `any` and `all`, an empty list reduces nothing, and bytes stay bytes. */
function truth(reduce: Reduction, x: Tensor, named: Dims, keep: boolean): Tensor {
  return reduce(x.convert(i1), named ? namedAxes(x, named) : range(x.rank), keep).convert(x.type === ui8 ? ui8 : i1);
}

function extreme(which: 'min' | 'max', x: Tensor, dim: number | undefined, keep: boolean): Tensor[] {
  if (dim !== undefined && x.rank > 0) return reduceExtreme(x, dim, { which, keep });
  const results = reduceExtreme(x.reshape([dims.product(x.shape)]), dim ?? 0, { which });
  return results.map((result) => result.reshape(keep ? x.shape.map(() => 1) : []));
}

function running(operation: Accumulation['operation'], x: Tensor, dim: number, type = totalTypeOf(x.type)): Tensor {
  return namedAxes(x, [dim]).reduce((terms, axis) => cumulative(terms, axis, { operation }), x.convert(type));
}

function constantOf(x: Tensor, what: string, value: TorchNumber | undefined, fallback: number): number {
  return value ? (value.constant ?? x.builder.unsupported(`${what} must be a constant`)) : fallback;
}

function norm(
  x: Tensor,
  order: TorchNumber | undefined,
  named: Dims,
  keep: boolean,
  type: ElementType = x.type,
): Tensor {
  return reduceNorm(x.convert(type), axesOf(x, named), constantOf(x, 'the order of a norm', order, 2), keep);
}

function withoutNaN(x: Tensor): Tensor {
  return x.map((value) => value.isNaN().select(0, value));
}

/** `var`, `std`, `var_mean` or `std_mean`. */
function spread(name: string): Definition[] {
  const compute = (x: Tensor, named: Dims, correction: number, keep: boolean): Tensor[] => {
    const axes = axesOf(x, named);
    const variance = reduceVariance(x, axes, correction, keep);
    const result = (name.startsWith('std') ? variance.map((value) => value.sqrt()) : variance).convert(
      realTypeOf(x.type),
    );
    return name.endsWith('mean') ? [result, reduceMean(x, axes, keep)] : [result];
  };
  return [
    aten(`${name}(Tensor, bool=true)`, ([x, isUnbiased]) => compute(x, [], Number(isUnbiased), false)),
    aten(`${name}.dim(Tensor, int[]?, bool=true, bool=false)`, ([x, named, isUnbiased, keep]) =>
      compute(x, named, Number(isUnbiased), keep),
    ),
    aten(`${name}.correction(Tensor, int[]?, Scalar?, bool=false)`, ([x, named, correction, keep]) =>
      compute(x, named, constantOf(x, 'the correction', correction, 1), keep),
    ),
  ];
}

export const reductions: readonly Definition[] = [
  aten('sum(Tensor, ScalarType?)', ([x, type]) => total(reduceSum, x, [], false, type)),
  aten('sum.dim_IntList(Tensor, int[]?, bool=false, ScalarType?)', (args) => total(reduceSum, ...args)),
  aten('nansum(Tensor, int[]?, bool=false, ScalarType?)', ([x, ...rest]) => total(reduceSum, withoutNaN(x), ...rest)),
  aten('prod(Tensor, ScalarType?)', ([x, type]) => total(reduceProduct, x, [], false, type)),
  aten('prod.dim_int(Tensor, int[], bool=false, ScalarType?)', (args) => total(reduceProduct, ...args)),
  ...Object.entries({ sum: reduceSum, prod: reduceProduct }).map(([name, reduce]) =>
    aten(`prims.${name}(Tensor, int[]?, ScalarType?)`, ([x, named, type]) =>
      reduce(x.convert(type ?? x.type), named ?? range(x.rank)),
    ),
  ),
  aten('sum_to_size(Tensor, SymInt[])', ([x, shape]) => {
    const axes = range(x.rank).filter((axis) => (shape.at(axis - x.rank) ?? 1) === 1 && x.shape[axis] !== 1);
    return (axes.length > 0 ? total(reduceSum, x, axes, false) : x).reshape(shape);
  }),
  aten('count_nonzero|count_nonzero.dim_IntList(Tensor, int[]?)', ([x, named]) =>
    total(reduceSum, x.convert(i1), named, false),
  ),

  aten('mean(Tensor, ScalarType?)', ([x, type]) => total(reduceMean, x, [], false, type)),
  aten('mean.dim(Tensor, int[]?, bool=false, ScalarType?)', (args) => total(reduceMean, ...args)),
  aten('nanmean(Tensor, int[]?, bool=false, ScalarType?)', ([x, named, keep, type = x.type]) => {
    const sum = total(reduceSum, widened(withoutNaN(x).convert(type)), named, keep);
    const count = total(
      reduceSum,
      x.map((value) => value.eq(value)),
      named,
      keep,
      sum.type,
    );
    return sum.div(count).convert(type);
  }),
  ...['var', 'std', 'var_mean', 'std_mean'].flatMap(spread),
  aten('prims.var(Tensor, int[]?, float?, ScalarType?)', ([x, named, correction = 1, type]) =>
    reduceVariance(x, named ?? range(x.rank), correction).convert(type ?? realTypeOf(x.type)),
  ),
  aten('logsumexp|special_logsumexp(Tensor, int[], bool=false)', ([x, named, keep]) =>
    total(reduceLogSumExp, x, named, keep, floatTypeOf(x.type)),
  ),

  ...(['max', 'min'] as const).flatMap((which) => {
    const reduce = which === 'max' ? reduceMax : reduceMin;
    return [
      aten(`${which}|a${which}(Tensor, int[]?, bool=false)`, ([x, named, keep]) => reduce(x, axesOf(x, named), keep)),
      aten(`${which}.dim(Tensor, int, bool=false)`, (args) => extreme(which, ...args)),
      aten(`cum${which}(Tensor, int)`, ([x, dim]) =>
        x.rank > 0 ? cumulativeExtreme(x, namedAxes(x, [dim])[0], which) : extreme(which, x, dim, false),
      ),
      aten(`arg${which}(Tensor, int?, bool=false)`, (args) => extreme(which, ...args)[1]),
    ];
  }),
  aten('aminmax(Tensor, int[]?, bool=false)', ([x, named, keep]) =>
    [reduceMin, reduceMax].map((reduce) => reduce(x, axesOf(x, named), keep)),
  ),
  aten('any|any.dim|any.dims(Tensor, int[]?, bool=false)', (args) => truth(reduceMax, ...args)),
  aten('all|all.dim|all.dims(Tensor, int[]?, bool=false)', (args) => truth(reduceMin, ...args)),

  aten(
    'linalg_vector_norm|norm.Scalar|norm.ScalarOpt_dim|norm.ScalarOpt_dim_dtype(Tensor, Scalar?, int[]?, bool=false, ScalarType?)',
    (args) => norm(...args),
  ),
  aten('norm.ScalarOpt_dtype(Tensor, Scalar?, ScalarType)', ([x, order, type]) => norm(x, order, [], false, type)),
  aten('frobenius_norm.dim(Tensor, int[], bool=false)', ([x, named, keep]) => norm(x, undefined, named, keep)),

  aten('cumsum(Tensor, int, ScalarType?)', (args) => running('sum', ...args)),
  aten('cumprod(Tensor, int, ScalarType?)', (args) => running('product', ...args)),
  aten('logcumsumexp|_logcumsumexp(Tensor, int)', ([x, dim]) => running('logSumExp', x, dim, x.type)),
];
