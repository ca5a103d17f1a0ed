// Runs self-checking programs.
import { load, type CompileOptions, type LoadOptions, type Session } from '@weft/api';
import { checkDialect } from '@weft/dialect-standard';
import { CompileError, formatDiagnostic, splitSource } from '@weft/ir-core';
import { WeftError, type Tensor } from '@weft/module-format';
import type { Expectation } from './expectations.ts';
import { judge } from './judge.ts';
import { prepareChecks } from './prepare-checks.ts';

export interface CheckOptions extends CompileOptions, LoadOptions {}

/** What became of one function, or of a module that did not compile. */
export interface CheckResult {
  /** Undefined for such a module. */
  readonly name?: string;
  /** How many checks it ran. */
  readonly checks: number;
  /** Messages that name the place and the cause. It passed if there are none. */
  readonly failures: readonly string[];
}

/** What follows from the barriers alone, such as an iota's sum, would otherwise be evaluated by the interpreter. */
const FLAGS = ['--iree-opt-const-expr-hoisting=false', '--iree-opt-const-eval=false'];

/** Runs each public function without arguments, in each of the modules that `// -----` separates. */
export async function* check(
  session: Session,
  source: string | Uint8Array,
  options: CheckOptions = {},
): AsyncGenerator<CheckResult> {
  for (const part of splitSource(typeof source === 'string' ? new TextEncoder().encode(source) : source)) {
    try {
      yield* checkModule(session, part, options);
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof WeftError)) throw error;
      yield { checks: 0, failures: [error.message] };
    }
  }
}

async function* checkModule(session: Session, source: Uint8Array, options: CheckOptions): AsyncGenerator<CheckResult> {
  const expectations = new Map<string, Expectation>();
  const module = await session
    .fork({
      plugins: [{ name: 'check', dialects: [checkDialect], inputPasses: [prepareChecks(expectations)] }],
      flags: FLAGS,
    })
    .compile(source, options);
  let result = { checks: 0, failures: new Array<string>() };
  const onTrace = (key: string, values: readonly Tensor[]): void => {
    const expectation = expectations.get(key);
    if (!expectation) return options.onTrace?.(key, values);
    result.checks++;
    const { name, location } = expectation;
    const failure = judge(expectation, values);
    if (failure)
      result.failures.push(formatDiagnostic({ severity: 'error', message: `${name}: ${failure}`, location }));
  };
  const model = await load(module, { ...options, onTrace });
  try {
    for (const name of Object.keys(model.functions)) {
      await model.call(name).catch((error: unknown) => {
        if (!(error instanceof WeftError)) throw error;
        result.failures.push(`error: ${error.message}`);
      });
      yield { name, ...result };
      result = { checks: 0, failures: [] };
    }
  } finally {
    await model.dispose();
  }
}
