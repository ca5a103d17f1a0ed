// Checks that Wasm code has only the parts that Weft's own has. The engine checks the rest, and keeps it within its memory.

import { WeftError } from '@weft/module-format';

export const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

const SECTION = { custom: 0, type: 1, import: 2, function: 3, table: 4, export: 7, element: 9, code: 10 } as const;

/** One import, `env.memory`, and then its limits: their flags, and 0 to 65,536 pages. */
const IMPORTS = /* @__PURE__ */ new TextEncoder().encode('\x01\x03env\x06memory\x02');
const MEMORY_LIMITS = [1, 0, 0x80, 0x80, 4];

/** One table of functions, whose greatest size follows its least. */
const TABLES = [1, 0x70, 1];

const FUNCTION_TYPE = 0x60;

/** From `v128` to `i32`. */
const isNumberType = (byte: number) => byte >= 0x7b && byte <= 0x7f;

/** One list of functions, which fills the table from 0. */
const ELEMENTS = [1, 0, 0x41, 0, 0x0b];

export function damagedCode(fault: string): WeftError {
  return new WeftError(`the module is damaged: its WebAssembly ${fault}`);
}

/**
 * Gives the position of the imported memory's flags. Code that passes runs nothing and takes no memory of its own when it
 * is instantiated, and so can't fail to be. Nor can it take any later, by growing its table or making objects on the heap.
 */
export function checkSections(bytes: Uint8Array): number {
  let position = PREAMBLE.length;
  const readCount = () => {
    for (let value = 0, scale = 1; position < bytes.length && scale < 2 ** 32; scale *= 128) {
      const byte = bytes[position++];
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw damagedCode('is malformed');
  };
  const skip = (expected: Iterable<number>) => [...expected].every((byte) => bytes[position++] === byte);
  const skipList = (skipItem: () => boolean) => {
    for (let left = readCount(); left > 0; left--) if (!skipItem()) return false;
    return true;
  };
  const skipNumberTypes = () => skipList(() => isNumberType(bytes[position++]));
  const skipSignature = () => skip([FUNCTION_TYPE]) && skipNumberTypes() && skipNumberTypes();

  let [flags, tableSize, elementCount] = [-1, 0, 0];
  while (position < bytes.length) {
    const id = bytes[position++];
    const size = readCount();
    const end = position + size;
    if (id === SECTION.type) {
      if (!skipList(skipSignature)) throw damagedCode('has a type that is not that of a function of numbers');
    } else if (id === SECTION.import) {
      flags = skip(IMPORTS) && skip(MEMORY_LIMITS) ? position - MEMORY_LIMITS.length : -1;
    } else if (id === SECTION.table) {
      tableSize = skip(TABLES) ? readCount() : NaN;
      if (readCount() !== tableSize) tableSize = NaN;
    } else if (id === SECTION.element) {
      elementCount = skip(ELEMENTS) ? readCount() : NaN;
    } else if (!Object.values<number>(SECTION).includes(id)) {
      throw damagedCode(`has a section of kind ${id}, which Weft never writes`);
    }
    position = end;
  }
  if (flags < 0) throw damagedCode('must import env.memory, and nothing else');
  if (tableSize !== elementCount) throw damagedCode('has a table that is not just its kernels');
  return flags;
}
