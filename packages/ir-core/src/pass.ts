// Passes, and running a list of them.
import { CompileError, InternalError, UsageError, type Diagnostic } from './diagnostics.ts';
import type { Operation } from './operation.ts';
import { Options, type Option } from './options.ts';
import { verify } from './verifier.ts';

/** What a pass is given besides the module. */
export interface PassContext {
  readonly options: Options;
  /** Reports a warning or a remark. Errors are thrown. */
  report(diagnostic: Diagnostic): void;
  /** Runs other passes with the same settings, on the module or on one that is nested in it. */
  run(passes: readonly Pass[], root?: Operation): Promise<void>;
}

/** A named change to a module, made in place. */
export interface Pass {
  readonly name: string;
  readonly summary: string;
  /** Other names by which it can be run. */
  readonly aliases?: readonly string[];
  /** It reads or changes more than one function at a time, so a pipeline can't nest it in `func.func(...)`. */
  readonly isModuleWide?: boolean;
  /** The options that `run` reads. */
  readonly options?: readonly Option[];
  /** Those that it also reads, but that are given to this pass alone, and are no flags of a session. */
  readonly localOptions?: readonly Option[];
  /** Changes `module` in place. It may be asynchronous, since some passes run kernels. */
  run(module: Operation, context: PassContext): void | Promise<void>;
}

/** A list of passes that can be run by one name. */
export interface Pipeline {
  readonly name: string;
  readonly summary: string;
  /** Each of its options, by the name that it has in `name{option=value}`. `passes` and the passes read their values. */
  readonly options: Readonly<Record<string, Option>>;
  passes(options: Options): readonly Pass[];
}

/** What `runPasses` gives each pass, and does between them. */
export interface PassManagerSettings extends Partial<Omit<PassContext, 'run'>> {
  /** Verifies the module after each pass, to blame the one that breaks it. */
  readonly verifyEach?: boolean;
  beforePass?(pass: Pass, module: Operation): void;
  afterPass?(pass: Pass, module: Operation): void;
}

/** Runs `passes` in order. An exception that is no refusal becomes an `InternalError` that names the pass. */
export async function runPasses(
  module: Operation,
  passes: readonly Pass[],
  settings: PassManagerSettings = {},
): Promise<void> {
  const context: PassContext = {
    options: settings.options ?? new Options([]),
    report: settings.report ?? (() => undefined),
    run: (nested, root = module) => runPasses(root, nested, settings),
  };
  for (const pass of passes) {
    settings.beforePass?.(pass, module);
    try {
      await pass.run(module, context);
    } catch (error) {
      if (error instanceof CompileError || error instanceof UsageError) throw error;
      throw new InternalError(`the pass ${pass.name}`, error);
    }
    try {
      if (settings.verifyEach) verify(module);
    } catch (error) {
      throw new InternalError(`the pass ${pass.name}, which left invalid IR`, error);
    }
    settings.afterPass?.(pass, module);
  }
}
