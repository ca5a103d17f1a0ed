// Channels-last convolutions with constant filters, too large for the interpreter, and plain loops to check them by.
import type { Tensor } from '@weft/module-format';
import { createSession, load, type LoadOptions } from '../src/index.ts';
import { range, type Random } from './random.ts';

export interface Axis {
  readonly size: number;
  readonly taps: number;
  readonly stride?: number;
  readonly dilation?: number;
  readonly pad?: readonly [low: number, high: number];
}

export interface Convolution {
  readonly axes: readonly Axis[];
  /** In each group. */
  readonly channels: number;
  readonly features: number;
  readonly groups?: number;
  readonly batch?: number;
  readonly isDynamic?: boolean;
}

/** Results are about 1 in size, so this is some 100 ulps for the worst of many thousands. */
export const MOST_ERROR = 1.5e-5;

export const same = (size: number, taps: number, stride = 1): Axis => ({
  size,
  taps,
  stride,
  pad: [taps >> 1, taps >> 1],
});
export const square = (size: number, taps: number, stride = 1): Axis[] => [
  same(size, taps, stride),
  same(size, taps, stride),
];

const count = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

const coordinates = (position: number, shape: readonly number[]): number[] =>
  shape.map((size, axis) => Math.floor(position / count(shape.slice(axis + 1))) % size);

/** The program gives the convolution plus a bias, and its `image` and `filter` may be changed before it is run. */
export class ConvolutionCase {
  readonly image: Float32Array;
  readonly filter: Float32Array;
  private readonly bias: Float32Array;
  private readonly shape: Required<Convolution> & { axes: Required<Axis>[] };
  private readonly places: number[];

  constructor(convolution: Convolution, random: Random) {
    const axes = convolution.axes.map((axis) => ({ stride: 1, dilation: 1, pad: [0, 0] as const, ...axis }));
    const { batch, groups, channels, features } = (this.shape = {
      batch: 1,
      groups: 1,
      isDynamic: false,
      ...convolution,
      axes,
    });
    this.places = axes.map(({ size, taps, stride, dilation, pad }) =>
      Math.floor((size + pad[0] + pad[1] - (taps - 1) * dilation - 1) / stride + 1),
    );
    const depth = count(this.each('taps')) * channels;
    const draw = (length: number, scale: number) =>
      Float32Array.from({ length }, () => (random.word() / 2 ** 31 - 1) * scale);
    this.image = draw(batch * count(this.each('size')) * groups * channels, 1);
    // So that results are about 1 in size.
    this.filter = draw(depth * groups * features, 3 / Math.sqrt(depth));
    this.bias = draw(groups * features, 1);
  }

  get input(): Tensor {
    const { batch, groups, channels } = this.shape;
    return { type: 'f32', shape: [batch, ...this.each('size'), groups * channels], data: this.image };
  }

  /** So that one dynamic program serves both. */
  takeWeightsOf({ filter, bias }: ConvolutionCase): void {
    this.filter.set(filter);
    this.bias.set(bias);
  }

  async compile(flags: string[] = []): Promise<{ module: Uint8Array; templates: string[] }> {
    const templates: string[] = [];
    const onExecutable = (_: string, text: string): void => void templates.push(...(/(?<=^\/\/ )\w+/.exec(text) ?? []));
    return { module: await createSession(flags).compile(this.source(), { onExecutable }), templates };
  }

  async run(module: Uint8Array, options: LoadOptions = { threads: 1, inline: true }): Promise<Float32Array> {
    const model = await load(module, { ...options, poison: true });
    const [result] = await model.run(this.input).finally(() => model.dispose());
    return result.data as Float32Array;
  }

  /** The largest difference from sums in f64, each in its own `unit`. Where those are not finite, any difference is infinite. */
  errorOf(actual: Tensor['data'], unit: (at: number) => number = () => 1): number {
    const expected = this.expected();
    const errorAt = (value: number, at: number) =>
      Object.is(value, actual[at]) ? 0 : Math.abs(value - Number(actual[at])) / unit(at);
    if (actual.length !== expected.length) return Infinity;
    return expected.reduce(
      (most, value, at) => Math.max(most, Number.isNaN(errorAt(value, at)) ? Infinity : errorAt(value, at)),
      0,
    );
  }

  private expected(): Float64Array {
    const [{ image, filter, places }, { batch, groups, channels, features, axes }] = [this, this.shape];
    const [width, taps] = [groups * features, this.each('taps')];
    const sums = Float64Array.from({ length: batch * count(places) * width }, (_, at) => this.bias[at % width]);
    for (const row of range(batch * count(places))) {
      const [member, ...place] = coordinates(row, [batch, ...places]);
      for (const tap of range(count(taps))) {
        const position = coordinates(tap, taps).map(
          (step, at) => place[at] * axes[at].stride + step * axes[at].dilation - axes[at].pad[0],
        );
        const isInside = position.every((at, axis) => at >= 0 && at < axes[axis].size);
        const pixel = position.reduce((outer, at, axis) => outer * axes[axis].size + at, member) * groups * channels;
        for (let feature = 0; feature < width; feature++) {
          const first = pixel + Math.floor(feature / features) * channels;
          for (let channel = 0; channel < channels; channel++) {
            const weight = filter[(tap * channels + channel) * width + feature];
            sums[row * width + feature] += (isInside ? image[first + channel] : 0) * weight;
          }
        }
      }
    }
    return sums;
  }

  source(): string {
    const { batch, groups, channels, features, axes, isDynamic } = this.shape;
    const typeOf = (spatial: readonly number[], last: number): string =>
      `tensor<${[batch, ...spatial].map((size) => (isDynamic ? '?' : size)).join('x')}x${last}xf32>`;
    const [input, result] = [typeOf(this.each('size'), groups * channels), typeOf(this.places, groups * features)];
    const weights = `tensor<${[...this.each('taps'), channels, groups * features].join('x')}xf32>`;
    const [bias, spatial] = [`tensor<${groups * features}xf32>`, range(axes.length).join()];
    const dense = ({ buffer }: Float32Array): string => `dense<"0x${Buffer.from(buffer).toString('hex')}">`;
    const loops = range(axes.length + 2).map((at) => `d${at}`);
    const maps = [loops.at(-1), loops].map((results) => `affine_map<(${loops}) -> (${results})>`);
    return `func.func @main(%x: ${input}) -> ${result} {
      %w = stablehlo.constant ${dense(this.filter)} : ${weights}
      %b = stablehlo.constant ${dense(this.bias)} : ${bias}
      %y = stablehlo.convolution(%x, %w) dim_numbers = [b,${spatial},f]x[${spatial},i,o]->[b,${spatial},f],
          window = {stride = [${this.each('stride')}], pad = [${axes.map(({ pad }) => `[${pad}]`)}], rhs_dilate = [${this.each('dilation')}]}
          {batch_group_count = 1 : i64, feature_group_count = ${groups} : i64} : (${input}, ${weights}) -> ${result}
      %z = linalg.generic {indexing_maps = [${maps}], iterator_types = [${loops.map(() => '"parallel"')}]}
          ins(%b : ${bias}) outs(%y : ${result}) {
        ^bb0(%p: f32, %q: f32):
          %r = arith.addf %p, %q : f32
          linalg.yield %r : f32
      } -> ${result}
      return %z : ${result}
    }`;
  }

  private each(key: 'size' | 'taps' | 'stride' | 'dilation'): number[] {
    return this.shape.axes.map((axis) => axis[key] ?? 1);
  }
}
