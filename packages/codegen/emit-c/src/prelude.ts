// The declarations at the top of a translation unit. Each is added when it is first used, and no header is included:
// reading the vendors' intrinsics takes ten times as long as compiling a typical kernel.

import { ELEMENTS, stepsTo, type Element } from './types.ts';

export class Prelude {
  private readonly declarations = new Map<string, string>();

  /** Gives `name`, and declares it if it is new. */
  declare(name: string, declaration: () => string): string {
    if (!this.declarations.has(name)) this.declarations.set(name, declaration());
    return name;
  }

  type(element: Element, lanes = 1): string {
    if (lanes === 1) return this.declare(element, () => `typedef ${ELEMENTS[element]} ${element};`);
    const name = `${element}x${lanes}`;
    const bytes = (lanes * Number(element.slice(1))) / 8;
    return this.declare(name, () => `typedef ${ELEMENTS[element]} ${name} __attribute__((vector_size(${bytes})));`);
  }

  /** The elements at an address, which need not be aligned. */
  memory(element: Element, lanes: number, address: string): string {
    const type = this.type(element, lanes);
    const name = this.declare(`any_${type}`, () => `typedef ${type} any_${type} __attribute__((aligned(1)));`);
    return `*(${name} *)(${address})`;
  }

  splat(element: Element, lanes: number, scalar: string): string {
    const type = this.type(element, lanes);
    const copies = (): string[] => stepsTo(lanes).map(() => 'x');
    return `${this.declare(`splat_${type}`, () => `#define splat_${type}(x) ((${type}){${copies().join(',')}})`)}(${scalar})`;
  }

  /** A scalar's bits, as another type of the same width. */
  bitcast(from: Element, to: Element, scalar: string): string {
    const name = `${to}_from_bits`;
    const union = (): string => `union { ${this.type(from)} from; ${this.type(to)} to; }`;
    return `${this.declare(name, () => `#define ${name}(x) ((${union()}){x}).to`)}(${scalar})`;
  }

  toString(): string {
    return [...this.declarations.values()].join('\n');
  }
}
