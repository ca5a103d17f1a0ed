// A device whose memory is a plain array, and whose kernels are interpreted on the calling thread.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { CompileError, InternalError, parse, SourceFile, SymbolTable, verify, walk } from '@weft/ir-core';
import { messageOf, WeftError } from '@weft/module-format';
import {
  outOfMemory,
  Rank,
  readCommands,
  type ByteRange,
  type Device,
  type DeviceProgram,
  type Driver,
} from '@weft/runtime';
import { chooseVariant } from '@weft/runtime/internal';
import { damagedCode, loadKernel, type Kernel } from './kernel.ts';

const NAME = 'vmvx';

/** Command tables have 32-bit addresses. */
const MEMORY_LIMIT = 2 ** 32 - 1;

const failedKernel = (message: string, cause: unknown) => new WeftError(`a kernel failed: ${message}`, { cause });

class InterpretingDevice implements Device {
  readonly threads = 1;
  readonly inline = true;
  readonly firstAddress = 0;
  /** Any command may be slow here, so a signal gets its chance after each. */
  readonly limits = { whenAbortable: { largestTable: 0 } };
  private memory = new Uint8Array();

  constructor(
    private readonly kernels: readonly Kernel[],
    readonly notes: readonly string[],
  ) {}

  reserve(end: number): void {
    if (end <= this.memory.length) return;
    if (end > MEMORY_LIMIT) throw outOfMemory(end, 'a model can address 4096');
    // Growing by a quarter at least keeps the copying linear when shapes grow from call to call.
    const size = Math.max(end, Math.min(Math.ceil(1.25 * this.memory.length), MEMORY_LIMIT));
    const earlier = this.memory;
    try {
      this.memory = new Uint8Array(size);
    } catch (error) {
      throw outOfMemory(end, messageOf(error));
    }
    this.memory.set(earlier);
  }

  write(address: number, bytes: Uint8Array): void {
    this.memory.set(bytes, address);
  }

  replay(table: Uint32Array): void {
    reporting(failedKernel, () => {
      for (const command of readCommands(table)) {
        if (command.kind === 'dispatch') this.kernels[command.kernel](this.memory, command);
        else this.memory.copyWithin(command.target, command.source, command.source + command.size);
      }
    });
  }

  read(ranges: readonly ByteRange[]): Uint8Array[] {
    return ranges.map(({ address, size }) => this.memory.slice(address, address + size));
  }

  dispose(): void {
    this.memory = new Uint8Array();
  }
}

/** The interpreter and the parser report as the compiler does, but the runtime's callers know only its own errors. */
function reporting<T>(describe: (message: string, cause: unknown) => WeftError, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw cause instanceof CompileError && !(cause instanceof InternalError) ? describe(cause.message, cause) : cause;
  }
}

function loadKernels({ code, kernels }: DeviceProgram): Kernel[] {
  const text = new SourceFile(NAME, chooseVariant(code, NAME));
  return reporting(damagedCode, () => {
    const module = parse(text, [...standardDialects, ...linalgDialects, flowDialect]);
    // The verifier passes over whatever touches an op that it doesn't know.
    walk(module, (op) => {
      if (op.has('unregistered')) throw damagedCode(`there is no op called ${op.name}`);
    });
    verify(module);
    const [symbols, interpreter] = [new SymbolTable(module), new Interpreter(module, { initialize: false })];
    return kernels.map(({ name }) => loadKernel(interpreter, name, symbols.find(name)));
  });
}

/** Pass it in the `drivers` option of the runtime's `load`. */
export const vmvxDriver: Driver = {
  name: NAME,
  rank: Rank.interpreter,
  listDevices: () => [{ description: 'the interpreter' }],
  createDevice: (program, { threads = 1 }) =>
    new InterpretingDevice(loadKernels(program), threads > 1 ? [`${NAME} runs on one thread`] : []),
};
