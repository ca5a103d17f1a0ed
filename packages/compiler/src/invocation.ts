// One compilation: a source goes through the phases, and comes out as a module or as the IR of a phase.
import {
  abiPipeline,
  dispatchCreationPipeline,
  globalOptimizationPipeline,
  legalityPipeline,
  outliningPipeline,
  preprocessingPipeline,
  type FlowSettings,
} from '@weft/flow-transforms';
import { inputConversionPipeline } from '@weft/input-conversion';
import { cloneOp, CompileError, InternalError, parse, runPasses, SourceFile, UsageError, verify } from '@weft/ir-core';
import type { Diagnostic, Operation, Options, Pass, Target } from '@weft/ir-core';
import { writeModule, type TargetProgram } from '@weft/module-format';
import { compiledEvaluator } from './compiled-evaluator.ts';
import { Instrumentation, printModule, printModules } from './instrumentation.ts';
import { ParameterFiles, type ParameterCallbacks } from './parameter-files.ts';
import { phasesToRun, type Phase } from './phases.ts';
import type { PluginRegistry } from './registry.ts';
import { sourceFolderOf, type SourceFiles } from './source-files.ts';

type Dump = (name: string, text: string) => void;

export interface CompileOptions extends ParameterCallbacks {
  /** What messages call the source. */
  readonly name?: string;
  /** The files in which the source keeps its weights, such as an ONNX model's external data. */
  readonly files?: SourceFiles;
  /** Told of each step as it starts. */
  readonly onProgress?: (step: string) => void;
  /** Takes warnings, and the error that ends a failed compilation, which is also thrown. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** Takes the text that `--mlir-print-ir-*` and `--mlir-timing` ask for. */
  readonly onPrint?: (text: string) => void;
  /** Takes the IR after each phase. From `dispatch-creation` on, with several targets, the name ends in the target's. */
  readonly onPhase?: Dump;
  /** Takes the generated source of each executable, under a file name. */
  readonly onExecutable?: Dump;
}

export class Invocation {
  private readonly phases: ReadonlySet<Phase>;
  private readonly instrumentation: Instrumentation;
  private readonly flowSettings: FlowSettings;
  private readonly parameters: ParameterFiles;
  private readonly report = (diagnostic: Diagnostic): void => this.callbacks.onDiagnostic?.(diagnostic);

  constructor(
    private readonly registry: PluginRegistry,
    private readonly options: Options,
    private readonly callbacks: CompileOptions,
  ) {
    this.phases = phasesToRun(options);
    this.parameters = new ParameterFiles(options, callbacks, this.phases.has('global-optimization'));
    this.instrumentation = new Instrumentation(options, (text) => callbacks.onPrint?.(text));
    const evaluator = registry.targets(options).find(({ evaluatesConstants }) => evaluatesConstants);
    this.flowSettings = { options, evaluateCompiled: evaluator && compiledEvaluator(evaluator, options) };
  }

  async run(source: string | Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
    try {
      const output = await this.compile(new SourceFile(this.callbacks.name ?? '<source>', source));
      await this.parameters.finish();
      this.instrumentation.finish((message) => this.report({ severity: 'warning', message }));
      return output;
    } catch (error) {
      if (error instanceof CompileError) this.report(error.diagnostic);
      throw error;
    }
  }

  private async compile(source: SourceFile): Promise<Uint8Array<ArrayBuffer>> {
    const { registry, options, phases, flowSettings } = this;
    const inputType = registry.chosenInputType(options);
    const needsTargets = phases.has('dispatch-creation') || phases.has('flow') || phases.has('end');
    const targets = needsTargets ? registry.chosenTargets(options) : [];

    const format = registry.sourceFormats(options).find((each) => each.recognizes(source));
    const module = await this.step('parsing', () =>
      format
        ? format.read(source, this.parameters.protecting(sourceFolderOf(this.callbacks.files)))
        : parse(source, registry.dialects(options)),
    );
    await this.step('verifying', () => verify(module));
    const conversion = phases.has('input')
      ? inputConversionPipeline(module, inputType, registry.inputTypes(options), options)
      : [];
    await this.phase('input', module, [...conversion, ...legalityPipeline()]);
    // IR that is resumed has not been through the gate.
    if (phases.size > 0 && !phases.has('input')) await this.runPasses(module, legalityPipeline());
    await this.phase('abi', module, abiPipeline());
    await this.phase('preprocessing', module, preprocessingPipeline(flowSettings));
    await this.parameters.withPasses(module, (passes) =>
      this.phase('global-optimization', module, [...passes, ...globalOptimizationPipeline(flowSettings)]),
    );
    if (!needsTargets) return printModules([module], options);

    const sharesModule = targets.length > 1;
    const copies = targets.map((_, position) => (position === 0 ? module : cloneOp(module)));
    const programs: TargetProgram[] = [];
    for (const [position, target] of targets.entries()) {
      const [copy, suffix] = [copies[position], sharesModule ? `.${target.name}` : ''];
      const settings = { ...flowSettings, capabilities: target.capabilities, sharesModule };
      await this.phase('dispatch-creation', copy, dispatchCreationPipeline(settings), suffix);
      await this.phase('flow', copy, outliningPipeline(), suffix);
      if (phases.has('end')) programs.push(await this.generateCode(copy, target));
    }
    return phases.has('end')
      ? this.step('writing the module', () => writeModule(programs))
      : printModules(copies, options);
  }

  private async phase(phase: Phase, module: Operation, passes: readonly Pass[], suffix = ''): Promise<void> {
    if (!this.phases.has(phase)) return;
    this.callbacks.onProgress?.(phase);
    await this.runPasses(module, passes);
    this.callbacks.onPhase?.(phase + suffix, printModule(module, this.options));
  }

  private runPasses(module: Operation, passes: readonly Pass[]): Promise<void> {
    return runPasses(module, passes, {
      options: this.options,
      report: this.report,
      ...this.instrumentation.passSettings,
    });
  }

  private async generateCode(module: Operation, target: Target): Promise<TargetProgram> {
    // The callback runs outside the step, so that what it throws is not taken for a fault of the target.
    const sources: [name: string, text: string][] = [];
    const { onExecutable } = this.callbacks;
    const dumpSource: Dump | undefined = onExecutable && ((name, text) => sources.push([name, text]));
    const context = { options: this.options, report: this.report, strict: false, dumpSource };
    const program = await this.step(`generating code for ${target.name}`, () => target.compile(module, context));
    for (const [name, text] of sources) onExecutable?.(name, text);
    return program;
  }

  /** Runs work that is no pass, with the same progress, timing and account of unexpected exceptions. */
  private async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    this.callbacks.onProgress?.(name);
    try {
      return await this.instrumentation.time(name, work);
    } catch (error) {
      throw error instanceof CompileError || error instanceof UsageError ? error : new InternalError(name, error);
    }
  }
}
