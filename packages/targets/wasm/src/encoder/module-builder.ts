// Assembles a WebAssembly module: functions over one imported memory, a function table, and exports.

import { ByteWriter } from './byte-writer.ts';
import { FunctionWriter, type Signature } from './function-writer.ts';
import { valueTypeCodes } from './opcodes.ts';

const preamble = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const sectionIds = { custom: 0, type: 1, import: 2, function: 3, table: 4, export: 7, element: 9, code: 10 } as const;
const maximumPages = 0x10000;
const functionReference = 0x70;

export interface EncodedModule {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Where the limits flag of the `env.memory` import is: 1 as written, and 3 to take a shared memory. */
  readonly memoryFlagOffset: number;
}

/** The module imports `env.memory`, of any size up to 4 GiB, and nothing else. */
export class ModuleBuilder {
  private readonly signatures: Signature[] = [];
  private readonly typeIndices = new Map<string, number>();
  private readonly functions: { name: string; writer: FunctionWriter }[] = [];
  private readonly table: FunctionWriter[] = [];
  private readonly exports: { name: string; writer: FunctionWriter }[] = [];

  /** The index of a function type, for `callIndirect`. */
  type(signature: Signature): number {
    const key = `${signature.parameters.join()}>${signature.results.join()}`;
    const index = this.typeIndices.get(key) ?? this.signatures.push(signature) - 1;
    this.typeIndices.set(key, index);
    return index;
  }

  /** Adds a function, whose body may be written at any time before `encode`. Profilers and traps show its name. */
  function(name: string, signature: Signature): FunctionWriter {
    const writer = new FunctionWriter(this.functions.length, signature);
    this.type(signature);
    this.functions.push({ name, writer });
    return writer;
  }

  /** Appends a function to the table and returns its index there. */
  addToTable(writer: FunctionWriter): number {
    return this.table.push(writer) - 1;
  }

  export(name: string, writer: FunctionWriter): void {
    this.exports.push({ name, writer });
  }

  /** Whether relaxed SIMD would make any difference. */
  get isRelaxable(): boolean {
    return this.functions.some(({ writer }) => writer.isRelaxable);
  }

  /** Relaxed SIMD has a fused multiply-add and a quicker lane select, but not every engine has it. */
  encode({ relaxedSimd } = { relaxedSimd: false }): EncodedModule {
    const module = new ByteWriter().bytes(preamble);
    const section = (id: keyof typeof sectionIds, write: (out: ByteWriter) => void): void => {
      const out = new ByteWriter();
      write(out);
      module.byte(sectionIds[id]).sized(out.view());
    };

    section('type', (out) =>
      out.list(this.signatures, ({ parameters, results }) => {
        out.byte(0x60).sized(parameters.map((type) => valueTypeCodes[type]));
        out.sized(results.map((type) => valueTypeCodes[type]));
      }),
    );
    const limits = new ByteWriter().byte(1).unsigned(0).unsigned(maximumPages).view();
    section('import', (out) => out.unsigned(1).name('env').name('memory').byte(2).bytes(limits));
    const memoryFlagOffset = module.length - limits.length;
    section('function', (out) => out.list(this.functions, ({ writer }) => out.unsigned(this.type(writer.signature))));
    // A table that cannot grow lets the engine check indirect calls against a constant.
    const size = this.table.length;
    section('table', (out) => out.unsigned(1).byte(functionReference).byte(1).unsigned(size).unsigned(size));
    section('export', (out) =>
      out.list(this.exports, ({ name, writer }) => out.name(name).byte(0).unsigned(writer.index)),
    );
    section('element', (out) => {
      const activeAtZero = [0, 0x41, 0, 0x0b];
      out.unsigned(1).bytes(activeAtZero);
      out.list(this.table, (writer) => out.unsigned(writer.index));
    });
    section('code', (out) => out.list(this.functions, ({ writer }) => writer.writeTo(out, relaxedSimd)));
    section('custom', (out) => {
      const names = new ByteWriter();
      names.list(this.functions, ({ name, writer }) => names.unsigned(writer.index).name(name));
      out.name('name').byte(1).sized(names.view());
    });
    return { bytes: module.view().slice(), memoryFlagOffset };
  }
}
