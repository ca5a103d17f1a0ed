// Running reductions.
import { linalgExt } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { Builder, dims, f32, type Block } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { storedTypeOf } from '../element-types.ts';
import { asDestination } from '../materialise.ts';
import { scalarRegion } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkAxes } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { generate } from './elementwise.ts';
import { reverse } from './layout.ts';

type Step = (running: Scalar, next: Scalar) => Scalar;

/** XLA combines up to this many elements one after another, rounding each op. It regroups more, and so may Weft. */
export const SHORT_SCAN = 16;

/** Each element is the combination of those up to and including it along `axis`, or, in `reverse`, from it on. */
export function scan(x: Tensor, axis: number, combine: Step, options: { readonly reverse?: boolean } = {}): Tensor {
  const { builder, shape, type } = x;
  checkAxes(builder, [axis], shape);
  if (shape.includes(0) || shape[axis] === 1) return x;
  if (options.reverse) return reverse(scan(reverse(x, [axis]), axis, combine), [axis]);
  if (type.kind === 'complex') return scanByDoubling(x, axis, combine);
  const { host } = builder;
  const fields = {
    input: x.value,
    output: host.sizes.empty(shape, storedTypeOf(type)),
    accumulator: asDestination(builder.full(shape.toSpliced(axis, 1), 0, type)),
    dimension: axis,
    inclusive: true,
  };
  const signature = { parameters: [type, type], results: [type] };
  const region = scalarRegion(builder, linalgExt.yieldOp, signature, ([running, next]) => [combine(running, next)]);
  if (builder.isAtMost(shape[axis], SHORT_SCAN)) roundEachResult(region.entry);
  return Tensor.stored(builder, linalgExt.scan.build(host.ir, fields, { regions: [region] }).result, type, shape);
}

/** A kernel holds a narrow float in f32, and rounds it only where it is converted. This converts each one and back. */
function roundEachResult(body: Block): void {
  for (const { results, next } of [...body.operations]) {
    const result = results.find(({ type }) => type.kind === 'float' && type.width < 32);
    if (!result || !next) continue;
    const [ir, uses] = [Builder.before(next), result.uses];
    const wide = arith.extf.build(ir, { operand: result }, { resultTypes: [f32] }).result;
    const rounded = arith.truncf.build(ir, { operand: wide }, { resultTypes: [result.type] }).result;
    for (const use of uses) use.set(rounded);
  }
}

/** The scan op carries one real. This takes log n passes instead, each of which doubles how far back an element sees. */
function scanByDoubling(x: Tensor, axis: number, combine: Step): Tensor {
  const { builder, shape } = x;
  const passes = dims.sum(Array.from({ length: 31 }, (_, bit) => dims.less(2 ** bit, shape[axis])));
  const [result] = countedLoop(builder, { upper: passes }, [x], (pass, [partial]) => [
    generate(builder, shape, (position) => {
      const earlier = position[axis].sub(position[axis].like(1).shiftLeft(pass));
      const own = partial.at(position);
      return earlier.ge(0).select(combine(partial.at(position.with(axis, earlier)), own), own);
    }),
  ]);
  return result;
}
