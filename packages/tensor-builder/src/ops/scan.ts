// Running reductions.
import { linalgExt } from '@weft/dialect-linalg';
import { dims } from '@weft/ir-core';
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
  return Tensor.stored(builder, linalgExt.scan.build(host.ir, fields, { regions: [region] }).result, type, shape);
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
