// A source goes through the phases, and comes out as a module or as the IR of a phase.
import { flowPipeline, verifyAbi, verifyInputLegality, type FlowPhases } from '@weft/flow-transforms';
import { cloneOp, SourceFile, splitSource, UsageError, type Operation, type Pass, type Target } from '@weft/ir-core';
import { writeModule, type TargetProgram } from '@weft/module-format';
import { flowSettingsOf } from './compiled-evaluator.ts';
import { autoInputConversion } from './input-phase.ts';
import type { Invocation, InvocationOptions } from './invocation.ts';
import { ParameterFiles, type ParameterCallbacks } from './parameter-files.ts';
import { phasesToRun, type Phase } from './phases.ts';
import { printModule, printModules } from './printing.ts';
import { sourceFolderOf } from './source-files.ts';

type Dump = (name: string, text: string) => void;

/** What one compilation takes besides the session's flags. */
export interface CompileOptions extends InvocationOptions, ParameterCallbacks {
  /** Takes the IR after each phase. From `dispatch-creation` on, with several targets, the name ends in the target's. */
  readonly onPhase?: Dump;
  /** Takes the generated source of each executable, under a file name. */
  readonly onExecutable?: Dump;
}

export class Compilation {
  private readonly phases: ReadonlySet<Phase>;
  private readonly parameters: ParameterFiles;

  constructor(
    private readonly invocation: Invocation,
    private readonly callbacks: CompileOptions,
  ) {
    this.phases = phasesToRun(invocation.options);
    this.parameters = new ParameterFiles(invocation.options, callbacks, this.phases.has('global-optimization'));
  }

  async run(source: SourceFile): Promise<Uint8Array<ArrayBuffer>> {
    const output = await this.compile(source);
    await this.parameters.finish();
    return output;
  }

  private async compile(source: SourceFile): Promise<Uint8Array<ArrayBuffer>> {
    const { invocation, phases } = this;
    const { registry, options } = invocation;
    const flowSettings = flowSettingsOf(registry, options);
    const needsTargets = phases.has('dispatch-creation') || phases.has('flow') || phases.has('end');
    const targets = needsTargets ? registry.chosenTargets(options) : [];
    const sharesModule = targets.length > 1;
    // A target that lacks its tools says so before any work is done.
    const capabilities = targets.map((target) => target.capabilities(options));

    const modules: Operation[] = [];
    for (const part of sharesModule && !phases.has('dispatch-creation') ? partsFor(targets, source) : [source]) {
      modules.push(await this.sharedPhases(part, flowPipeline(flowSettings)));
    }
    if (!needsTargets) return printModules(modules, options);

    const copies = targets.map((_, position) => modules.at(position) ?? cloneOp(modules[0]));
    const programs: TargetProgram[] = [];
    for (const [position, target] of targets.entries()) {
      const [copy, suffix] = [copies[position], sharesModule ? `.${target.name}` : ''];
      const own = flowPipeline({ ...flowSettings, capabilities: capabilities[position], sharesModule });
      for (const phase of ['dispatch-creation', 'flow'] as const) await this.phase(phase, copy, own[phase], suffix);
      if (phases.has('end')) programs.push(await this.generateCode(copy, target));
    }
    return phases.has('end')
      ? invocation.step('writing the module', () => writeModule(programs))
      : printModules(copies, options);
  }

  /** Reads a source, and runs the phases that don't depend on the target. */
  private async sharedPhases(source: SourceFile, passes: FlowPhases): Promise<Operation> {
    const { invocation, phases, parameters } = this;
    const { registry, options } = invocation;
    const module = await invocation.read(source, parameters.protecting(sourceFolderOf(this.callbacks.files)));
    await this.phase('input', module, [autoInputConversion(registry), verifyInputLegality]);
    // IR that is resumed has not been through the gates.
    if (phases.size > 0 && !phases.has('input')) await invocation.runPasses(module, [verifyInputLegality]);
    if (phases.has('end') && !phases.has('abi')) await invocation.runPasses(module, [verifyAbi]);
    await this.phase('abi', module, [verifyAbi]);
    await this.phase('preprocessing', module, [
      ...registry.passesAt('preprocessingPasses', options),
      ...passes.preprocessing,
    ]);
    await parameters.withPasses(module, (transfers) =>
      this.phase('global-optimization', module, [...transfers, ...passes['global-optimization']]),
    );
    return module;
  }

  private async phase(phase: Phase, module: Operation, passes: readonly Pass[], suffix = ''): Promise<void> {
    if (!this.phases.has(phase)) return;
    this.callbacks.onStep?.(phase);
    await this.invocation.runPasses(module, passes);
    this.callbacks.onPhase?.(phase + suffix, printModule(module, this.invocation.options));
  }

  private async generateCode(module: Operation, target: Target): Promise<TargetProgram> {
    // The callback runs outside the step, so that what it throws is not taken for a fault of the target.
    const sources: [name: string, text: string][] = [];
    const { invocation } = this;
    const { onExecutable } = this.callbacks;
    const dumpSource: Dump | undefined = onExecutable && ((name, text) => sources.push([name, text]));
    const context = { options: invocation.options, report: invocation.report, strict: false, dumpSource };
    const program = await invocation.step(`generating code for ${target.name}`, () => target.compile(module, context));
    for (const [name, text] of sources) onExecutable?.(name, text);
    return program;
  }
}

/** From `dispatch-creation` on, the IR for several targets is a module for each. One module alone serves them all. */
function partsFor(targets: readonly Target[], source: SourceFile): SourceFile[] {
  const parts = splitSource(source.bytes);
  if (parts.length === 1) return [source];
  if (parts.length === targets.length) return parts.map((part) => new SourceFile(source.name, part));
  throw new UsageError(`${source.name} holds ${parts.length} modules, but there are ${targets.length} targets`);
}
