// Makes the call that a flag file describes, and judges its results.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { formatTensorType, type Tensor, toUtf8, WeftError } from '@weft/module-format';
import type { Model } from '@weft/runtime';
import { compareResults, DEFAULT_TOLERANCE, parseFlagFile, readArguments, readExpectations } from '@weft/tensor-io';
import type { FloatType, Tolerance } from '@weft/tensor-io';

/** Results agree within t + t × |expected|, unless the flag file gives a threshold. */
const SUITE_TOLERANCE: Record<FloatType, number> = { f16: 2e-3, bf16: 2e-2, f32: 1e-4, f64: 1e-6 };

const FLAGS = {
  function: { type: 'string' },
  input: { type: 'string', multiple: true },
  expected_output: { type: 'string', multiple: true },
  expected_rtol: { type: 'string' },
  expected_f16_threshold: { type: 'string' },
  expected_bf16_threshold: { type: 'string' },
  expected_f32_threshold: { type: 'string' },
  expected_f64_threshold: { type: 'string' },
} as const;

export interface Call {
  readonly inputs: Tensor[];
  readonly expectations: (Tensor | undefined)[];
  run(): Promise<Tensor[]>;
  /** One line for each result that is not as expected. */
  judge(results: readonly Tensor[]): string[];
}

/** Besides flags, the file may have a line `# shapes only` or `# cosine similarity: LEAST`, which replaces tolerances. */
export async function readCall(model: Model, flagFile: string): Promise<Call> {
  const text = new TextDecoder().decode(toUtf8(readFileSync(flagFile)));
  const args = parseFlagFile(text, (path) => resolve(dirname(flagFile), path));
  const { values: flags } = parseArgs({ args, options: FLAGS });
  const signature = flags.function ? model.functions[flags.function] : model.signature;
  if (!signature) throw new WeftError(`the module has no function called '${flags.function}'`);
  const inputs = await readArguments(flags.input ?? [], signature.inputs, readFileSync);
  const expectations = await readExpectations(flags.expected_output ?? [], signature.outputs, readFileSync);

  const bounds = (type: FloatType) => {
    const threshold = flags[`expected_${type}_threshold`];
    const relative = threshold === undefined ? SUITE_TOLERANCE[type] : DEFAULT_TOLERANCE[type].relative;
    return { absolute: Number(threshold ?? SUITE_TOLERANCE[type]), relative: Number(flags.expected_rtol ?? relative) };
  };
  const tolerance: Tolerance = { f16: bounds('f16'), bf16: bounds('bf16'), f32: bounds('f32'), f64: bounds('f64') };
  const leastCosine = /^# cosine similarity: (.+)$/m.exec(text)?.[1];
  const isLoose = leastCosine !== undefined || /^# shapes only$/m.test(text);
  return {
    inputs,
    expectations,
    run: () => (flags.function ? model.call(flags.function, ...inputs) : model.run(...inputs)),
    judge: (results) =>
      isLoose ? compareLoosely(results, expectations, leastCosine) : compareResults(results, expectations, tolerance),
  };
}

function compareLoosely(
  results: readonly Tensor[],
  expectations: Call['expectations'],
  leastCosine?: string,
): string[] {
  return results.flatMap((result, index) => {
    const expected = expectations[index];
    if (!expected) return [];
    const [got, wanted] = [result, expected].map(({ type, shape }) => formatTensorType(type, shape));
    if (got !== wanted) return `result[${index}]: expected ${wanted}, but got ${got}`;
    if (leastCosine === undefined) return [];
    const cosine = cosineSimilarity(result, expected);
    return cosine >= Number(leastCosine) ? [] : `result[${index}]: the cosine similarity is only ${cosine}`;
  });
}

export function cosineSimilarity(left: Tensor, right: Tensor): number {
  const [a, b] = [left, right].map(floatsOf);
  const dot = (x: Float32Array, y: Float32Array) => x.reduce((sum, value, at) => sum + value * y[at], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export function floatsOf({ type, data }: Tensor): Float32Array {
  if (data instanceof Float32Array) return data;
  throw new WeftError(`expected f32 elements, but got ${type}`);
}
