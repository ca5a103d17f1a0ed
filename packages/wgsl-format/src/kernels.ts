// The code of the webgpu target: a list of kernels, as UTF-8 JSON.

import { jsonForm, MOST_DISPATCH_ARGUMENTS } from '@weft/module-format/internal';

/**
 * A function by which a kernel reaches a binding, as `load_2(index)` or `store8_0(index, value)`. Those of one word, or of four
 * at a multiple of four, count words. The others count the bytes or halves that they store.
 */
export type Accessor = 'load' | 'load4' | 'store' | 'store4' | 'store8' | 'store16';

const ACCESSORS: readonly Accessor[] = ['load', 'load4', 'store', 'store4', 'store8', 'store16'];

/** How a kernel uses one of its dispatch's bindings. */
export interface BindingUse {
  /** Among the dispatch's bindings. */
  readonly position: number;
  readonly accessors: readonly Accessor[];
  /** In bytes, unless that depends on the call. */
  readonly size?: number;
  /** Whether its elements are f16. */
  readonly holdsHalves?: boolean;
}

/** One build of a kernel. */
export interface KernelVariant {
  /** The features that it needs, of the device or of the language. */
  readonly features: readonly string[];
  /** WGSL that lacks its directives, its accessors and the uniform `launch`, which `link` adds. */
  readonly source: string;
  /** Only those that it uses. */
  readonly bindings: readonly BindingUse[];
  readonly scalarCount: number;
}

/** Its variants, best first. The last needs no feature. */
export type WgslKernel = readonly KernelVariant[];

/** The bytes of the target's code segment. */
export function encodeKernels(kernels: readonly WgslKernel[]): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(kernels));
}

/** The inverse of `encodeKernels`. */
export function decodeKernels(bytes: Uint8Array): WgslKernel[] {
  const { between, count, decodeJson, fields, flag, listOf, oneOf, optional, text } = jsonForm;
  const binding = fields({
    position: count,
    accessors: listOf(oneOf(ACCESSORS)),
    size: optional(count),
    holdsHalves: optional(flag),
  });
  const variant = fields({
    features: listOf(text),
    source: text,
    bindings: listOf(binding, 0, MOST_DISPATCH_ARGUMENTS),
    scalarCount: between(0, MOST_DISPATCH_ARGUMENTS),
  });
  return decodeJson(bytes, listOf(listOf(variant, 1)), 'its list of WebGPU kernels');
}
