// Writes each kernel, and each routine that they call, as a translation unit of its own. So they compile in parallel, and
// a unit that two models share is compiled once.

import { buildRoutine, legalise, type Kernel, type KernelCapabilities, type Routine } from '@weft/kernel-ir';
import { checksum } from '@weft/module-format';
import { Frame } from './frame.ts';
import { registerBits, type Machine } from './machine.ts';
import { Prelude } from './prelude.ts';
import { StatementWriter, type Signature } from './statements.ts';
import { capabilitiesOf } from './support.ts';

/** The C that defines one function. */
export interface Unit {
  readonly symbol: string;
  readonly source: string;
}

/** What the C relies on, besides the machine's features. gcc and clang both take these. */
export const COMPILER_FLAGS: readonly string[] = [
  '-std=gnu11',
  '-O2',
  // The kernel IR's integers wrap, its memory has no types, and it says which products are fused.
  '-fwrapv',
  '-fno-strict-aliasing',
  '-ffp-contract=off',
  '-fno-math-errno',
  // Kernels are in vectors already.
  '-fno-tree-vectorize',
  '-fno-tree-slp-vectorize',
];

/**
 * `entries` has each kernel's symbol, which depends on its code alone: no name from a model reaches the C. A kernel is
 * `void (char *memory, const uint32_t *arguments, int32_t begin, int32_t end, char *scratch, int32_t previous)`, where
 * `arguments` are the bindings' offsets in `memory`, and then the scalars.
 */
export function emitKernels(kernels: readonly Kernel[], machine: Machine): { units: Unit[]; entries: string[] } {
  const emitter = new Emitter(machine);
  const entries = kernels.map((kernel) => emitter.kernel(kernel));
  return { units: [...emitter.sources].map(([symbol, source]) => ({ symbol, source })), entries };
}

const KERNEL_PARAMETERS = 'char *memory, const unsigned *arguments, int begin, int end, char *scratch, int previous';

class Emitter {
  /** By symbol. */
  readonly sources = new Map<string, string>();
  private readonly capabilities: KernelCapabilities;

  constructor(private readonly machine: Machine) {
    this.capabilities = capabilitiesOf(machine);
  }

  kernel(source: Kernel): string {
    const { parameters, body, bindingCount } = legalise(source, this.capabilities);
    const frame = this.newFrame();
    const [begin, end, scratch, previous, ...words] = parameters;
    for (const [name, value] of Object.entries({ begin, end, scratch, previous })) frame.bind(value, [name]);
    words.forEach((word, at) => frame.define(word, 1, () => `${at < bindingCount ? 'memory + ' : ''}arguments[${at}]`));
    this.writerFor(frame).block(body);
    const textAs = (symbol: string): string => this.unit(frame, `void ${symbol}(${KERNEL_PARAMETERS})`);
    for (let hash = checksum(new TextEncoder().encode(textAs(''))); ; hash++) {
      const symbol = `kernel_${hash.toString(16)}`;
      const text = textAs(symbol);
      if ((this.sources.get(symbol) ?? text) !== text) continue;
      this.sources.set(symbol, text);
      return symbol;
    }
  }

  private routine(source: Routine): void {
    const frame = this.newFrame();
    const { symbol, result } = signatureOf(frame, source);
    this.sources.set(symbol, '');
    const { parameters, body } = legalise(buildRoutine(source), this.capabilities);
    const declarations = parameters.flatMap((parameter) => {
      const types = frame.typesOf(parameter);
      const names = types.map(() => frame.newName());
      frame.bind(parameter, names);
      return types.map((type, at) => `${type} ${names[at]}`);
    });
    this.writerFor(frame).block(body);
    const pieces = frame.all(body.yields);
    if (pieces.length > 0) frame.line(`return ${pieces.length > 1 ? `(${result}){${pieces.join(', ')}}` : pieces[0]};`);
    this.sources.set(symbol, this.unit(frame, `${result} ${symbol}(${declarations.join(', ') || 'void'})`));
  }

  private newFrame(): Frame {
    return new Frame(this.machine, new Prelude());
  }

  private writerFor(frame: Frame): StatementWriter {
    return new StatementWriter(frame, (routine) => {
      const signature = signatureOf(frame, routine);
      const { symbol, result, parameters } = signature;
      if (!this.sources.has(symbol)) this.routine(routine);
      frame.prelude.declare(symbol, () => `${HIDDEN} ${result} ${symbol}(${parameters.join(', ') || 'void'});`);
      return signature;
    });
  }

  private unit(frame: Frame, head: string): string {
    // On processors that slow down for the widest vectors, clang halves them unless it is told not to.
    const width = `#ifdef __clang__\n__attribute__((min_vector_width(${registerBits(this.machine)})))\n#endif`;
    return `${frame.prelude.toString()}\n\n${width}\n${HIDDEN}\n${head} {\n${frame.toString()}\n}\n`;
  }
}

/** Calls within the library are then direct, and two libraries in one process keep apart. */
const HIDDEN = '__attribute__((visibility("hidden")))';

function signatureOf(frame: Frame, { name, parameters, results }: Routine): Signature {
  const symbol = `routine_${name.replace(/\W/g, (character) => `_${character.charCodeAt(0)}_`)}`;
  const types = results.flatMap((result) => frame.typesOf(result));
  const struct = `struct ${symbol}_results`;
  const fields = (): string => `${struct} { ${types.map((type, at) => `${type} r${at};`).join(' ')} };`;
  return {
    symbol,
    result: types.length > 1 ? frame.prelude.declare(struct, fields) : (types[0] ?? 'void'),
    parameters: parameters.flatMap((parameter) => frame.typesOf(parameter)),
  };
}
