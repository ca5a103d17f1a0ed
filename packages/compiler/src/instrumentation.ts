// The flags that show what the passes do: IR before and after them, checks between them, and their times.
import { closestMatch, defineOption, namesOf } from '@weft/ir-core';
import type { Operation, Option, Options, Pass, PassManagerSettings } from '@weft/ir-core';
import { defineSwitch, printModule } from './printing.ts';
import { Timings } from './timings.ts';

const passList = (name: string, help: string): Option<'list'> =>
  defineOption({ name, kind: 'list', default: [], help });

const printBefore = passList('mlir-print-ir-before', 'Print the IR before these passes.');
const printAfter = passList('mlir-print-ir-after', 'Print the IR after these passes.');
const printBeforeAll = defineSwitch('mlir-print-ir-before-all', 'Print the IR before each pass.');
const printAfterAll = defineSwitch('mlir-print-ir-after-all', 'Print the IR after each pass.');
const onlyChanges = defineSwitch(
  'mlir-print-ir-after-change',
  'Where the IR is printed after a pass, do so only if the pass changed it.',
);
const printFailure = defineSwitch('mlir-print-ir-after-failure', 'Print the IR as a pass that failed left it.');
const timing = defineSwitch('mlir-timing', 'Print the time that each pass takes.');
const verifyEach = {
  ...defineSwitch('verify', 'Verify the IR after each pass, to find one that breaks it.'),
  aliases: ['verify-each'],
};

export const instrumentationOptions: readonly Option[] = [
  printBefore,
  printAfter,
  printBeforeAll,
  printAfterAll,
  onlyChanges,
  printFailure,
  defineSwitch('mlir-print-ir-module-scope', 'Accepted for MLIR: the IR around a pass is always the whole module.'),
  defineSwitch('mlir-disable-threading', 'Accepted for MLIR: passes always run on one thread.'),
  timing,
  verifyEach,
];

export type PassWatcher = (moment: 'before' | 'after', pass: string, print: () => string) => void;

export class Instrumentation {
  private readonly timings = new Timings();
  /** The passes under way, outermost first. Each has the IR that it began with, if that will be compared. */
  private readonly running: { pass: Pass; before?: string }[] = [];
  private readonly namesRun = new Set<string>();

  constructor(
    private readonly options: Options,
    private readonly output: (text: string) => void,
    private readonly onPass?: PassWatcher,
  ) {}

  get passSettings(): PassManagerSettings {
    const { options, running, timings } = this;
    return {
      verifyEach: options.get(verifyEach),
      beforePass: (pass, module) => {
        for (const name of namesOf(pass)) this.namesRun.add(name);
        if (this.isChosen(printBeforeAll, printBefore, pass)) this.dump(`Before ${pass.name}`, module);
        const isCompared = options.get(onlyChanges) && this.isChosen(printAfterAll, printAfter, pass);
        running.push({ pass, before: isCompared ? printModule(module, options) : undefined });
        this.onPass?.('before', pass.name, () => printModule(module, options));
        timings.enter(pass.name);
      },
      afterPass: (pass, module) => {
        timings.leave();
        this.onPass?.('after', pass.name, () => printModule(module, options));
        const before = running.pop()?.before;
        const isUnchanged = before !== undefined && before === printModule(module, options);
        if (this.isChosen(printAfterAll, printAfter, pass) && !isUnchanged) this.dump(`After ${pass.name}`, module);
      },
    };
  }

  /** Prints what the innermost pass left, if asked to. */
  passFailed(module: Operation): void {
    const pass = this.running.at(-1)?.pass;
    if (pass && this.options.get(printFailure)) this.dump(`After ${pass.name} Failed`, module);
  }

  /** Times a step that is no pass. */
  async time<T>(name: string, step: () => T | Promise<T>): Promise<T> {
    this.timings.enter(name);
    const result = await step();
    this.timings.leave();
    return result;
  }

  /** Prints the times, if asked to, and warns of passes that were named for printing and never ran. */
  finish(warn: (message: string) => void): void {
    for (const option of [printBefore, printAfter]) {
      for (const name of this.options.get(option).filter((each) => !this.namesRun.has(each))) {
        const match = closestMatch(name, this.namesRun);
        warn(`--${option.name} names ${name}, but no such pass ran${match ? `; did you mean ${match}?` : ''}`);
      }
    }
    if (this.options.get(timing)) this.output(this.timings.report());
  }

  private isChosen(all: Option<'boolean'>, some: Option<'list'>, pass: Pass): boolean {
    return this.options.get(all) || this.options.get(some).some((name) => namesOf(pass).includes(name));
  }

  private dump(title: string, module: Operation): void {
    this.output(`// -----// IR Dump ${title} //----- //\n${printModule(module, this.options)}`);
  }
}
