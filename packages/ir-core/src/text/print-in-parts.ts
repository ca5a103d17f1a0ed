// Prints a module whose weights may be more than a string can hold. They follow it as resources, which keeps the ops readable.
import type { DenseElements } from '../dense-elements.ts';
import type { Operation } from '../operation.ts';
import { elementCount, i1 } from '../types.ts';
import { hexBytes } from './attribute-text.ts';
import { Printer, type PrintOptions } from './printer.ts';

/** A resource starts with its alignment, as four little-endian bytes. */
const ALIGNMENT = '08000000';
const BYTES_PER_PART = 1 << 22;

/** The UTF-8 text of `op`, in which each constant of more than `inlineLimit` elements is a `dense_resource`. */
export function* printInParts(op: Operation, inlineLimit: number, options: PrintOptions = {}): Generator<Uint8Array> {
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  const resources = new Map<DenseElements, string>();
  const resourceFor = (constant: DenseElements): string | undefined => {
    if (elementCount(constant.type) <= inlineLimit || constant.type.element === i1) return undefined;
    if (!resources.has(constant)) resources.set(constant, `weights_${resources.size}`);
    return resources.get(constant);
  };
  yield encode(new Printer(options, resourceFor).file(op));
  if (resources.size === 0) return;

  let before = '\n{-#\n  dialect_resources: {\n    builtin: {\n';
  for (const [{ bytes }, name] of resources) {
    yield encode(`${before}      ${name}: "0x${ALIGNMENT}`);
    for (let at = 0; at < bytes.length; at += BYTES_PER_PART) yield hexBytes(bytes.subarray(at, at + BYTES_PER_PART));
    before = '",\n';
  }
  yield encode('"\n    }\n  }\n#-}\n');
}
