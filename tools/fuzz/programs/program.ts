// A program in any source language, as plain data: it is shrunk by editing it, and sent between processes.
import { componentCount, integerRange, type ElementType, type Tensor } from '@weft/module-format';
import type { Size } from './sizes.ts';

export interface Shaped {
  readonly type: ElementType;
  readonly shape: readonly Size[];
}

export interface Value extends Shaped {
  /** A letter and a number. */
  readonly name: string;
  /** Whether it gives sizes or axes, or ends a loop, so that no other value may take its place. */
  readonly isStructural?: boolean;
}

/** `Detail` is what a language needs besides: attributes, say. It must not name values, since shrinking replaces them. */
export interface Operation<Detail> {
  readonly op: string;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  readonly regions: readonly Block<Detail>[];
  readonly detail: Detail;
}

export interface Constant {
  readonly results: readonly [Value];
  readonly tensor: Tensor;
}

export type Statement<Detail> = Operation<Detail> | Constant;

/** It may use the values of the blocks around it. */
export interface Block<Detail> {
  readonly parameters: readonly Value[];
  readonly statements: readonly Statement<Detail>[];
  readonly results: readonly Value[];
}

export interface Program<Detail = unknown> extends Block<Detail> {
  /** The arguments of each call. */
  readonly calls: readonly (readonly Tensor[])[];
}

export function isOperation<Detail>(statement: Statement<Detail>): statement is Operation<Detail> {
  return 'op' in statement;
}

/** Those in regions too. */
export function operationsIn<Detail>({ statements }: Block<Detail>): Operation<Detail>[] {
  return statements.filter(isOperation).flatMap((each) => [each, ...each.regions.flatMap(operationsIn)]);
}

/** Every value that the block defines, at any depth. */
export function valuesIn({ parameters, statements }: Block<unknown>): Value[] {
  const inner = statements.filter(isOperation).flatMap(({ regions }) => regions.flatMap(valuesIn));
  return [...parameters, ...statements.flatMap(({ results }) => results), ...inner];
}

/** Every value that the statement reads, at any depth. */
export function usesOf(statement: Statement<unknown>): Value[] {
  if (!isOperation(statement)) return [];
  const inner = statement.regions.flatMap(({ statements, results }) => [...statements.flatMap(usesOf), ...results]);
  return [...statement.operands, ...inner];
}

type Typed = Pick<Shaped, 'type'>;

export const isBool = ({ type }: Typed): boolean => type === 'i1';
export const isComplex = ({ type }: Typed): boolean => componentCount(type) === 2;
export const isInteger = ({ type }: Typed): boolean => type !== 'i1' && integerRange(type) !== undefined;
export const isUnsigned = ({ type }: Typed): boolean => type.startsWith('ui');
export const isFloat = ({ type }: Typed): boolean => !integerRange(type) && componentCount(type) === 1;
/** An integer or a float. */
export const isNumber = (x: Typed): boolean => isInteger(x) || isFloat(x);
export const hasAxes = ({ shape }: Shaped): boolean => shape.length > 0;
