// What a model declares to its callers, as plain data.
import { DYNAMIC } from '@weft/ir-core';
import { externalFilesOf } from './external-data.ts';
import type { Model } from './model.ts';
import { tensorTypeOf, UNDECLARED } from './value-types.ts';

/** An input or an output of a graph. */
export interface OnnxValueDescription {
  readonly name: string;
  /** Each dim's size, or else its name as the file has it, which may be empty. Without it, the rank is unknown. */
  readonly shape?: readonly (number | string)[];
  /** The type of its elements, as a module's signature spells it. */
  readonly type?: string;
}

/** What `describeOnnx` reads from a file. */
export interface OnnxDescription {
  /** Without those that have an initializer. */
  readonly inputs: readonly OnnxValueDescription[];
  readonly outputs: readonly OnnxValueDescription[];
  /** The files that hold its external data, by their paths from its folder. */
  readonly files: readonly string[];
}

export function describeModel(model: Model): OnnxDescription {
  const { inputs, outputs, types } = model.graph;
  const describe = (name: string): OnnxValueDescription => {
    const { type, writtenNames = [] } = types.get(name) ?? UNDECLARED;
    const { shape, element } = tensorTypeOf(type) ?? {};
    return {
      name,
      shape: shape?.map((size, axis) => (size === DYNAMIC ? writtenNames[axis] : size)),
      type: element?.text.replace(/^si/, 'i'),
    };
  };
  return { inputs: inputs.map(describe), outputs: outputs.map(describe), files: externalFilesOf(model) };
}
