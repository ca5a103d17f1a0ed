// Numbers the globals and the tensor constants that a module's functions use. Any others are left out.

import { util } from '@weft/dialect-util';
import { byteWidth, elementCount, UnsupportedError } from '@weft/ir-core';
import type { DenseElements, SymbolTable, TensorType } from '@weft/ir-core';
import type { Global } from '@weft/module-format';

export class GlobalTable {
  readonly globals: Global[] = [];
  readonly #indices = new Map<string | DenseElements, number>();
  readonly #symbols: SymbolTable;

  constructor(symbols: SymbolTable) {
    this.#symbols = symbols;
  }

  /** The index of the `util.global` called `name`, whose type is `type`. */
  named(name: string, type: TensorType): number {
    const { initial_value: value } = util.global.read(this.#symbols.get(name));
    if (value?.kind === 'parameter') throw new UnsupportedError(`@${name} is an external parameter`);
    return this.#indices.get(name) ?? this.#add(name, type, value?.kind === 'dense' ? value : undefined);
  }

  constant(elements: DenseElements): number {
    return this.#indices.get(elements) ?? this.#add(elements, elements.type, elements);
  }

  #add(key: string | DenseElements, type: TensorType, elements: DenseElements | undefined): number {
    const index = this.globals.length;
    const isZero = !elements || (elements.isSplat && elements.bytes.every((byte) => byte === 0));
    this.globals.push({
      name: typeof key === 'string' ? key : `constant_${index}`,
      size: elementCount(type) * byteWidth(type.element),
      contents: isZero ? undefined : elements.expand(),
    });
    this.#indices.set(key, index);
    return index;
  }
}
