// The weight that interpolation gives an element, by its distance from the point that is sampled.
import { f32, f64 } from '@weft/ir-core';
import type { ElementType } from '../element-types.ts';
import type { Scalar } from '../scalar/scalar.ts';

export interface InterpolationKernel {
  /** The weight is zero from this distance on. */
  readonly radius: number;
  /** `distance` is not negative. */
  weight(distance: Scalar): Scalar;
}

/** Weighs the two nearest elements by their distance. */
export const linearKernel: InterpolationKernel = { radius: 1, weight: (distance) => distance.neg().add(1).max(0) };

/** Keys' cubic, whose slope at a distance of 1 is `a`. */
export function cubicKernel(a: number): InterpolationKernel {
  return {
    radius: 2,
    weight(distance) {
      const near = distance
        .mul(a + 2)
        .sub(a + 3)
        .mul(distance.square())
        .add(1);
      const far = distance.sub(1).mul(distance.sub(2).square()).mul(a);
      return distance.le(1).select(near, distance.lt(2).select(far, 0));
    },
  };
}

/** A sinc under a wider sinc, over three elements on each side. */
export const lanczosKernel: InterpolationKernel = {
  radius: 3,
  weight(distance) {
    const sinc = (angle: Scalar): Scalar => angle.eq(0).select(1, angle.sin().div(angle));
    return distance.lt(3).select(sinc(distance.mul(Math.PI)).mul(sinc(distance.mul(Math.PI / 3))), 0);
  },
};

/** The type of coordinates and weights, for an image of `type`. */
export function interpolationType(type: ElementType): ElementType {
  return type === f64 ? f64 : f32;
}
