// Complex numbers as a last axis of two reals.
import { generate } from '../ops/elementwise.ts';
import { Scalar } from '../scalar/scalar.ts';
import type { Tensor } from '../tensor.ts';

/** Gives a complex tensor a last axis of its real and imaginary parts. */
export function asPairs(x: Tensor): Tensor {
  return generate(x.builder, [...x.shape, 2], (position) => {
    const { real, imag } = x.at(position.slice(0, -1));
    return position[x.rank].eq(0).select(real, imag);
  });
}

/** The inverse of `asPairs`. */
export function fromPairs(x: Tensor): Tensor {
  const { builder, shape } = x;
  builder.requireEqual(
    shape.at(-1) ?? 1,
    2,
    (show) => `the shape ${show(shape)} must end in 2 to hold complex numbers`,
  );
  return generate(builder, shape.slice(0, -1), (position) =>
    Scalar.complex(x.at([...position, 0]), x.at([...position, 1])),
  );
}
