// Loads and stores. A binding is reached through accessors that are written when the kernel is linked, and shared memory
// is an array of words, or of vectors if every store is of one.
import { bitWidth, gpuParametersOf, memoryUseOf, type GpuKernel, type MemoryUse, type Value } from '@weft/kernel-ir';
import type { Accessor } from '@weft/wgsl-format';
import { typeOf } from './values.ts';

export class Memories {
  readonly #bindings: readonly Value[];
  readonly #accessors = new Map<number, Set<Accessor>>();
  readonly #shared: MemoryUse['shared'];

  constructor(kernel: GpuKernel) {
    this.#bindings = gpuParametersOf(kernel).bindings;
    this.#shared = memoryUseOf(kernel).shared;
  }

  declarations(): string[] {
    return [...this.#shared].map(
      ([{ id }, { words, holdsVectors }]) =>
        `var<workgroup> shared${id}: array<${holdsVectors ? `vec4i, ${words / 4}` : `i32, ${words}`}>;`,
    );
  }

  /** Those that have been used so far, in order. */
  bindings(): { position: number; accessors: Accessor[] }[] {
    return [...this.#accessors]
      .map(([position, accessors]) => ({ position, accessors: [...accessors] }))
      .sort((x, y) => x.position - y.position);
  }

  load(value: Value, index: string): string {
    const { type, lanes, operands } = value;
    const [pointer, isVector] = [operands[0], lanes > 1];
    const words = !this.#shared.has(pointer)
      ? `${this.#accessor(pointer, isVector ? 'load4' : 'load')}(${index})`
      : isVector && !this.#shared.get(pointer)?.holdsVectors
        ? `vec4i(${this.#words(pointer, index).join(', ')})`
        : this.#element(pointer, index, isVector);
    return type === 'f32' ? `bitcast<${typeOf(value)}>(${words})` : words;
  }

  store(pointer: Value, index: string, value: Value, text: string): string {
    const [isVector, width] = [value.lanes > 1, bitWidth(value.type)];
    const words = value.type === 'f32' ? `bitcast<${isVector ? 'vec4i' : 'i32'}>(${text})` : text;
    if (!this.#shared.has(pointer)) {
      const accessor = isVector ? 'store4' : width === 8 ? 'store8' : width === 16 ? 'store16' : 'store';
      return `${this.#accessor(pointer, accessor)}(${index}, ${words});`;
    }
    if (!isVector || this.#shared.get(pointer)?.holdsVectors)
      return `${this.#element(pointer, index, isVector)} = ${words};`;
    return this.#words(pointer, index)
      .map((word, lane) => `${word} = ${words}[${lane}];`)
      .join(' ');
  }

  #element(pointer: Value, index: string, isVector: boolean): string {
    if (!this.#shared.get(pointer)?.holdsVectors) return `shared${pointer.id}[${index}]`;
    return `shared${pointer.id}[${index} >> 2]${isVector ? '' : `[${index} & 3]`}`;
  }

  #words(pointer: Value, index: string): string[] {
    return [0, 1, 2, 3].map((lane) => this.#element(pointer, `${index} + ${lane}`, false));
  }

  #accessor(pointer: Value, accessor: Accessor): string {
    const position = this.#bindings.indexOf(pointer);
    if (position < 0) throw new Error('a GPU kernel can index only its bindings and its shared memory');
    this.#accessors.set(position, (this.#accessors.get(position) ?? new Set()).add(accessor));
    return `${accessor}_${position}`;
  }
}
