// What a lowering is: a function from a node's inputs and attributes to its outputs, for a range of opsets.
import { onnxForm, type TorchTensorType } from '@weft/dialect-torch';
import { plural, type Operation, type Region } from '@weft/ir-core';
import { Tensor, type TensorBuilder } from '@weft/tensor-builder';
import type { AtenArgument, TensorDescription } from './aten-calls.ts';
import { codecOf, type AttributeDeclarations, type AttributeValues } from './attributes.ts';
import { DynamicSequence } from './dynamic-sequence.ts';

/** A sequence whose length is known while compiling. */
export class Sequence {
  constructor(readonly items: readonly Tensor[]) {}
}

/** Undefined is an input that is left out, or an optional that is empty. */
export type OnnxValue = Tensor | Sequence | DynamicSequence | undefined;

export interface Context {
  readonly node: Operation;
  readonly builder: TensorBuilder;
  /** The model's version of the operator's domain. */
  readonly opset: number;
  /** What the file says of an output. It may be missing or stale, so it is a last resort, and is to be checked at run time. */
  declared(output: number): TorchTensorType;
  /** Whether anything reads an output. One that is not read may be left undefined. */
  isUsed(output: number): boolean;
  /** Emits a composite op of PyTorch's, such as `_softmax`, whose results are as described. */
  aten(name: string, args: readonly AtenArgument[], results: readonly TensorDescription[]): Tensor[];
  /** Converts a subgraph in place, and gives its outputs. `copies` is how often the caller will do so, from this time on. */
  inline(graph: Region, inputs: readonly OnnxValue[], copies?: number): OnnxValue[];
}

/** A list may be longer than the node has outputs. */
export type Outputs = Tensor | Sequence | DynamicSequence | readonly OnnxValue[];

export interface Lowering {
  readonly type: string;
  /** Empty for the default domain. */
  readonly domain: string;
  /** It serves from this opset until that of the next lowering of its type. */
  readonly since: number;
  convert(inputs: readonly OnnxValue[], context: Context): Outputs;
}

type Input<Name> = Name extends `${string}...*`
  ? OnnxValue[]
  : Name extends `${string}...`
    ? Tensor[]
    : Name extends `${string}?`
      ? Tensor | undefined
      : Name extends `${string}[]`
        ? readonly Tensor[]
        : Name extends `${string}*`
          ? OnnxValue
          : Tensor;

type InputList<Names> = Names extends ''
  ? []
  : Names extends `${infer First}, ${infer Rest}`
    ? [Input<First>, ...InputList<Rest>]
    : [Input<Names>];

type Inputs<Signature> = Signature extends `${string}(${infer Names})` ? InputList<Names> : never;

interface Declaration<Attributes> {
  readonly since?: number;
  readonly domain?: string;
  /** Every attribute that the operator has. A node with any other is refused. */
  readonly attributes?: Attributes;
}

/**
 * `signature` is the operator's type and its inputs, as in `Gemm(A, B, C?)`. After a name, `?` makes the input optional,
 * `...` takes all that remain, `[]` makes it a sequence, and `*` lets it be any value.
 */
export function onnx<const Signature extends string, const Attributes extends AttributeDeclarations>(
  signature: Signature,
  { since = 1, domain = '', attributes }: Declaration<Attributes>,
  convert: (inputs: Inputs<Signature>, attributes: AttributeValues<Attributes>, context: Context) => Outputs,
): Lowering {
  const [type, list] = signature.split(/[()]/);
  const names = list === '' ? [] : list.split(', ');
  return {
    type,
    domain,
    since,
    convert: (values, context) =>
      convert(
        readInputs(type, names, values, context.builder) as Inputs<Signature>,
        readAttributes(type, attributes ?? {}, context) as AttributeValues<Attributes>,
        context,
      ),
  };
}

function readInputs(type: string, names: string[], values: readonly OnnxValue[], builder: TensorBuilder): unknown[] {
  if (!names.at(-1)?.includes('...') && values.slice(names.length).some(Boolean))
    builder.invalid(`${type} takes at most ${plural(names.length, 'input')}, but has ${values.length}`);
  return names.map((name, at) => {
    const refuse = (wanted: string): never =>
      builder.invalid(`${type} needs ${wanted} for its input ${name.replace(/\W+$/, '')}`);
    const asTensor = (value: OnnxValue): Tensor => (value instanceof Tensor ? value : refuse('a tensor'));
    const value = values.at(at);
    if (name.endsWith('...*')) return values.slice(at);
    if (name.endsWith('...')) return values.slice(at).map(asTensor);
    if (name.endsWith('[]') && value instanceof DynamicSequence)
      builder.needsStaticSize(`${type} needs a sequence whose length is known while compiling`);
    if (name.endsWith('[]')) return value instanceof Sequence ? value.items : refuse('a sequence');
    return name.endsWith('*') || (name.endsWith('?') && !value) ? value : asTensor(value);
  });
}

function readAttributes(type: string, declarations: AttributeDeclarations, { node, builder, opset }: Context): object {
  const { attributePrefix: prefix } = onnxForm;
  for (const key in node.attributes) {
    const name = key.slice(prefix.length);
    if (key.startsWith(prefix) && !Object.hasOwn(declarations, name))
      builder.unsupported(`the attribute '${name}' of ${type} is not supported in opset ${opset}`);
  }
  const values: Record<string, unknown> = {};
  for (const name in declarations) {
    const codec = codecOf(declarations[name]);
    if (prefix + name in node.attributes) {
      const value = codec.decode(node.attributes[prefix + name]);
      values[name] = value ?? builder.invalid(`the attribute '${name}' of ${type} must be ${codec.description}`);
    } else
      values[name] = 'fallback' in codec ? codec.fallback : builder.invalid(`${type} needs the attribute '${name}'`);
  }
  return values;
}
