// The convolutions that have templates of their own: those by Winograd's method, depthwise ones, and those of many zeros.
import { describe, expect, test } from 'vitest';
import { ConvolutionCase, MOST_ERROR, same, square, type Axis, type Convolution } from '../test/convolutions.ts';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { Random, range } from '../test/random.ts';

const SEEDS = range(Number(process.env.WEFT_SEEDS ?? 24));

async function check(
  convolution: Convolution,
  seed: number,
  spoil?: (made: ConvolutionCase) => void,
): Promise<string[]> {
  const made = new ConvolutionCase(convolution, new Random(seed));
  spoil?.(made);
  const { module, templates } = await made.compile();
  const alone = await made.run(module);
  expect(made.errorOf(alone), JSON.stringify(convolution)).toBeLessThan(MOST_ERROR);
  if (seed % 4 === 0) expect(await made.run(module, { threads: 2, parallelThreshold: 0 })).toEqual(alone);
  await sampleOtherTargets(made.source(), [[made.input]], ([[{ data }]]) =>
    expect(made.errorOf(data)).toBeLessThan(MOST_ERROR),
  );
  return templates;
}

function randomAxis(random: Random, sizes: number[], taps: number[], dilations = [1]): Axis {
  const axis = { taps: random.pick(taps), stride: random.pick([1, 1, 1, 2]), dilation: random.pick(dilations) };
  const pad = [random.between(0, 3), random.between(0, 3)] as const;
  return { ...axis, pad, size: Math.max(random.pick(sizes), (axis.taps - 1) * axis.dilation + 1 - pad[0] - pad[1]) };
}

describe("Winograd's method", () => {
  test.each<[string, Convolution]>([
    ['3×3', { axes: square(14, 3), channels: 32, features: 32 }],
    ['a tile alone in its group of rows', { axes: square(28, 3), channels: 32, features: 24 }],
    ['several blocks of tiles, across images', { axes: square(19, 3), channels: 24, features: 40, batch: 3 }],
    ['several slabs of odd channels', { axes: square(8, 3), channels: 133, features: 77 }],
    ['5×5', { axes: square(12, 5), channels: 24, features: 24 }],
    ['a stride of 2', { axes: square(32, 3, 2), channels: 64, features: 96 }],
    ['1×7', { axes: [same(9, 1), same(18, 7)], channels: 96, features: 96 }],
    ['one axis', { axes: [same(101, 3)], channels: 64, features: 64, batch: 2 }],
    ['groups', { axes: square(12, 3), channels: 32, features: 32, groups: 3 }],
    ['no padding', { axes: range(2).map(() => ({ size: 13, taps: 3 })), channels: 32, features: 32 }],
    ['dynamic sizes', { axes: [same(5, 3), same(23, 3)], channels: 32, features: 32, batch: 2, isDynamic: true }],
    ['a dynamic single pixel', { axes: square(1, 3), channels: 32, features: 32, isDynamic: true }],
    ['a dynamic empty batch', { axes: square(6, 3), channels: 32, features: 32, batch: 0, isDynamic: true }],
  ])('takes %s', async (_, convolution) => {
    expect(await check(convolution, 0)).toContain('winograd');
  });

  test.each<[string, Convolution]>([
    ['three channels', { axes: square(20, 3), channels: 3, features: 32 }],
    [
      'a dilated filter',
      { axes: range(2).map(() => ({ size: 16, taps: 3, dilation: 2 })), channels: 32, features: 32 },
    ],
    ['an image of two pixels', { axes: [same(1, 3), same(2, 3)], channels: 32, features: 32 }],
  ])('leaves %s', async (_, convolution) => {
    expect(await check(convolution, 1)).not.toContain('winograd');
  });

  test('can be turned off', async () => {
    const made = new ConvolutionCase({ axes: square(14, 3), channels: 32, features: 32 }, new Random(1));
    expect((await made.compile(['--winograd=false'])).templates).toEqual(['contraction']);
  });

  test.each([NaN, Infinity, -Infinity])('keeps a pixel of %d to the results that read it', async (value) => {
    for (const stride of [1, 2]) {
      const convolution = { axes: square(16 * stride, 3, stride), channels: 64, features: 96, batch: 2 };
      expect(await check(convolution, 0, ({ image }) => (image[64 * 37 + 5] = value))).toContain('winograd');
    }
  });

  test.each([1e5, 1e8, -1e30])('does not let a pixel of %d spoil the results around it', async (value) => {
    const made = new ConvolutionCase({ axes: square(14, 3), channels: 32, features: 32 }, new Random(1));
    const [y, x] = [5, 13];
    made.image[32 * (14 * y + x)] = value;
    const { module, templates } = await made.compile();
    const readsIt = (at: number) =>
      Math.abs(Math.floor(at / 32 / 14) - y) <= 1 && Math.abs((Math.floor(at / 32) % 14) - x) <= 1;
    expect(templates).toContain('winograd');
    expect(made.errorOf(await made.run(module), (at) => (readsIt(at) ? Math.abs(value) : 1))).toBeLessThan(MOST_ERROR);
  });

  test('multiplies padding by an infinite weight', async () => {
    const convolution = { axes: square(14, 3), channels: 32, features: 32 };
    expect(await check(convolution, 1, ({ filter }) => (filter[9] = Infinity))).toContain('winograd');
  });

  test('does not overflow where the plain sums do not', async () => {
    const made = new ConvolutionCase({ axes: square(14, 3), channels: 32, features: 32 }, new Random(1));
    made.image.set(made.image.map((value) => value * 2 ** 127));
    made.filter.set(made.filter.map((value) => value / 2 ** 10));
    expect(made.errorOf(await made.run((await made.compile()).module)) / 2 ** 117).toBeLessThan(MOST_ERROR);
  });

  test.each(SEEDS)('random convolution %i', async (seed) => {
    const random = new Random(seed);
    const axes = range(random.pick([1, 2, 2, 2])).map(() =>
      randomAxis(random, [1, 4, 7, 9, 13, 22], [1, 2, 3, 3, 3, 4, 5, 7]),
    );
    const [channels, features] = range(2).map(() => random.pick([16, 23, 32, 41, 64]));
    const [batch, groups] = range(2).map(() => random.pick([1, 1, 2]));
    await check({ axes, channels, features, batch, groups, isDynamic: random.chance(0.3) }, seed);
  });
});

