// Random contents for tensors.
import { componentCount, elementCount, integerRange, tensorFromValues } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { range, type Random } from '../random.ts';

/** Draws one element, or one part of a complex one. */
export type Distribution = (random: Random) => number | bigint;

export function between(least: number, greatest: number): Distribution {
  return (random) => random.between(least, greatest);
}

/** Real numbers, which need all the digits of their type. */
export function uniform(least: number, greatest: number): Distribution {
  return (random) => least + ((greatest - least) * (random.word() + random.word() / 2 ** 32)) / 2 ** 32;
}

/** Sums and products of these are mostly exact, and ties are common. */
const quarters: Distribution = (random) => random.between(-8, 8) / 4;

/** From 2^-20 to 2^20, of either sign. */
const spread: Distribution = (random) => random.pick([-1, 1]) * 2 ** Number(uniform(-20, 20)(random));

/** How the floats of one program are drawn. */
export function floatDistribution(random: Random): Distribution {
  const usual = random.chance(0.04) ? spread : random.chance(0.55) ? quarters : uniform(-2, 2);
  if (random.chance(0.8)) return usual;
  const share = random.pick([0.003, 0.02, 0.1]);
  const specials = random.pick([[NaN], [Infinity, -Infinity], [-Infinity], [NaN, Infinity, -Infinity, -0, 0]]);
  return (source) => (source.chance(share) ? source.pick(specials) : usual(source));
}

/** Mostly small, and sometimes extreme or arbitrary. */
export function integerDistribution(type: ElementType, extremeShare: number): Distribution | undefined {
  const [least, greatest] = integerRange(type) ?? [];
  if (least === undefined || greatest === undefined) return undefined;
  const small = between(Math.max(Number(least), -9), Math.min(Number(greatest), 9));
  return (random) => {
    if (!random.chance(extremeShare)) return small(random);
    const arbitrary = least + (((BigInt(random.word()) << 32n) | BigInt(random.word())) % (greatest - least + 1n));
    return random.pick([least, greatest, arbitrary, arbitrary]);
  };
}

export function randomTensor(
  random: Random,
  type: ElementType,
  shape: readonly number[],
  values: Distribution,
): Tensor {
  const elements = range(elementCount(shape) * componentCount(type)).map(() => values(random));
  return tensorFromValues(type, shape, elements);
}
