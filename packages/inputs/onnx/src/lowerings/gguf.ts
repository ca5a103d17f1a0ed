// DequantizePacked, for those of GGUF's block formats that need no large codebook.
import { DenseElements, dims, f16, f32, i16, i32, i8, tensorType } from '@weft/ir-core';
import { conform, generate, type Scalar, type Tensor } from '@weft/tensor-builder';
import { integers, string } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { ui8 } from './quantisation.ts';

/** Reads the fields of one block. All offsets are in bytes, and all integers are i32. */
class Block {
  constructor(
    private readonly blocks: Tensor,
    private readonly ordinal: Scalar,
  ) {}

  byte(offset: Scalar | number): Scalar {
    return this.blocks.at([this.ordinal, offset]).convert(i32);
  }

  signedByte(offset: Scalar): Scalar {
    return this.byte(offset).convert(i8).convert(f32);
  }

  half(offset: number): Scalar {
    return this.word(offset, 2).convert(i16).bitcast(f16).convert(f32);
  }

  word(offset: number, length = 4): Scalar {
    return length === 1 ? this.byte(offset) : this.byte(offset).or(this.word(offset + 1, length - 1).shiftLeft(8));
  }

  /** Code `at` of those that start at `offset`. Each run of `span` bytes gives all its low fields first, then the next. */
  code(offset: number, at: Scalar, bits: number, span: number): Scalar {
    const [run, field] = [at.div((span * 8) / bits), at.div(span).rem(8 / bits)];
    const byte = this.byte(run.mul(span).add(at.rem(span)).add(offset));
    return byte.shiftRightLogical(field.mul(bits)).and(2 ** bits - 1);
  }
}

interface Format {
  readonly elements: number;
  readonly bytes: number;
  /** What each code of four bits stands for, if not itself. */
  readonly levels?: readonly number[];
  decode(block: Block, at: Scalar, level: (code: Scalar) => Scalar): Scalar;
}

const real = (x: Scalar): Scalar => x.convert(f32);
const joined = (low: Scalar, high: Scalar, width: number): Scalar => low.or(high.shiftLeft(width));
const fiveBits = (b: Block, offset: number, at: Scalar): Scalar =>
  joined(b.code(offset + 4, at, 4, 16), b.code(offset, at, 1, 1), 4);

/** Q4_K and Q5_K hold a scale and a minimum, of six bits each, for every 32 codes. */
function withMinimum(b: Block, at: Scalar, code: Scalar): Scalar {
  const group = at.div(32);
  const sixBits = (which: number): Scalar => {
    const first = b.byte(group.rem(4).add(4 + 4 * which));
    const low = b
      .byte(group.rem(4).add(12))
      .shiftRightLogical(4 * which)
      .and(15);
    return real(group.lt(4).select(first.and(63), joined(low, first.shiftRightLogical(6), 4)));
  };
  return b
    .half(0)
    .mul(sixBits(0))
    .mul(real(code))
    .sub(b.half(2).mul(sixBits(1)));
}

/** Half of the power of two that MXFP4's exponent stands for. Its levels are doubled to match. */
function halfPower(exponent: Scalar): Scalar {
  return exponent
    .lt(2)
    .select(exponent.like(1 << 21).shiftLeft(exponent), exponent.sub(1).shiftLeft(23))
    .bitcast(f32);
}

const NON_LINEAR = [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113];
const DOUBLED_FP4 = [0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12];

