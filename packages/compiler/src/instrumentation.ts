// The flags that show what the passes do: IR before and after them, checks between them, and their times.
import { closestMatch, defineOption, print, printInParts } from '@weft/ir-core';
import type { Operation, Option, Options, Pass, PassManagerSettings, PrintOptions } from '@weft/ir-core';

const flag = (name: string, help: string): Option<'boolean'> =>
  defineOption({ name, kind: 'boolean', default: false, help });
const passList = (name: string, help: string): Option<'list'> =>
  defineOption({ name, kind: 'list', default: [], help });

const printBefore = passList('mlir-print-ir-before', 'Print the IR before these passes.');
const printAfter = passList('mlir-print-ir-after', 'Print the IR after these passes.');
const printBeforeAll = flag('mlir-print-ir-before-all', 'Print the IR before each pass.');
const printAfterAll = flag('mlir-print-ir-after-all', 'Print the IR after each pass.');
const generic = flag('mlir-print-op-generic', 'Print operations in the generic form.');
const locations = flag('mlir-print-debuginfo', "Print each operation's location.");
const timing = flag('mlir-timing', 'Print the time that each pass takes.');
const verifyEach = flag('verify', 'Verify the IR after each pass, to find one that breaks it.');
const elision = defineOption({
  name: 'mlir-elide-elementsattrs-if-larger',
  kind: 'integer',
  default: -1,
  help: 'Print no constant with more elements than this; -1 prints them all.',
});

export const instrumentationOptions: readonly Option[] = [
  printBefore,
  printAfter,
  printBeforeAll,
  printAfterAll,
  generic,
  locations,
  elision,
  timing,
  verifyEach,
];

/** Larger constants follow the module as resources. In a string, weights would soon exceed its greatest length. */
const INLINE_ELEMENTS = 1 << 16;

/** The text of `module`, as the print flags ask. */
export function printModule(module: Operation, options: Options): string {
  return print(module, printOptionsOf(options));
}

/** The modules as one UTF-8 text, with a separator between each two. */
export function printModules(modules: readonly Operation[], options: Options): Uint8Array<ArrayBuffer> {
  const separator = new TextEncoder().encode('// -----\n');
  const parts = modules
    .flatMap((module) => [separator, ...printInParts(module, INLINE_ELEMENTS, printOptionsOf(options))])
    .slice(1);
  const text = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    text.set(part, offset);
    offset += part.length;
  }
  return text;
}

function printOptionsOf(options: Options): PrintOptions {
  const limit = options.get(elision);
  return {
    generic: options.get(generic),
    locations: options.get(locations),
    elideLargerThan: limit < 0 ? undefined : limit,
  };
}

export class Instrumentation {
  /** Milliseconds by step, in order of first use. A step's time leaves out those of the steps nested in it. */
  private readonly times = new Map<string, number>();
  private readonly running: string[] = [];
  private lastSwitch = performance.now();

  constructor(
    private readonly options: Options,
    private readonly output: (text: string) => void,
  ) {}

  get passSettings(): PassManagerSettings {
    return {
      verifyEach: this.options.get(verifyEach),
      beforePass: (pass, module) => {
        this.printIf(printBeforeAll, printBefore, 'Before', pass, module);
        this.enter(pass.name);
      },
      afterPass: (pass, module) => {
        this.leave();
        this.printIf(printAfterAll, printAfter, 'After', pass, module);
      },
    };
  }

  /** Times a step that is no pass. */
  async time<T>(name: string, step: () => T | Promise<T>): Promise<T> {
    this.enter(name);
    const result = await step();
    this.leave();
    return result;
  }

  /** Prints the times, if asked to, and warns of passes that were named for printing and never ran. */
  finish(warn: (message: string) => void): void {
    for (const option of [printBefore, printAfter]) {
      for (const name of this.options.get(option).filter((each) => !this.times.has(each))) {
        const match = closestMatch(name, this.times.keys());
        warn(`--${option.name} names ${name}, but no such pass ran${match ? `; did you mean ${match}?` : ''}`);
      }
    }
    if (!this.options.get(timing)) return;
    const total = [...this.times.values()].reduce((sum, time) => sum + time, 0);
    const row = ([name, time]: [string, number]): string =>
      `${time.toFixed(1).padStart(10)} ms ${((100 * time) / total).toFixed(1).padStart(5)}%  ${name}`;
    this.output([...[...this.times].map(row), row(['total', total])].join('\n'));
  }

  private printIf(all: Option<'boolean'>, some: Option<'list'>, when: string, { name }: Pass, module: Operation): void {
    if (!this.options.get(all) && !this.options.get(some).includes(name)) return;
    this.output(`// -----// IR Dump ${when} ${name} //----- //\n${printModule(module, this.options)}`);
  }

  private enter(name: string): void {
    this.charge();
    this.running.push(name);
  }

  private leave(): void {
    this.charge();
    this.running.pop();
  }

  private charge(): void {
    const [now, name] = [performance.now(), this.running.at(-1)];
    if (name !== undefined) this.times.set(name, (this.times.get(name) ?? 0) + now - this.lastSwitch);
    this.lastSwitch = now;
  }
}
