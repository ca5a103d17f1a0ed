// Ops that bring their own lowering, as a plugin's do. Each frontend calls it from its walk, so sizes and signedness stay known.
import { CompileError, InternalError, plural, type OpDefinition, type Operation, type Options } from '@weft/ir-core';
import type { TensorBuilder } from './tensor-builder.ts';
import { Tensor } from './tensor.ts';

export interface LoweringContext {
  readonly op: Operation;
  readonly builder: TensorBuilder;
  readonly options: Options;
}

/** Gives an op's results from its operands, which are all tensors. */
export type OwnLowering = (inputs: readonly Tensor[], context: LoweringContext) => Tensor | readonly Tensor[];

interface LoweredDefinition extends OpDefinition {
  readonly lower: OwnLowering;
}

/** Lets the op stand in any input, among StableHLO, torch or linalg ops. */
export function withLowering<Definition extends OpDefinition>(definition: Definition, lower: OwnLowering): Definition {
  return Object.assign(definition, { lower });
}

/** Whether `withLowering` has given the op's definition a lowering. */
export function hasOwnLowering({ definition }: Pick<Operation, 'definition'>): boolean {
  return 'lower' in definition;
}

/** One tensor for each result of an op that has its own lowering. */
export function applyOwnLowering(inputs: readonly Tensor[], context: LoweringContext): readonly Tensor[] {
  const { op, builder } = context;
  let results: readonly Tensor[];
  try {
    results = [(op.definition as LoweredDefinition).lower(inputs, context)].flat();
  } catch (error) {
    throw (error instanceof CompileError ? error : new InternalError(`the lowering of ${op.name}`, error)).at(
      op.location,
    );
  }
  if (results.length !== op.results.length || !results.every((result) => result instanceof Tensor))
    builder.invalid(`the lowering of '${op.name}' must give ${plural(op.results.length, 'tensor')}`);
  return results;
}
