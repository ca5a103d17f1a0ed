// Runs self-checking programs.
import { load, type CompileOptions, type LoadOptions, type Model, type Session } from '@weft/api';
import { checkDialect } from '@weft/dialect-standard';
import { CompileError, formatDiagnostic, splitSource } from '@weft/ir-core';
import { WeftError, type Tensor } from '@weft/module-format';
import type { Expectation } from './expectations.ts';
import { judge } from './judge.ts';
import { NothingToRun, prepareChecks } from './prepare-checks.ts';

/** How to compile and load the programs that `check` runs. */
export interface CheckOptions extends CompileOptions, LoadOptions {
  /** Is shown each model before its checks run. With several targets, that tells which one they are checks of. */
  readonly onLoad?: (model: Model) => void;
}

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

/**
 * Runs each public function without arguments, in each of the modules that `// -----` separates. A check that nothing
 * reaches draws a warning.
 */
export async function* check(
  session: Session,
  source: string | Uint8Array,
  options: CheckOptions = {},
): AsyncGenerator<CheckResult> {
  const parts = splitSource(typeof source === 'string' ? new TextEncoder().encode(source) : source);
  let idleParts = 0;
  for (const part of parts) {
    const expectations = new Map<string, Expectation>();
    try {
      yield* checkModule(session, part, expectations, options);
    } catch (error) {
      // A part may hold only comments, as long as some other part has something to run.
      if (error instanceof NothingToRun && expectations.size === 0 && ++idleParts < parts.length) continue;
      yield { checks: 0, failures: [failureOf(error)] };
    }
  }
}

async function* checkModule(
  session: Session,
  source: Uint8Array,
  expectations: Map<string, Expectation>,
  options: CheckOptions,
): AsyncGenerator<CheckResult> {
  const plugins = [{ name: 'check', dialects: [checkDialect], inputPasses: [prepareChecks(expectations)] }];
  const module = await session.fork({ plugins, flags: FLAGS }).compile(source, options);
  const unreached = new Set(expectations.values());
  let result = { checks: 0, failures: new Array<string>() };
  const onTrace = (key: string, values: readonly Tensor[]): void => {
    const expectation = expectations.get(key);
    if (!expectation) return options.onTrace?.(key, values);
    result.checks++;
    unreached.delete(expectation);
    const { name, location } = expectation;
    const failure = judge(expectation, values);
    if (failure)
      result.failures.push(formatDiagnostic({ severity: 'error', message: `${name}: ${failure}`, location }));
  };
  const model = await load(module, { trusted: true, ...options, onTrace });
  try {
    options.onLoad?.(model);
    for (const name of Object.keys(model.functions)) {
      await model.call(name).catch((error: unknown) => result.failures.push(failureOf(error)));
      yield { name, ...result };
      result = { checks: 0, failures: [] };
    }
  } finally {
    await model.dispose();
  }
  for (const { name, location } of unreached)
    options.onDiagnostic?.({ severity: 'warning', message: `this ${name} never ran`, location });
}

/** Any other error is not the program's fault, and is thrown on. */
function failureOf(error: unknown): string {
  if (error instanceof CompileError) return error.message;
  if (error instanceof WeftError) return `error: ${error.message}`;
  throw error;
}
