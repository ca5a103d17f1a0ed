// One use of a session: a source is read, passes and other steps run on it, and what happens is reported to callbacks.
import {
  checkInlinedSize,
  checkLimit,
  CompileError,
  InternalError,
  parse,
  runPasses,
  UsageError,
  verify,
} from '@weft/ir-core';
import type { Diagnostic, Operation, Options, Pass, SourceFile, SourceFolder } from '@weft/ir-core';
import { Instrumentation, type PassWatcher } from './instrumentation.ts';
import type { PluginRegistry } from './registry.ts';
import type { SourceFiles } from './source-files.ts';

export interface InvocationOptions {
  /** What messages call the source. */
  readonly name?: string;
  /** The files in which the source keeps its weights, such as an ONNX model's external data. */
  readonly files?: SourceFiles;
  /** Told of each step as it starts. */
  readonly onStep?: (step: string) => void;
  /** Told of each pass as it starts and as it ends. `print` gives the IR as it is during that call. */
  readonly onPass?: PassWatcher;
  /** Takes warnings and remarks, and the error that ends a failed invocation, which is also thrown. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** Takes the text that `--mlir-print-ir-*` and `--mlir-timing` ask for. */
  readonly onPrint?: (text: string) => void;
}

export class Invocation {
  readonly report = (diagnostic: Diagnostic): void => this.callbacks.onDiagnostic?.(diagnostic);
  private readonly instrumentation: Instrumentation;

  constructor(
    readonly registry: PluginRegistry,
    readonly options: Options,
    private readonly callbacks: InvocationOptions,
  ) {
    this.instrumentation = new Instrumentation(options, (text) => callbacks.onPrint?.(text), callbacks.onPass);
  }

  /** Does all the invocation's work, and reports how it ended. */
  async run<T>(work: () => Promise<T>): Promise<T> {
    try {
      const output = await work();
      this.instrumentation.finish((message) => this.report({ severity: 'warning', message }));
      return output;
    } catch (error) {
      if (error instanceof CompileError) this.report(error.diagnostic);
      throw error;
    }
  }

  /** The source's module, verified. */
  async read(source: SourceFile, folder: SourceFolder | undefined): Promise<Operation> {
    const { registry, options } = this;
    checkLimit('sourceBytes', source.bytes.length, () => source.name);
    const format = registry.sourceFormats(options).find((each) => each.recognizes(source));
    const module = await this.step('parsing', () =>
      format ? format.read(source, folder) : parse(source, registry.dialects(options)),
    );
    await this.step('verifying', () => {
      verify(module);
      checkInlinedSize(module);
    });
    return module;
  }

  async runPasses(module: Operation, passes: readonly Pass[]): Promise<void> {
    const { options, report, instrumentation } = this;
    try {
      await runPasses(module, passes, { options, report, ...instrumentation.passSettings });
    } catch (error) {
      instrumentation.passFailed(module);
      throw error;
    }
  }

  /** Runs work that is no pass, with the same progress, timing and account of unexpected exceptions. */
  async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    this.callbacks.onStep?.(name);
    try {
      return await this.instrumentation.time(name, work);
    } catch (error) {
      throw error instanceof CompileError || error instanceof UsageError ? error : new InternalError(name, error);
    }
  }
}
