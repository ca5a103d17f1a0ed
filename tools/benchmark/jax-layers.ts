// Common layers, op for op as JAX lowers them.
import type { StablehloWriter, Value } from './stablehlo-writer.ts';

export const LAYER_NORM_EPSILON = 1e-6;

/** `jax.nn.softmax` over the last axis. */
export function softmax(writer: StablehloWriter, x: Value): Value {
  const largest = writer.binary('maximum', -Infinity, writer.reduce('maximum', x));
  const exponentials = writer.unary('exponential', writer.binary('subtract', x, writer.expand(largest)));
  return writer.binary('divide', exponentials, writer.expand(writer.reduce('add', exponentials)));
}

/** Flax's `LayerNorm` on a matrix, which takes the variance as E[x²] − E[x]². */
export function layerNorm(writer: StablehloWriter, x: Value, scale: Value, bias: Value): Value {
  const width = x.shape[1];
  const meanOf = (value: Value) => writer.binary('divide', writer.reduce('add', value), width);
  const mean = meanOf(x);
  const spread = writer.binary('subtract', meanOf(writer.chlo('square', x)), writer.chlo('square', mean));
  const variance = writer.expand(writer.binary('maximum', 0, spread));
  const centred = writer.binary('subtract', x, writer.expand(mean));
  const inverse = writer.unary('rsqrt', writer.binary('add', variance, LAYER_NORM_EPSILON));
  const factor = writer.binary('multiply', inverse, writer.reshape(scale, [1, width]));
  return writer.binary('add', writer.binary('multiply', centred, factor), writer.reshape(bias, [1, width]));
}

/** `jax.nn.gelu(x, approximate=False)`. */
export function exactGelu(writer: StablehloWriter, x: Value): Value {
  const half = writer.binary('multiply', 0.5, x);
  const scaled = writer.binary('multiply', writer.unary('negate', x), Math.SQRT1_2);
  return writer.binary('multiply', half, writer.chlo('erfc', scaled));
}

/** `jax.nn.gelu(x, approximate=True)`. */
export function tanhGelu(writer: StablehloWriter, x: Value): Value {
  const cube = writer.binary('multiply', writer.binary('multiply', x, x), x);
  const inner = writer.binary('add', x, writer.binary('multiply', 0.044715, cube));
  const tanh = writer.unary('tanh', writer.binary('multiply', Math.sqrt(2 / Math.PI), inner));
  return writer.binary('multiply', x, writer.binary('multiply', 0.5, writer.binary('add', 1, tanh)));
}