// prettier-ignore
const FORMATS = new Map<string, Format>(Object.entries<Format>({
  q4_0: { elements: 32, bytes: 18, decode: (b, at) => b.half(0).mul(real(b.code(2, at, 4, 16).sub(8))) },
  q4_1: { elements: 32, bytes: 20, decode: (b, at) => b.half(0).mul(real(b.code(4, at, 4, 16))).add(b.half(2)) },
  q5_0: { elements: 32, bytes: 22, decode: (b, at) => b.half(0).mul(real(fiveBits(b, 2, at).sub(16))) },
  q5_1: { elements: 32, bytes: 24, decode: (b, at) => b.half(0).mul(real(fiveBits(b, 4, at))).add(b.half(2)) },
  q8_0: { elements: 32, bytes: 34, decode: (b, at) => b.half(0).mul(b.signedByte(at.add(2))) },
  q8_1: { elements: 32, bytes: 36, decode: (b, at) => b.half(0).mul(b.signedByte(at.add(4))) },
  q2_k: { elements: 256, bytes: 84, decode: (b, at) => {
    const pair = b.byte(at.div(16));
    return b.half(80).mul(real(pair.and(15))).mul(real(b.code(16, at, 2, 32))).sub(b.half(82).mul(real(pair.shiftRightLogical(4))));
  } },
  q3_k: { elements: 256, bytes: 110, decode: (b, at) => {
    const scale = joined(b.code(96, at.div(16), 4, 8), b.code(104, at.div(16), 2, 4), 4).sub(32);
    return b.half(108).mul(real(scale)).mul(real(joined(b.code(32, at, 2, 32), b.code(0, at, 1, 32), 2).sub(4)));
  } },
  q4_k: { elements: 256, bytes: 144, decode: (b, at) => withMinimum(b, at, b.code(16, at, 4, 32)) },
  q5_k: { elements: 256, bytes: 176, decode: (b, at) => withMinimum(b, at, joined(b.code(48, at, 4, 32), b.code(16, at, 1, 32), 4)) },
  q6_k: { elements: 256, bytes: 210, decode: (b, at) =>
    b.half(208).mul(b.signedByte(at.div(16).add(192))).mul(real(joined(b.code(0, at, 4, 64), b.code(128, at, 2, 32), 4).sub(32))) },
  q8_k: { elements: 256, bytes: 292, decode: (b, at) => b.word(0).bitcast(f32).mul(b.signedByte(at.add(4))) },
  iq4_nl: { elements: 32, bytes: 18, levels: NON_LINEAR, decode: (b, at, level) => b.half(0).mul(level(b.code(2, at, 4, 16))) },
  iq4_xs: { elements: 256, bytes: 136, levels: NON_LINEAR, decode: (b, at, level) => {
    const scale = joined(b.code(4, at.div(32), 4, 1), b.code(2, at.div(32), 2, 1), 4).sub(32);
    return b.half(0).mul(real(scale)).mul(level(b.code(8, at, 4, 16)));
  } },
  tq2_0: { elements: 256, bytes: 66, decode: (b, at) => b.half(64).mul(real(b.code(0, at, 2, 32).sub(1))) },
  mxfp4: { elements: 32, bytes: 17, levels: DOUBLED_FP4, decode: (b, at, level) => halfPower(b.byte(0)).mul(level(b.code(1, at, 4, 16))) },
}).map(([name, format]) => [`gguf:${name}`, format]));

export const gguf: readonly Lowering[] = [
  onnx(
    'DequantizePacked(x)',
    { since: 29, attributes: { format: string, shape: integers, output_dtype: 1 } },
    ([x], { format: name, shape, output_dtype }, { builder }) => {
      const format =
        FORMATS.get(name) ??
        builder.unsupported(`the format '${name}' is not supported; ${[...FORMATS.keys()].join(', ')} are`);
      const { elements, bytes, levels = [0] } = format;
      if (x.type !== ui8 || (shape.at(-1) ?? 1) % elements !== 0) {
        builder.invalid(`${x} can't be read as [${shape.join(', ')}] in blocks of ${elements}`);
      }
      const count = dims.floorDiv(dims.product(shape), elements);
      const blocks = conform(x, [dims.mul(count, bytes)]).reshape([count, bytes]);
      const table = builder.constant(DenseElements.of(tensorType([levels.length], f32), levels));
      const decoded = generate(builder, [count, elements], ([ordinal, at]) =>
        format
          .decode(new Block(blocks, ordinal), at.convert(i32), (code) => table.at([code]))
          .convert(elementTypeOf(output_dtype)),
      );
      return decoded.reshape(shape);
    },
  ),
];
