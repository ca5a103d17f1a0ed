// The fuzzer's own parts, and a few of its programs. `npm run fuzz` runs many.
import { readFileSync } from 'node:fs';
import { createSession } from '@weft/api';
import { readModule, tensorFromValues, tensorToNumbers } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { range } from '../random.ts';
import { withResults } from './edits.ts';
import { LANGUAGE_NAMES, languageNamed } from './languages.ts';
import { judge } from './oracle/judge.ts';
import { Oracle } from './oracle/oracle.ts';
import { PLANTED_FAULTS, sourceOf } from './planted-faults.ts';
import { operationsIn } from './program.ts';
import { randomSetup, runWith } from './setups.ts';
import { shrink } from './shrink.ts';
import { stablehlo } from './stablehlo/index.ts';
import { Tally } from './tally.ts';
import { Trials } from './trial.ts';

test.each(LANGUAGE_NAMES)('random %s programs agree with the interpreter', async (name) => {
  const language = await languageNamed(name);
  for (let seed = 1; seed <= 10; seed++) {
    const outcome = await new Trials(language, language.programOf(seed)).run(randomSetup(language, 'wasm', seed));
    expect(outcome, `seed ${seed}`).toEqual({ kind: expect.stringMatching(/^(equal|within bounds|ill-conditioned)$/) });
  }
});

test.each(LANGUAGE_NAMES)('a seed always gives the same %s program', async (name) => {
  const language = await languageNamed(name);
  expect(language.programOf(77)).toEqual(language.programOf(77));
});

test('results do not depend on the number of threads', async () => {
  for (let seed = 1; seed <= 6; seed++) {
    const program = stablehlo.programOf(seed);
    const on = (options) =>
      runWith({ target: 'wasm', compilerFlags: [], options }, stablehlo.write(program), program.calls);
    expect(await on({ threads: 3, parallelThreshold: 0 })).toEqual(await on({ threads: 1, inline: true }));
  }
});

/** The manifest, which has a checksum of each segment, without the source lines of its dispatches. */
async function contentsOf(module) {
  const { targets } = await readModule(module);
  return JSON.stringify(targets, (key, value) => (key === 'line' ? undefined : value));
}

test.each(['input', 'global-optimization', 'dispatch-creation', 'flow'])(
  'stopping at %s and resuming gives the same module, but for its source lines',
  async (phase) => {
    for (let seed = 1; seed <= 4; seed++) {
      const source = stablehlo.write(stablehlo.programOf(seed));
      const stopped = await createSession([`--compile-to=${phase}`]).compile(source);
      const resumed = await createSession([`--compile-from=${phase}`]).compile(stopped);
      expect(await contentsOf(resumed), source).toBe(await contentsOf(await createSession().compile(source)));
    }
  },
);

