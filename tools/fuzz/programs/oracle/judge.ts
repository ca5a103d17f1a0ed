// Decides whether some results are right. Those that equal the interpreter's are. Any others are held to the f64 run,
// each element within a bound that runs with random rounding errors give it.
import { roundFloat, scalarTypeNamed } from '@weft/ir-core';
import { elementDecoder, formatTensorType, integerRange, type Tensor } from '@weft/module-format';
import { range } from '../../random.ts';
import { precisionOf } from './noise.ts';
import type { Oracle } from './oracle.ts';

export type Verdict =
  | { readonly kind: 'equal' | 'within bounds' | 'ill-conditioned' }
  | { readonly kind: 'wrong'; readonly result: number; readonly message: string };

/** A few runs settle most programs. An element is called wrong only after all, since a rare flip of a comparison may explain it. */
const RUN_COUNTS = [2, 6, 32];

/** The bound is this many times the largest error of any run, and this many ulps besides. */
const [MARGIN, ULPS] = [4, 2];

/** A bound that is more than this share of a tensor's largest element says too little. */
const VAGUE = 1 / 4;

type Element = number | bigint;

/** A `foreign` implementation is one of the frameworks. */
export function judge(oracle: Oracle, results: readonly (readonly Tensor[])[], isForeign = false): Verdict {
  const verdicts = oracle.expected.flatMap((tensors, call) => {
    if (results[call].length !== tensors.length) {
      return wrong(0, `call ${call} has ${results[call].length} results, not ${tensors.length}`);
    }
    return tensors.map((_, at) => judgeTensor(oracle, results[call][at], call, at, isForeign));
  });
  const worst = ['wrong', 'ill-conditioned', 'within bounds'].map((kind) =>
    verdicts.find((each) => each.kind === kind),
  );
  return worst.find((verdict) => verdict) ?? { kind: 'equal' };
}

function wrong(result: number, message: string): Verdict {
  return { kind: 'wrong', result, message };
}

function elementsOf({ type, data }: Tensor): Element[] {
  return Array.from<Element, Element>(data, elementDecoder(type));
}

function same(a: Element, b: Element): boolean {
  return a === b || Object.is(a, b);
}

function judgeTensor(oracle: Oracle, tensor: Tensor, call: number, result: number, isForeign: boolean): Verdict {
  const [interpreted, where] = [oracle.expected[call][result], `call ${call}, result ${result}`];
  const [actualType, expectedType] = [tensor, interpreted].map(({ type, shape }) => formatTensorType(type, shape));
  const sample = (runs: number) => range(runs).map((run) => oracle.noisy(call, run, isForeign)?.[result]);
  const hasUsualSize = (other: Tensor | undefined): other is Tensor => other?.data.length === interpreted.data.length;
  if (actualType !== expectedType) {
    const isUnstable = tensor.type === interpreted.type && !sample(RUN_COUNTS[1]).every(hasUsualSize);
    return isUnstable ? { kind: 'ill-conditioned' } : wrong(result, `${where} is ${actualType}, not ${expectedType}`);
  }

  const [actual, expected] = [tensor, interpreted].map(elementsOf);
  const differing = range(actual.length).filter((at) => !same(actual[at], expected[at]));
  if (differing.length === 0) return { kind: 'equal' };
  const preciseTensor = oracle.precise(call)?.[result];
  if (!hasUsualSize(preciseTensor)) return { kind: 'ill-conditioned' };
  const precise = elementsOf(preciseTensor);
  const scale = precise.reduce<number>(
    (most, each) => (isFinite(Number(each)) ? Math.max(most, Math.abs(Number(each))) : most),
    0,
  );

  let message = '';
  for (const runs of RUN_COUNTS) {
    const noisy = sample(runs);
    if (!noisy.every(hasUsualSize)) return { kind: 'ill-conditioned' };
    const samples = [expected, ...noisy.map(elementsOf)];
    const bounds = differing.map((at) =>
      boundOf(
        tensor,
        precise[at],
        samples.map((elements) => elements[at]),
      ),
    );
    const beyond = range(differing.length).filter(
      (at) => distance(actual[differing[at]], precise[differing[at]]) > bounds[at],
    );
    if (beyond.length === 0) {
      const isVague = (bound: number, at: number): boolean =>
        bound > VAGUE * scale && distance(actual[differing[at]], precise[differing[at]]) > tolerance(tensor, scale);
      return { kind: bounds.some(isVague) ? 'ill-conditioned' : 'within bounds' };
    }
    const [at, bound] = [differing[beyond[0]], bounds[beyond[0]]];
    message =
      `${where} (${actualType}) has ${beyond.length} wrong, first element ${at}: ${actual[at]}, where the interpreter ` +
      `has ${expected[at]} and f64 has ${precise[at]} ± ${bound.toPrecision(2)}`;
  }
  return wrong(result, message);
}

function distance(a: Element, b: Element): number {
  if (same(a, b)) return 0;
  return typeof a === 'bigint' && typeof b === 'bigint'
    ? Math.abs(Number(a - b))
    : Math.abs(Number(a) - Number(b)) || Infinity;
}

/** What rounding the result itself may change. */
function tolerance({ type }: Tensor, value: number): number {
  if (integerRange(type) || !Number.isFinite(value)) return 0;
  const { ulp, leastNormal } = precisionOf(type);
  return ULPS * ulp * Math.max(Math.abs(value), leastNormal);
}

/** Nothing bounds an integer that the runs disagree on, nor a float that is finite in only some. */
function boundOf(tensor: Tensor, precise: Element, samples: readonly Element[]): number {
  const spread = Math.max(...samples.map((sample) => distance(sample, precise)));
  if (integerRange(tensor.type)) return spread > 0 ? Infinity : 0;
  // A run may keep in f32 what a narrower result can't hold, which makes it infinite.
  const type = scalarTypeNamed(tensor.type);
  const fits = (value: Element): boolean => type?.kind !== 'float' || isFinite(roundFloat(Number(value), type));
  if (fits(precise) && !samples.every(fits)) return Infinity;
  return MARGIN * spread + tolerance(tensor, Number(precise));
}
