// A long network for timing the compiler: attention, MLP, gated and convolutional blocks in a seeded random order.
// Widths and row counts keep changing, so that deduplication cannot reduce it to a handful of kernels.
import { exactGelu, layerNorm, softmax, tanhGelu } from './jax-layers.ts';
import { Random } from './random.ts';
import { type Shape, StablehloWriter, type Value } from './stablehlo-writer.ts';

/** Small, so that the time goes to the operations rather than to reading hex. */
const WIDTHS = [16, 24, 32, 40, 48, 56, 64, 72, 80, 96];
const ROWS = [16, 36, 49, 64, 100];

class Network {
  readonly writer = new StablehloWriter();
  readonly random = new Random(1);

  /** Scaled by fan-in, which keeps the activations finite at any depth. */
  weight(...shape: Shape): Value {
    const count = shape.reduce((product, size) => product * size, 1);
    return this.writer.constant(shape, this.random.floats(count, Math.sqrt(shape[shape.length - 1] / count)));
  }

  dense(x: Value, width: number): Value {
    const { writer } = this;
    const product = writer.matmul(x, this.weight(x.shape[1], width));
    return writer.binary('add', product, writer.broadcast(this.weight(width), [1, width], [1]));
  }

  normalise(x: Value): Value {
    return layerNorm(this.writer, x, this.weight(x.shape[1]), this.weight(x.shape[1]));
  }

  attention(x: Value): Value {
    const { writer } = this;
    const [rows, width] = x.shape;
    const heads = this.random.pick([2, 4, 8]);
    const normalised = this.normalise(x);
    const project = (order: number[]) =>
      writer.transpose(writer.reshape(this.dense(normalised, width), [rows, heads, width / heads]), order);
    const scores = writer.matmul(project([1, 0, 2]), project([1, 2, 0]));
    const weights = softmax(writer, writer.binary('divide', scores, Math.sqrt(width / heads)));
    const mixed = writer.transpose(writer.matmul(weights, project([1, 0, 2])), [1, 0, 2]);
    return writer.binary('add', x, this.dense(writer.reshape(mixed, x.shape), width));
  }

  perceptron(x: Value): Value {
    const hidden = this.dense(this.normalise(x), this.random.pick(WIDTHS));
    const activated = this.random.pick([exactGelu, tanhGelu])(this.writer, hidden);
    return this.writer.binary('add', x, this.dense(activated, x.shape[1]));
  }

  /** A gated unit, joined to its input and projected to a new width. */
  gate(x: Value): Value {
    const { writer } = this;
    const half = this.random.pick(WIDTHS) / 2;
    const both = this.dense(x, 2 * half);
    const negated = writer.unary('negate', writer.columns(both, 0, half));
    const sigmoid = writer.binary('divide', 1, writer.binary('add', 1, writer.unary('exponential', negated)));
    const gated = writer.binary('multiply', sigmoid, writer.columns(both, half, 2 * half));
    return this.dense(writer.joinColumns(x, gated), this.random.pick(WIDTHS));
  }

  /** Treats the rows as a square image: a 3×3 bottleneck with a leaky ReLU. */
  convolution(x: Value): Value {
    const { writer } = this;
    const [rows, width] = x.shape;
    const channels = this.random.pick([4, 8, 12]);
    const image = writer.reshape(x, [1, Math.sqrt(rows), Math.sqrt(rows), width]);
    const narrow = writer.convolve(image, this.weight(3, 3, width, channels));
    const zero = writer.broadcast(writer.scalar(0), narrow.shape, []);
    const activated = writer.whereGreater(narrow, zero, writer.binary('multiply', 0.1, narrow));
    const wide = writer.convolve(activated, this.weight(1, 1, channels, width));
    return writer.binary('add', x, writer.reshape(wide, x.shape));
  }

  /** Mixes along the rows, as MLP-Mixer does, into a new number of them. */
  mixRows(x: Value): Value {
    const { writer } = this;
    const mixed = this.dense(writer.transpose(x, [1, 0]), this.random.pick(ROWS));
    return writer.transpose(writer.unary('tanh', mixed), [1, 0]);
  }
}

export const LONG_PROGRAM_INPUT: Shape = [49, 32];

/** A program of `operations` ops, or less than one block more. */
export function longProgram(operations: number): string {
  const network = new Network();
  const blocks = ['attention', 'perceptron', 'gate', 'convolution', 'mixRows'] as const;
  let x = network.writer.parameter(LONG_PROGRAM_INPUT);
  while (network.writer.operationCount < operations) x = network[network.random.pick(blocks)](x);
  return network.writer.finish(x);
}
