// What a module holds for one target. `Data` is bytes on the way in, and a segment of the file once it is stored.

import type { ElementType } from './element-type.ts';
import type { HostProgram } from './host-program.ts';
import type { ParameterSpec } from './parameters.ts';
import { formatTensorType } from './tensor.ts';

/** An argument or result as the user sees it. A null dim is dynamic. */
export interface TensorSpec {
  readonly name?: string;
  readonly type: ElementType;
  readonly shape: readonly (number | null)[];
  /** Set if any dynamic dim has a name: for each dim, its name or an empty string. */
  readonly dimNames?: readonly string[];
  /** On an argument: a call overwrites the caller's tensor. */
  readonly mutable?: boolean;
  /** On an argument: a call takes over a tensor that is on the device, and may reuse its memory. */
  readonly donated?: boolean;
}

/** What a function takes and returns. */
export interface Signature {
  readonly inputs: readonly TensorSpec[];
  readonly outputs: readonly TensorSpec[];
}

/** A function that users can call. */
export interface ExportedFunction {
  readonly name: string;
  readonly signature: Signature;
  readonly program: HostProgram;
}

/** One build of all of a target's kernels. */
export interface CodeVariant<Data = Uint8Array> {
  /** What the device must support, such as `relaxed-simd`. */
  readonly features: readonly string[];
  readonly bytes: Data;
}

/** An entry of the kernel table, which dispatches refer to by position. */
export interface KernelEntry {
  readonly name: string;
  /** The executable that it is a part of, where that has several kernels. */
  readonly executable?: string;
}

/** Memory that lives as long as the model: a weight, or state. */
export interface Global<Data = Uint8Array> {
  readonly name: string;
  /** In bytes. */
  readonly size: number;
  /** Without contents or a parameter, a global starts as zeros. */
  readonly contents?: Data;
  /** The position of the external parameter that it starts as. */
  readonly parameter?: number;
}

/** Everything needed to run a model on one target. */
export interface TargetProgram<Data = Uint8Array> {
  /** The target's name, by which its driver is found. */
  readonly name: string;
  /** Best first: the driver takes the first whose features it has. */
  readonly code: readonly CodeVariant<Data>[];
  readonly kernels: readonly KernelEntry[];
  readonly globals: readonly Global<Data>[];
  /** The external parameters that the globals and the initializer refer to by position. */
  readonly parameters?: readonly ParameterSpec[];
  /** Runs once, at load. */
  readonly initializer?: HostProgram;
  readonly functions: readonly ExportedFunction[];
}

/** A function's signature on one line: `main(image: ?x64xf32) -> (?x10xf32)`. */
export function formatSignature(name: string, { inputs, outputs }: Signature): string {
  const format = ({ name, mutable, donated, type, shape, dimNames }: TensorSpec) =>
    (name ? `${name}: ` : '') +
    (mutable ? 'mutable ' : donated ? 'donated ' : '') +
    formatTensorType(type, shape, dimNames);
  const list = (specs: readonly TensorSpec[]) => specs.map(format).join(', ');
  return `${name}(${list(inputs)}) -> (${list(outputs)})`;
}
