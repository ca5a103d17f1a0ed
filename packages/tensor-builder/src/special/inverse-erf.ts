// The inverse of the error function, which turns uniform random numbers into normal ones.
import type { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import { INVERSE_ERF, type Piece } from './coefficients.ts';
import { inWorkingPrecision, isDouble, polynomial } from './precision.ts';

/** After Giles: erf⁻¹(x) / x is smooth in w = -log(1 - x²), and nearly linear in its square root in the tails. */
export function erfInv(operand: Scalar): Scalar {
  return inWorkingPrecision('erfInv', [operand], (x) => {
    const pieces = INVERSE_ERF[isDouble(x) ? 'double' : 'single'];
    const w = x.like(1).sub(x).mul(x.add(1)).log().neg();
    const applies = pieces.slice(0, -1).map(({ below }) => w.lt(below));
    const pick = (part: (piece: Piece) => number): Scalar =>
      applies.reduceRight(
        (rest, holds, at) => holds.select(part(pieces[at]), rest),
        x.like(part(pieces[applies.length])),
      );
    const distance = applies[0].select(w, w.sqrt()).sub(pick(({ centre }) => centre));
    const length = Math.max(...pieces.map(({ coefficients }) => coefficients.length));
    const coefficients = range(length).map((power) => pick((piece) => piece.coefficients[power] ?? 0));
    return x.abs().eq(1).select(Infinity, polynomial(distance, coefficients)).mul(x);
  });
}