describe('rows that are largely zeros', () => {
  const pointwise = (size: number, channels: number, features: number): Convolution => ({
    axes: square(size, 1),
    channels,
    features,
  });

  /** Keeps so much of each pixel, by its position from 0 to 1. */
  const thin =
    (density: (position: number) => number) =>
    ({ image }: ConvolutionCase): void => {
      const random = new Random(7);
      image.set(image.map((value, at) => (random.chance(density(at / image.length)) ? value : at % 2 ? 0 : -0)));
    };

  describe.each<[string, (position: number) => number]>([
    ['all zeros', () => 0],
    ['a third', () => 0.3],
    ['about as many as lists can hold', () => 0.6],
    ['dense ones after sparse ones', (position) => (position < 0.4 ? 0.05 : 1)],
  ])('%s', (_, density) => {
    test.each<[string, Convolution]>([
      ['several blocks of rows', pointwise(15, 64, 96)],
      ['several lists, and columns left over', pointwise(5, 600, 107)],
      ['several blocks of the depth', { axes: square(9, 3, 3), channels: 260, features: 128 }],
      ['dynamic sizes', { ...pointwise(7, 100, 128), isDynamic: true }],
    ])('in %s', async (_, convolution) => {
      await check(convolution, 0, thin(density));
    });
  });

  test.each(['image', 'filter'] as const)('meet an infinity or a NaN in the %s as dense ones do', async (operand) => {
    await check(pointwise(6, 300, 128), 0, (made) => {
      thin(() => 0.2)(made);
      [made[operand][41], made[operand][made[operand].length - 1]] = [Infinity, NaN];
    });
  });

  test('are taken as lists, each of which is summed apart', async () => {
    const made = new ConvolutionCase(pointwise(4, 512, 128), new Random(1));
    made.filter.fill(1, 0, -1);
    made.image
      .fill(0)
      .fill(2 ** 28, 0, 1)
      .fill(8, 256, 272);
    // One chain would lose each 8 in rounding.
    expect((await made.run((await made.compile()).module))[0]).toBe(2 ** 28 + 128);
  });
});

describe('depthwise', () => {
  const depthwise = (axes: Axis[], groups: number): Convolution => ({ axes, groups, channels: 1, features: 1 });

  test.each<[string, Convolution]>([
    ['3×3', depthwise(square(14, 3), 16)],
    ['7×7 on an image no larger', depthwise(square(7, 7), 9)],
    ['13×13', depthwise(square(17, 13), 4)],
    ['dynamic rows that are shorter than a strip', { ...depthwise(square(5, 3, 2), 8), isDynamic: true }],
  ])('takes %s', async (_, convolution) => {
    expect(await check(convolution, 0)).toEqual(['windowStrips']);
  });

  test.each([0, 3, 8])('multiplies padding by an infinite weight at tap %i', async (tap) => {
    await check(depthwise(square(9, 3), 8), 1, ({ filter }) => (filter[8 * tap] = Infinity));
  });

  test.each(SEEDS)('random convolution %i', async (seed) => {
    const random = new Random(seed);
    const axes = range(random.pick([1, 2, 2, 2, 3])).map(() =>
      randomAxis(random, [1, 3, 7, 8, 9, 19], [1, 2, 3, 5, 7], [1, 1, 2]),
    );
    const shape = depthwise(axes, random.pick([4, 5, 16, 19]));
    await check({ ...shape, batch: random.pick([1, 2]), isDynamic: random.chance(0.3) }, seed);
  });
});
