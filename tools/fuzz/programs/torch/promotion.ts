// PyTorch's type promotion, written apart from Weft's, and the Python numbers that take part in it.
import type { ElementType } from '@weft/module-format';
import { isBool, isComplex, isFloat, isInteger, type Shaped, type Value } from '../program.ts';
import { broadcastShape, float, formula, isInexact, type Given, type Graph, type NumberKind } from './builder.ts';

export interface PythonNumber {
  readonly kind: NumberKind;
  readonly given: Given;
}

export type Operand = Value | PythonNumber;

/** Each holds those before it, but for the two pairs in `JOINS`. */
// prettier-ignore
const ORDER: readonly ElementType[] = ['i1', 'ui8', 'i8', 'i16', 'i32', 'i64', 'f16', 'bf16', 'f32', 'f64', 'complex<f32>', 'complex<f64>'];
const JOINS: Readonly<Record<string, ElementType>> = {
  'ui8 i8': 'i16',
  'f16 bf16': 'f32',
  'f64 complex<f32>': 'complex<f64>',
};
const DEFAULT_TYPES = { bool: 'i1', int: 'i64', float: 'f32' } as const;

export function promote(a: ElementType, b: ElementType): ElementType {
  const [low, high] = [a, b].sort((x, y) => ORDER.indexOf(x) - ORDER.indexOf(y));
  return JOINS[`${low} ${high}`] ?? high;
}

const categoryOf = (type: ElementType): number =>
  [isBool, isInteger, isFloat, isComplex].findIndex((is) => is({ type }));
export const isTensor = (operand: Operand): operand is Value => 'shape' in operand;
export const givenOf = (operand: Operand): Given => (isTensor(operand) ? operand : operand.given);

/** Tensors of rank 0, and after them numbers, count only where they are of a higher category. */
export function promoted(operands: readonly Operand[]): Shaped {
  const tensors = operands.filter(isTensor);
  const tiers = [
    tensors.filter(({ shape }) => shape.length > 0).map(({ type }) => type),
    tensors.filter(({ shape }) => shape.length === 0).map(({ type }) => type),
    operands.flatMap((operand) => (isTensor(operand) ? [] : DEFAULT_TYPES[operand.kind])),
  ];
  const type = tiers
    .filter((types) => types.length > 0)
    .map((types) => types.reduce(promote))
    .reduceRight((weak, strong) => {
      if (categoryOf(weak) <= categoryOf(strong)) return strong;
      return isFloat({ type: strong }) ? promote(strong, 'complex<f32>') : weak;
    });
  return { type, shape: broadcastShape(tensors.map(({ shape }) => shape)) };
}

/** The result of a true quotient or a transcendental function. */
export function inexact({ type, shape }: Shaped): Shaped {
  return { type: isInexact({ type }) ? type : 'f32', shape };
}

export function realTypeOf({ type }: Shaped): ElementType {
  return type === 'complex<f32>' ? 'f32' : type === 'complex<f64>' ? 'f64' : type;
}

/** A constant other than zero, or a formula in a size of `x`, which is as far from zero. */
export function anyNumber({ random }: Graph, x: Value, kind: NumberKind = random.pick(['int', 'float'])): PythonNumber {
  if (kind === 'bool') return { kind, given: random.chance(0.5) };
  if (x.shape.length > 0 && random.chance(0.15)) {
    const size = formula('int', 'size.int', x, random.between(0, x.shape.length - 1));
    const whole = formula('int', 'add.int', formula('int', 'remainder.int', formula('int', 'neg.int', size), 5), 1);
    return { kind, given: kind === 'int' ? whole : formula('float', 'div.int', whole, 4) };
  }
  if (kind === 'int') return { kind, given: random.pick([1, 2, 2, 3, 7, -2, -3]) };
  return { kind, given: float(random.pick([0.5, 1, 2, -1.5, 0.1, -0.3, 2.5, 1e-3])) };
}

/** A number that the type of `x` holds. */
export function numberFor(graph: Graph, x: Value, type = x.type): Given {
  if (type === 'ui8') return graph.random.between(0, 9);
  return anyNumber(graph, x, type === 'i1' ? 'bool' : isInteger({ type }) ? 'int' : undefined).given;
}
