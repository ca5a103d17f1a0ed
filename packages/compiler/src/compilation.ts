// A source goes through the phases, and comes out as a module or as the IR of a phase.
import { flowPipeline, verifyAbi, verifyInputLegality } from '@weft/flow-transforms';
import { cloneOp, type Operation, type Pass, type SourceFile, type Target } from '@weft/ir-core';
import { writeModule, type TargetProgram } from '@weft/module-format';
import { flowSettingsOf } from './compiled-evaluator.ts';
import { autoInputConversion } from './input-phase.ts';
import type { Invocation, InvocationOptions } from './invocation.ts';
import { ParameterFiles, type ParameterCallbacks } from './parameter-files.ts';
import { phasesToRun, type Phase } from './phases.ts';
import { printModule, printModules } from './printing.ts';
import { sourceFolderOf } from './source-files.ts';

type Dump = (name: string, text: string) => void;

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

    const module = await invocation.read(source, this.parameters.protecting(sourceFolderOf(this.callbacks.files)));
    await this.phase('input', module, [autoInputConversion(registry), verifyInputLegality]);
    // IR that is resumed has not been through the gate.
    if (phases.size > 0 && !phases.has('input')) await invocation.runPasses(module, [verifyInputLegality]);
    await this.phase('abi', module, [verifyAbi]);
    const shared = flowPipeline(flowSettings);
    await this.phase('preprocessing', module, [
      ...registry.passesAt('preprocessingPasses', options),
      ...shared.preprocessing,
    ]);
    await this.parameters.withPasses(module, (passes) =>
      this.phase('global-optimization', module, [...passes, ...shared['global-optimization']]),
    );
    if (!needsTargets) return printModules([module], options);

    const sharesModule = targets.length > 1;
    const copies = targets.map((_, position) => (position === 0 ? module : cloneOp(module)));
    const programs: TargetProgram[] = [];
    for (const [position, target] of targets.entries()) {
      const [copy, suffix] = [copies[position], sharesModule ? `.${target.name}` : ''];
      const own = flowPipeline({ ...flowSettings, capabilities: target.capabilities, sharesModule });
      for (const phase of ['dispatch-creation', 'flow'] as const) await this.phase(phase, copy, own[phase], suffix);
      if (phases.has('end')) programs.push(await this.generateCode(copy, target));
    }
    return phases.has('end')
      ? invocation.step('writing the module', () => writeModule(programs))
      : printModules(copies, options);
  }

  private async phase(phase: Phase, module: Operation, passes: readonly Pass[], suffix = ''): Promise<void> {
    if (!this.phases.has(phase)) return;
    this.callbacks.onProgress?.(phase);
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
