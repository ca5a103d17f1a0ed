// Runs the cases that are one file each. Both functions throw if the case fails.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { load, type LoadOptions, type Session } from '@weft/api';
import { check, compare, seededInputs } from '@weft/diagnose';
import { tensorFromValues, WeftError, type Tensor, type TensorSpec } from '@weft/module-format';
import { refusesF64, withoutF64Functions } from './f64.ts';

export async function runSelfChecking(session: Session, path: string, options: LoadOptions): Promise<void> {
  const failuresIn = async (session: Session): Promise<string[]> => {
    const failures: string[] = [];
    for await (const result of check(session, readFileSync(path), { ...options, name: basename(path) })) {
      failures.push(...result.failures);
    }
    return failures;
  };
  const failures = await failuresIn(session);
  if (failures.length === 0) return;
  // One function with f64 has its whole module refused, so the others are run again without it.
  const others = failures.every(refusesF64) ? await failuresIn(withoutF64Functions(session)) : failures;
  const faults = others.filter(
    (failure) => !refusesF64(failure) && (others === failures || !NOTHING_LEFT.test(failure)),
  );
  throw new WeftError((faults.length > 0 ? faults : failures).join('\n'));
}

const NOTHING_LEFT = /^.*error: there is no public function/;

const SIZES = [3, 8];

/** At each of two sizes, every dispatch and the results must agree with the interpreter. */
export async function runDynamic(session: Session, path: string, target: string, options: LoadOptions): Promise<void> {
  const [source, name] = [readFileSync(path), basename(path)];
  const module = await session.compile(source, { name });
  for (const size of SIZES) {
    const inputs = await acceptedInputs(module, size, options);
    const { divergence } = await compare(session, source, {
      ...options,
      name,
      target,
      call: () => ({ name: 'main', inputs }),
    });
    if (divergence)
      throw new WeftError([`at size ${size}, a ${divergence.kind} diverges:`, ...divergence.differences].join('\n'));
  }
}

/**
 * These programs take each size variable as a leading integer, and don't say how their arguments' dims follow from those.
 * So each variable is `size`, and the dims are tried among a few usual formulas until the module's own checks accept them.
 */
async function acceptedInputs(module: Uint8Array, size: number, { drivers }: LoadOptions): Promise<Tensor[]> {
  const formulas = [size, 2 * size, size + 1, size - 1, size * size, 3 * size, 4 * size, 2 * size + 1, 1];
  const model = await load(module, { drivers, threads: 1, trusted: true });
  try {
    const { inputs: specs } = model.functions.main;
    const dynamicCount = specs.flatMap(({ shape }) => shape).filter((each) => each === null).length;
    let refusal: unknown;
    for (let attempt = 0; attempt < Math.min(formulas.length ** dynamicCount, MOST_ATTEMPTS); attempt++) {
      const digits = [...attempt.toString(formulas.length)];
      const inputs = withVariables(specs, size, () => formulas[Number(digits.pop() ?? 0)]);
      try {
        await model.run(...inputs);
        return inputs;
      } catch (error) {
        if (!(error instanceof WeftError)) throw error;
        refusal ??= error;
      }
    }
    throw refusal;
  } finally {
    await model.dispose();
  }
}

const MOST_ATTEMPTS = 7000;

function withVariables(specs: readonly TensorSpec[], size: number, dynamicSize: () => number): Tensor[] {
  const isVariable = ({ type, shape }: TensorSpec): boolean => shape.length === 0 && /^i(32|64)$/.test(type);
  return seededInputs(specs, { seed: size, dynamicSize }).map((tensor, at) =>
    specs.slice(0, at + 1).every(isVariable) ? tensorFromValues(tensor.type, [], [size]) : tensor,
  );
}
