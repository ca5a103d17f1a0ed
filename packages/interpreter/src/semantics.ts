// What the meaning of an op is written against.
import { InvalidInputError, type Block, type Op, type OpDefinition, type Operation, type Value } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import type { ScalarProgram } from './scalar/program.ts';
import { shapeText } from './storage.ts';

/** One call in progress. */
export interface Frame {
  global(name: string): Tensor;
  setGlobal(name: string, value: Tensor): void;
  get(value: Value): Tensor;
  getAll(values: readonly Value[]): Tensor[];
  /** The number that an integer or `index` scalar holds. A number stands for itself. */
  integer(value: Value | number): number;
  /** Runs a block of this function, and gives its terminator's operands. */
  run(block: Block, values: readonly Tensor[]): Tensor[];
  /** Calls a function or an executable. */
  call(symbol: string, values: readonly Tensor[]): Tensor[];
  trace(key: string, values: readonly Tensor[]): void;
  /** A block of scalar ops, or one such op, compiled and bound to the values that it captures. */
  program(source: Block | Operation): ScalarProgram;
}

/** Computes an op's results. */
export type Evaluator = (op: Operation, frame: Frame) => readonly Tensor[];

export type Semantics = readonly [OpDefinition, Evaluator];

export function define<Fields, Given>(
  definition: Op<Fields, Given>,
  evaluate: (fields: Fields, frame: Frame, op: Operation) => Tensor | readonly Tensor[],
): Semantics {
  return [definition, (op, frame) => [evaluate(definition.read(op), frame, op)].flat()];
}

/** Reports that `op` breaks a rule that compiled code takes for granted. */
export function fault(op: Operation, message: string): never {
  throw new InvalidInputError(`'${op.name}' ${message}`, op.location);
}

export function expectShape(op: Operation, { shape }: Tensor, expected: readonly number[]): void {
  if (`${shape}` !== `${expected}`) fault(op, `needs shape ${shapeText(expected)}, but has ${shapeText(shape)}`);
}

/** The shape of `value`, whose dynamic sizes are `sizes`. */
export function shapeFrom(op: Operation, frame: Frame, value: Value, sizes: readonly Value[]): number[] {
  let next = 0;
  const declared = value.type.kind === 'tensor' ? value.type.shape : [];
  const shape = declared.map((size) => (size < 0 ? frame.integer(sizes[next++]) : size));
  return shape.some((size) => size < 0) ? fault(op, `has a negative size in ${shapeText(shape)}`) : shape;
}
