// Numbers the globals, tensor constants and external parameters that a module's code uses. Any others are left out.

import { parameterSpecOf, util } from '@weft/dialect-util';
import { ancestorIn, byteWidth, elementCount, walk } from '@weft/ir-core';
import type { Block, DenseElements, Operation, SymbolTable, TensorType } from '@weft/ir-core';
import type { Global, ParameterSpec } from '@weft/module-format';

export class GlobalTable {
  readonly globals: Global[] = [];
  readonly parameters: ParameterSpec[] = [];
  readonly #indices = new Map<string | DenseElements, number>();
  readonly #accesses = new Map<string, Operation[]>();
  readonly #symbols: SymbolTable;
  readonly #body: Block;

  constructor(module: Operation, symbols: SymbolTable) {
    this.#symbols = symbols;
    this.#body = module.body;
    walk(module, (op) => {
      const name = (util.load.match(op) ?? util.store.match(op))?.global;
      if (name === undefined) return;
      if (!this.#accesses.has(name)) this.#accesses.set(name, []);
      this.#accesses.get(name)?.push(op);
    });
  }

  /** The index of the `util.global` called `name`, whose type is `type`. */
  named(name: string, type: TensorType): number {
    const { initial_value: value } = util.global.read(this.#symbols.get(name));
    return (
      this.#indices.get(name) ??
      this.#add(name, type, value?.kind === 'dense' ? value : undefined, this.#addParameter(name))
    );
  }

  constant(elements: DenseElements): number {
    return this.#indices.get(elements) ?? this.#add(elements, elements.type, elements);
  }

  /** The index of the parameter that `load` reads, if that is in an initializer and nothing else needs it in memory. */
  transientParameter(load: Operation): number | undefined {
    const name = util.load.read(load).global;
    const isOnly = util.initializer.is(load.parent) && this.#accesses.get(name)?.length === 1;
    return isOnly ? this.#addParameter(name) : undefined;
  }

  /** Whether `store` gives its global the only value that is ever read, which may therefore be computed in place. */
  isDefinition(store: Operation): boolean {
    const name = util.store.read(store).global;
    const { initial_value, is_mutable } = util.global.read(this.#symbols.get(name));
    const atLoad = this.#accesses.get(name)?.filter((op) => util.initializer.is(ancestorIn(this.#body, op))) ?? [];
    const isFirstAndOnly = atLoad.every((op, at) => (at === 0 ? op === store : util.load.is(op)));
    return util.initializer.is(store.parent) && !initial_value && !is_mutable && isFirstAndOnly;
  }

  #addParameter(name: string): number | undefined {
    const spec = parameterSpecOf(this.#symbols.get(name));
    return spec && this.parameters.push(spec) - 1;
  }

  #add(key: string | DenseElements, type: TensorType, elements: DenseElements | undefined, parameter?: number): number {
    const index = this.globals.length;
    const isZero = !elements || (elements.isSplat && elements.bytes.every((byte) => byte === 0));
    this.globals.push({
      name: typeof key === 'string' ? key : `constant_${index}`,
      size: elementCount(type) * byteWidth(type.element),
      contents: isZero ? undefined : elements.expand(),
      parameter,
    });
    this.#indices.set(key, index);
    return index;
  }
}