describe('the judge', () => {
  const floats = (...values) => tensorFromValues('f32', [values.length], values);
  const oracleOf = (body, result, input) =>
    Oracle.of(
      `func.func @main(%x: tensor<2xf32>) -> tensor<2x${result}> {\n${body}\nreturn %y : tensor<2x${result}>\n}`,
      [[input]],
    );
  const kindOf = (oracle, tensor) => judge(oracle, [[tensor]]).kind;

  test('allows a few ulps of a function, and no more', async () => {
    const oracle = await oracleOf('%y = stablehlo.exponential %x : tensor<2xf32>', 'f32', floats(1, 2));
    const scaled = (factor) => floats(...tensorToNumbers(oracle.expected[0][0]).map((value) => value * factor));
    expect([1, 1 + 3e-7, 1 + 1e-5, NaN].map((factor) => kindOf(oracle, scaled(factor)))).toEqual([
      'equal',
      'within bounds',
      'wrong',
      'wrong',
    ]);
  });

  test('allows more where a difference cancels, in that element alone', async () => {
    const body =
      '%e = stablehlo.exponential %x : tensor<2xf32>\n%s = stablehlo.sine %x : tensor<2xf32>\n%c = stablehlo.cosine %x : tensor<2xf32>';
    const sum = '%t = stablehlo.add %s, %c : tensor<2xf32>\n%y = stablehlo.subtract %e, %t : tensor<2xf32>';
    const oracle = await oracleOf(`${body}\n${sum}`, 'f32', floats(0.01, 2));
    const [small, large] = tensorToNumbers(oracle.expected[0][0]);
    expect(kindOf(oracle, floats(small * 1.001, large))).toBe('within bounds');
    expect(kindOf(oracle, floats(small, large * 1.001))).toBe('wrong');
  });

  test('sets a comparison aside only where rounding could decide it', async () => {
    const body = `%e = stablehlo.exponential %x : tensor<2xf32>
      %c = stablehlo.constant dense<2.71828198> : tensor<2xf32>
      %y = stablehlo.compare GT, %e, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>`;
    const oracle = await oracleOf(body, 'i1', floats(1, 2));
    const kinds = [
      [0, 1],
      [1, 1],
      [0, 0],
    ].map((bits) => kindOf(oracle, tensorFromValues('i1', [2], bits)));
    expect(kinds).toEqual(['equal', 'ill-conditioned', 'wrong']);
  });

  test('knows that a rounded value may equal another, and that a far one does not', async () => {
    const body = `%e = stablehlo.exponential %x : tensor<2xf32>
      %c = stablehlo.constant dense<2.71828198> : tensor<2xf32>
      %y = stablehlo.compare EQ, %e, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>`;
    const oracle = await oracleOf(body, 'i1', floats(1, 2));
    expect(kindOf(oracle, tensorFromValues('i1', [2], [1, 0]))).toBe('ill-conditioned');
    expect(kindOf(oracle, tensorFromValues('i1', [2], [0, 1]))).toBe('wrong');
  });

  test('takes another shape for wrong', async () => {
    const oracle = await oracleOf('%y = stablehlo.abs %x : tensor<2xf32>', 'f32', floats(1, 2));
    expect(judge(oracle, [[floats(1, 2, 3)]]).message).toBe('call 0, result 0 is 3xf32, not 2xf32');
  });
});

test('a failure shrinks to the op at fault, and the flag that it needs', async () => {
  const hasSort = (program) => program.statements.some(({ op }) => op === 'stablehlo.sort');
  const isLong = (program) => hasSort(program) && operationsIn(withResults(program, program.results)).length > 20;
  const program = range(200)
    .map((seed) => stablehlo.programOf(seed))
    .find(isLong);
  const outcome = { kind: 'wrong', result: 0, message: '' };
  const run = async (candidate, contestant) => {
    if (!contestant) return new Trials(stablehlo, candidate).run(undefined);
    return hasSort(candidate) && contestant.compilerFlags.includes('--verify') ? outcome : { kind: 'equal' };
  };
  const contestant = { target: 'wasm', compilerFlags: ['--winograd=false', '--verify'], options: { threads: 3 } };
  const shrunk = await shrink({ program, contestant, outcome }, run);
  expect(shrunk.contestant).toMatchObject({ compilerFlags: ['--verify'], options: { threads: 1 } });
  expect(operationsIn(shrunk.program).length).toBeLessThan(10);
  expect(hasSort(shrunk.program)).toBe(true);
});

test('a campaign that judged too little is no success', () => {
  const tally = new Tally();
  for (const at of range(100)) tally.addOutcome('wasm', { kind: at < 5 ? 'ill-conditioned' : 'equal' });
  tally.addOutcome('XLA', { kind: 'left out', message: 'no such op' });
  expect(tally.weaknesses()).toEqual([
    'too many programs were ill-conditioned on wasm',
    'most programs were left out on XLA',
  ]);
});

test.each(PLANTED_FAULTS)('the text to plant in is still there for $name', (fault) => {
  expect(readFileSync(sourceOf(fault), 'utf8').split(fault.text)).toHaveLength(2);
});
