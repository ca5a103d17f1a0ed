// Reading a tensor's bits as another type.
import { integerType, type ScalarType } from '@weft/ir-core';
import { asElementType, realTypeOf, type ElementType } from '../element-types.ts';
import { range } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { generate } from './elementwise.ts';

/** To a narrower type, adds a last axis for the pieces of each element, least significant first. To a wider, removes it. */
export function bitcast(x: Tensor, target: ElementType): Tensor {
  const { builder, shape, type: from } = x;
  const to = asElementType(target);
  if (from === to) return x;
  if (from.kind === 'complex' || to.kind === 'complex') return bitcastComplex(x, to);
  if (from.width === to.width) return x.map((element) => element.bitcast(to));
  const [fromBits, toBits] = [from, to].map(({ width }) => integerType(width, 'unsigned'));
  const count = Math.max(from.width, to.width) / Math.min(from.width, to.width);
  if (to.width < from.width) {
    return generate(builder, [...shape, count], (position) => {
      const bits = x.at(position.slice(0, -1)).bitcast(fromBits);
      const piece = bits.shiftRightLogical(position[x.rank].mul(to.width).convert(bits.type));
      return (to.width === 1 ? piece.and(1) : piece).convert(toBits).bitcast(to);
    });
  }
  return generate(builder, withoutPieces(x, count, to), (position) =>
    range(count)
      .map((at) =>
        x
          .at([...position, at])
          .bitcast(fromBits)
          .convert(toBits)
          .shiftLeft(at * from.width),
      )
      .reduce((a, b) => a.or(b))
      .bitcast(to),
  );
}

function withoutPieces(x: Tensor, count: number, to: ElementType): Tensor['shape'] {
  x.builder.requireEqual(x.shape.at(-1) ?? 0, count, (show) => {
    return `reading ${x.type.text} as ${to.text} needs a last axis of size ${count}, but the shape is ${show(x.shape)}`;
  });
  return x.shape.slice(0, -1);
}

/** Between two widths of complex number. The real part comes first in memory. */
function bitcastComplex(x: Tensor, to: ElementType): Tensor {
  const { builder, type: from } = x;
  if (from.kind !== to.kind) builder.invalid(`the bits of ${from.text} can't be read as ${to.text}`);
  const part: ScalarType = realTypeOf(to);
  const stack = (real: Tensor, imag: Tensor, axis: number): Tensor =>
    generate(builder, real.shape.toSpliced(axis, 0, 2), (position) => {
      const rest = position.toSpliced(axis, 1);
      return position[axis].eq(0).select(real.at(rest), imag.at(rest));
    });
  const reals = stack(x.real, x.imag, x.rank);
  const count = realTypeOf(from).width / part.width;
  const outer = count > 1 ? [...x.shape, count] : withoutPieces(x, 1 / count, to);
  const pairs =
    count > 1 ? bitcast(reals, part).reshape([...outer, 2]) : bitcast(reals.reshape([...outer, 2, 1 / count]), part);
  const pick = (which: number): Tensor => generate(builder, outer, (position) => pairs.at([...position, which]));
  return Tensor.complex(pick(0), pick(1));
}
