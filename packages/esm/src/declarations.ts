// Writes index.d.ts: the types that all models share, and those of one model's functions.

import type { ExportedFunction, TensorSpec } from '@weft/module-format';
import { keysOf } from './keys.ts';
import { SHARED_TYPES } from './shipped-code.baked.ts';
import { BANNER, literal, word } from './text.ts';

/** What `load` does with the option `parameters`. */
export type ParameterUse = 'none' | 'optional' | 'required';

const PARAMETER_OPTIONS: Record<ParameterUse, string> = {
  none: 'export type LoadOptions = BaseOptions;',
  optional: `export interface LoadOptions extends BaseOptions {
  /** Parameters to use in place of the file beside this module. */
  readonly parameters?: ParameterFiles;
}`,
  required: `export interface LoadOptions extends BaseOptions {
  /** The external parameters that this folder doesn't hold. */
  readonly parameters: ParameterFiles;
}`,
};

export function writeDeclarations(functions: readonly ExportedFunction[], parameters: ParameterUse): string {
  const main = functions.length === 1 ? functions[0] : functions.find(({ name }) => name === 'main');
  return `${BANNER}/// <reference lib="es2020" />

/** Loads the model. Each call makes another, with memory of its own. */
export declare function load(options${parameters === 'required' ? '' : '?'}: LoadOptions): Promise<Model>;

${PARAMETER_OPTIONS[parameters]}

${main ? modelWithRun(main) : 'export type Model = BaseModel<Functions>;'}

export interface Functions {
${functions.map(declareFunction).join('\n')}
}

${SHARED_TYPES}
export {};
`;
}

function modelWithRun({ name, signature }: ExportedFunction): string {
  const callee = `Functions[${literal(name)}]`;
  return `export type Inputs = ${callee}['inputs'];
export type Outputs = ${callee}['outputs'];

export interface Model extends BaseModel<Functions> {
  /** Calls ${word(name)}. */
  run<Kept extends keyof Outputs = never>(
    inputs${signature.inputs.length === 0 ? '?' : ''}: Inputs,
    options?: CallOptions<${callee}, Kept>,
  ): Promise<Results<${callee}, Kept>>;
}`;
}

function declareFunction({ name, signature: { inputs, outputs } }: ExportedFunction): string {
  return `  readonly ${word(name)}: {
    readonly inputs: ${declareTensors(inputs, 'input', inputType)};
    readonly outputs: ${declareTensors(outputs, 'output', outputType)};
  };`;
}

function declareTensors(
  specs: readonly TensorSpec[],
  role: 'input' | 'output',
  typeOf: (spec: TensorSpec) => string,
): string {
  if (specs.length === 0) return role === 'input' ? '{ readonly [name: string]: never }' : '{}';
  const members = keysOf(specs, role).map(
    (key, index) => `      /** ${describe(specs[index])} */\n      readonly ${word(key)}: ${typeOf(specs[index])};\n`,
  );
  return `{\n${members.join('')}    }`;
}

function describe({ type, shape, dimNames, mutable, donated }: TensorSpec): string {
  const dims = shape.map((size, axis) => size ?? (dimNames?.[axis] ? word(dimNames[axis]) : '?'));
  const fate = mutable ? ' The call overwrites it.' : donated ? ' The call takes over a tensor on the device.' : '';
  return `${type}[${dims.join(', ')}].${fate}`;
}

function inputType({ type, shape, mutable }: TensorSpec): string {
  if (mutable) return `MutableInput<'${type}'>`;
  if (shape.filter((size) => size === null).length > 1) return `ShapedInput<'${type}'>`;
  return `Input<'${type}'>${shape.length === 0 && !type.startsWith('complex') ? ` | Scalar<'${type}'>` : ''}`;
}

function outputType({ type, shape }: TensorSpec): string {
  return `Tensor<'${type}', readonly [${shape.map((size) => size ?? 'number').join(', ')}]>`;
}
