// The two ways to define an op: a lowering, in the tensor builder, and a decomposition, in simpler torch ops.
import type { TorchTensorType } from '@weft/dialect-torch';
import type { Dim } from '@weft/ir-core';
import type { Shape, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { AtenTensor, type Aten } from './aten-tensor.ts';
import { Schema, torchValueOf, type Arguments, type Given } from './schema.ts';
import type { TorchValue } from './values.ts';

/** Where PyTorch would keep a tensor's elements. The strides and the offset count those of `storage`, in row-major order. */
export interface Layout {
  readonly storage: Tensor;
  readonly strides: Shape;
  readonly offset: Dim;
}

export interface Context {
  readonly builder: TensorBuilder;
  /** The op's name, for one lowering that serves several overloads. */
  readonly name: string;
  /** What the source says of each result. It is empty for an op that another has called. */
  readonly declared: readonly TorchTensorType[];
  /** That of the first argument, if it is known. */
  readonly layout?: () => Layout | undefined;
  /** The results of another op. */
  call(name: string, ...args: readonly Given[]): readonly TorchValue[];
}

/** An array is several results. One result that is a list is an array within that. */
export type Results = Given;

export interface Definition {
  readonly schema: Schema;
  readonly isDecomposition: boolean;
  /** `values` has one for each argument of the schema. */
  convert(values: readonly TorchValue[], context: Context): readonly TorchValue[];
}

function resultsOf(builder: TensorBuilder, results: Results): readonly TorchValue[] {
  return (Array.isArray(results) ? results : [results]).map((result: Given) => torchValueOf(builder, result));
}

export function aten<const Text extends string>(
  text: Text,
  lower: (args: Arguments<Text, Tensor>, context: Context) => Results,
): Definition {
  const schema = new Schema(text);
  return {
    schema,
    isDecomposition: false,
    convert(values, context) {
      const args = schema.read(context, values, (tensor) => tensor);
      return resultsOf(context.builder, lower(args as Arguments<Text, Tensor>, context));
    },
  };
}

/**
 * The decomposition pass writes out the ops that `decompose` calls. If the op is kept whole and has no lowering of its own,
 * conversion calls their lowerings instead, so the results are the same.
 */
export function composite<const Text extends string>(
  text: Text,
  decompose: (args: Arguments<Text, AtenTensor>, torch: Aten) => Results,
): Definition {
  const schema = new Schema(text);
  return {
    schema,
    isDecomposition: true,
    convert(values, context) {
      const torch = AtenTensor.library(context);
      const args = schema.read(context, values, (tensor) => new AtenTensor(torch, tensor));
      return resultsOf(context.builder, decompose(args as Arguments<Text, AtenTensor>, torch));
    },
  };
}
