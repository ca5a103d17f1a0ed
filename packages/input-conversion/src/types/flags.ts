// The flags that replace an element type, whatever the input.
import { defineOption, type Operation, type Option, type Options, type Pass } from '@weft/ir-core';
import { demoteF64ToF32, demoteI64ToI32, promoteBf16ToF32, promoteF16ToF32 } from '@weft/type-conversion';
import { findF64, markDispensableF64 } from '@weft/type-conversion';

function flag(conversion: string, help: string): Option<'boolean'> {
  return defineOption({ name: `iree-input-${conversion}`, kind: 'boolean', default: false, help });
}

const FLAGS = (
  [
    ['demote-i64-to-i32', demoteI64ToI32, 'Convert i64 to i32, and ui64 to ui32, in signatures too.'],
    ['demote-f64-to-f32', demoteF64ToF32, 'Convert f64 to f32, in signatures too. IREE does so by default.'],
    ['promote-bf16-to-f32', promoteBf16ToF32, 'Convert bf16 to f32, in signatures too.'],
    ['promote-f16-to-f32', promoteF16ToF32, 'Convert f16 to f32, in signatures too.'],
  ] as const
).map(([name, pass, help]) => ({ name, pass, option: flag(name, help) }));

/** Each flag, by the name that it has as an option of a pipeline. */
export const typeConversionOptions: Readonly<Record<string, Option>> = Object.fromEntries(
  FLAGS.map(({ name, option }) => [name, option]),
);

export const typeConversionPasses: readonly Pass[] = [...FLAGS.map(({ pass }) => pass), markDispensableF64];

/** The passes whose flags are on. They belong after the frontends, where only linalg on tensors is left. */
export function typeConversionPipeline(options: Options): Pass[] {
  return FLAGS.filter(({ option }) => options.get(option)).map(({ pass }) => pass);
}

/** What must follow those passes. It takes the module before any frontend has converted it. */
export function f64Marking(module: Operation, options: Options): Pass[] {
  const isDispensable = typeConversionPipeline(options).includes(demoteF64ToF32) || !findF64(module);
  return isDispensable ? [markDispensableF64] : [];
}
