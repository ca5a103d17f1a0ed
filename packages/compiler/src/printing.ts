// The flags that shape printed IR.
import { defineOption, print, printInParts, SPLIT_MARKER } from '@weft/ir-core';
import type { Operation, Option, Options, PrintOptions } from '@weft/ir-core';

export const defineSwitch = (name: string, help: string): Option<'boolean'> =>
  defineOption({ name, kind: 'boolean', default: false, help });

const generic = defineSwitch('mlir-print-op-generic', 'Print operations in the generic form.');
const locations = defineSwitch('mlir-print-debuginfo', "Print each operation's location.");
const localScope = defineSwitch('mlir-print-local-scope', 'Print affine maps and locations in place, not as aliases.');
const elision = defineOption({
  name: 'mlir-elide-elementsattrs-if-larger',
  kind: 'integer',
  default: -1,
  help: 'Print no constant with more elements than this; -1 prints them all.',
});

export const printingOptions: readonly Option[] = [generic, locations, localScope, elision];

/** Larger constants follow the module as resources. In a string, weights would soon exceed its greatest length. */
const INLINE_ELEMENTS = 1 << 16;

/** The text of `module`, as the print flags ask. */
export function printModule(module: Operation, options: Options): string {
  return print(module, printOptionsOf(options));
}

/** The modules as one UTF-8 text, with a separator between each two. */
export function printModules(modules: readonly Operation[], options: Options): Uint8Array<ArrayBuffer> {
  const separator = new TextEncoder().encode(`${SPLIT_MARKER}\n`);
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
    localScope: options.get(localScope),
    elideLargerThan: limit < 0 ? undefined : limit,
  };
}
