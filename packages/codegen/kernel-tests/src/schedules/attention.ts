// Attention leaves out the keys that a mask hides, but only where that changes nothing.
import { dims } from '@weft/ir-core';
import { tensorBytes } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { launch } from '../processor.ts';
import type { CpuChecks } from './check-dispatch.ts';
import { allowed, inputsFor, type Checks, type Description } from './checks.ts';
import type { Parameter } from './dispatch-writer.ts';

interface Variant {
  /** Gives `%y` from the score `%a`, whether the key is `%seen`, and what a mask would add, `%bias`. */
  readonly mask?: string;
  /** Gives `%seen` from the key's distance behind the query, `%lag`. */
  readonly seen?: string;
  readonly hidden?: string;
  /** Gives the weight `%y` from the power `%a` and the sum `%b`. */
  readonly weight?: string;
  /** The type of the softmax, from the masked scores to their sum. */
  readonly type?: 'f32' | 'f64';
  readonly values?: Partial<Record<'q' | 'k' | 'v', Parameter['values']>>;
}

const ADDED = '%y = arith.addf %a, %bias : f32';
const WINDOW = `%size = arith.constant 20 : index
  %seen = arith.cmpi ult, %lag, %size : index`;

export const attention =
  ({
    mask = '%y = arith.select %seen, %a, %hidden : f32',
    seen = '%seen = arith.cmpi sge, %lag, %zero : index',
    hidden = '0xFF800000',
    weight = '%y = arith.divf %a, %b : f32',
    type = 'f32',
    values = {},
  }: Variant): Description =>
  (w) => {
    const product = `%p = arith.mulf %a, %b : f32
      %y = arith.addf %c, %p : f32
      linalg.yield %y : f32`;
    const [q, k, v] = [
      w.input('h q d', 'f32', values.q),
      w.input('h k d', 'f32', values.k),
      w.input('h k e', 'f32', values.v),
    ];
    const [raw] = w.generic('d', [q, k], [w.fill('h q k', 'f32', '0.0')], product);
    const masking = `%query = linalg.index 1 : index
      %key = linalg.index 2 : index
      %lag = arith.subi %query, %key : index
      %zero = arith.constant 0 : index
      %none = arith.constant 0.0 : f32
      %hidden = arith.constant ${hidden} : f32
      ${seen}
      %bias = arith.select %seen, %none, %hidden : f32
      ${mask}`;
    const masked = w.map('h q k', type, [raw], masking);
    const peak = w.reduce(
      masked,
      'k',
      w.fill('h q', type, type === 'f32' ? '0xFF800000' : '0xFFF0000000000000'),
      'arith.maximumf',
    );
    const powers = w.map('h q k', type, [masked, peak], `%x = arith.subf %a, %b : ${type}\n%y = math.exp %x : ${type}`);
    const sum = w.reduce(powers, 'k', w.fill('h q', type, '0.0'), 'arith.addf');
    return w.generic('k', [w.map('h q k', 'f32', [powers, sum], weight), v], [w.fill('h q e', 'f32', '0.0')], product);
  };

const FIXED = { h: 2, d: 4, e: 5 };
const LONG = { q: 70, k: 99 };

export function testAttention(checks: Checks): void {
  const { checkDispatch, cpu } = checks;
  /** The bytes of scratch memory that the first block of queries writes. */
  function footprint({ processor, schedule }: CpuChecks, variant: Variant): number {
    const sizes = { ...FIXED, q: 256, k: 512 };
    const scheduled = schedule(attention(variant), sizes);
    const buffers = [...inputsFor(scheduled, sizes).map(tensorBytes), new Float32Array(sizes.h * sizes.q * sizes.e)];
    const { kernel, scratch } = scheduled.schedule;
    const [left] = launch(processor, { kernel, buffers, scratchBytes: dims.bounds(scratch).max });
    return left.filter((byte) => byte !== 0xff).length;
  }

  const lastIs =
    (value: number, length: number): Parameter['values'] =>
    (offset, random) =>
      offset === length - 1 ? value : random() - 0.5;

  describe.each(
    allowed<[string, Variant]>(checks, [
      ['a causal selection', {}],
      ['a selection of -1e9', { hidden: '-1.0e9' }],
      ['an added mask', { mask: ADDED }],
      ['an added mask of -1e9', { mask: ADDED, hidden: '-1.0e9' }],
      ['a capped score', { mask: '%t = math.tanh %a : f32\n%y = arith.addf %t, %bias : f32' }],
      ['a sliding window', { seen: WINDOW }],
      [
        'a softmax in f64',
        {
          type: 'f64',
          mask: '%x = arith.addf %a, %bias : f32\n%y = arith.extf %x : f32 to f64',
          weight: '%x = arith.divf %a, %b : f64\n%y = arith.truncf %x : f64 to f32',
        },
      ],
    ]),
  )('%s', (_, variant) => {
    test('agrees with the interpreter', async () => {
      const sizes = [LONG, { q: 99, k: 64 }, { q: 5, k: 63 }, { q: 3, k: 1 }];
      await checkDispatch('attention', sizes, attention(variant), FIXED);
    });

    if (cpu) {
      test('leaves most keys out of the first block', () => {
        expect(footprint(cpu, variant)).toBeLessThan(footprint(cpu, { hidden: '-1.0' }) / 4);
      });
    }
  });

  const [KEYS, VALUES] = [LONG.k * FIXED.d, LONG.k * FIXED.e];

  test.each<[string, Variant]>([
    ['a mask that is too weak', { hidden: '-3.0' }],
    ['a row that sees no key', { seen: '%seen = arith.cmpi sgt, %lag, %zero : index', hidden: '-1.0e30' }],
    ['a hidden key that is a NaN', { mask: ADDED, values: { k: lastIs(NaN, KEYS) } }],
    ['a hidden key that outweighs its mask', { mask: ADDED, hidden: '-1.0e9', values: { k: lastIs(1e20, KEYS) } }],
    ['a hidden value that is infinite', { values: { v: lastIs(Infinity, VALUES) } }],
    ['an infinite value in the second head', { values: { v: lastIs(Infinity, 2 * VALUES) } }],
    ['weights that are not zero for hidden keys', { weight: '%r = arith.divf %a, %b : f32\n%y = math.cos %r : f32' }],
    [
      'a mask that depends on the score',
      {
        mask: '%x = math.absf %a : f32\n%t = arith.constant 9.0 : f32\n%big = arith.cmpf ogt, %x, %t : f32\n%m = arith.select %big, %bias, %none : f32\n%y = arith.addf %a, %m : f32',
      },
    ],
  ])('all keys count for %s', async (_, variant) => {
    await checkDispatch('attention', [LONG], attention(variant), FIXED);
  });
}
