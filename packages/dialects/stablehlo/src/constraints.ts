// The vocabulary of the verifiers. Each call states one constraint of the StableHLO specification, in its names.
import {
  areCompatibleShapes,
  DYNAMIC,
  InvalidInputError,
  plural,
  tensorType,
  typeListText,
  UNKNOWN_TYPE,
  type Operation,
  type Region,
  type Type,
  type Value,
} from '@weft/ir-core';
import { quantisationOf, type Quantisation } from './quantised-type.ts';

/** The specification's classes of element type. */
export type ElementClass = 'boolean' | 'signed integer' | 'unsigned integer' | 'floating-point' | 'complex';

export const INTEGER: readonly ElementClass[] = ['signed integer', 'unsigned integer'];
export const INEXACT: readonly ElementClass[] = ['floating-point', 'complex'];

/** Undefined for a quantised type, and for one that only another dialect understands. */
export function classOf(element: Type): ElementClass | undefined {
  if (element.kind === 'float') return 'floating-point';
  if (element.kind === 'complex') return 'complex';
  if (element.kind === 'index') return 'signed integer';
  if (element.kind !== 'integer') return undefined;
  if (element.width === 1) return 'boolean';
  return element.signedness === 'unsigned' ? 'unsigned integer' : 'signed integer';
}

export const shapeOf = (value: Value): readonly number[] => value.tensorType.shape;
export const rankOf = (value: Value): number => shapeOf(value).length;
export const elementTypeOf = (value: Value): Type => value.tensorType.element;
export const unknownShape = (rank: number): number[] => new Array<number>(rank).fill(DYNAMIC);

/** The rank-0 tensor type in which regions take an element of `value`. */
export const scalarTypeOf = (value: Value): Type => tensorType([], elementTypeOf(value));

/** `formula` of `sizes`, unless one of them is dynamic. */
export function ifStatic(sizes: readonly number[], formula: (...sizes: number[]) => number): number {
  return sizes.includes(DYNAMIC) ? DYNAMIC : formula(...sizes);
}

export function withoutAxes<T>(items: readonly T[], axes: readonly number[]): T[] {
  return items.filter((_, axis) => !axes.includes(axis));
}

export function listText(values: readonly number[]): string {
  return `[${values.join(', ')}]`;
}

function shapeText(shape: readonly number[]): string {
  return `[${shape.map((size) => (size === DYNAMIC ? '?' : size)).join(', ')}]`;
}

/** An op's operands and results may be quantised with different parameters. */
function areAlike(a: Type, b: Type): boolean {
  return a === b || (quantisationOf(a) !== undefined && quantisationOf(b) !== undefined);
}

/** Whether two types differ at most in which sizes they state, and as `elementsAgree` allows. */
function agree(a: Type, b: Type, elementsAgree = (x: Type, y: Type) => x === y): boolean {
  if (a.kind === 'tensor' && b.kind === 'tensor')
    return areCompatibleShapes(a.shape, b.shape) && elementsAgree(a.element, b.element);
  if (a.kind === 'tuple' && b.kind === 'tuple')
    return a.elements.length === b.elements.length && a.elements.every((each, at) => agree(each, b.elements[at]));
  // A tensor of unknown rank is opaque, and is left for conversion to refuse.
  return a === b || [a, b].some((type) => type === UNKNOWN_TYPE || type.text.startsWith('tensor<*'));
}

/** Checks on one operation. The first that fails throws. */
export class Constraints {
  /** Whatever the op, a quantised tensor must have a scale for each slice along its axis. */
  constructor(private readonly op: Operation) {
    for (const { value } of op.uses) this.hasItsScales(value);
    for (const result of op.results) this.hasItsScales(result);
  }

  /** `fault` follows the op's name. */
  fail(fault: string): never {
    throw new InvalidInputError(`'${this.op.name}' ${fault}`, this.op.location);
  }

  that(holds: boolean, requirement: string): void {
    if (!holds) this.fail(`needs ${requirement}`);
  }

  elementIn(name: string, value: Value, classes: readonly ElementClass[]): void {
    const actual = classOf(quantisationOf(value.type)?.expressed ?? elementTypeOf(value));
    if (actual && !classes.includes(actual))
      this.fail(`needs ${name} of ${classes.join(' or ')} type, but has ${value.type.text}`);
  }

  /** Gives the parameters. */
  quantised(name: string, value: Value): Quantisation {
    return quantisationOf(value.type) ?? this.fail(`needs ${name} of quantised type, but has ${value.type.text}`);
  }

  private hasItsScales(value: Value): void {
    const quantisation = quantisationOf(value.type);
    if (quantisation?.axis === undefined) return;
    const { axis, scales } = quantisation;
    this.axis('the quantisation dimension', axis, rankOf(value));
    this.sameSize('the quantisation dimension and its list of scales', shapeOf(value)[axis], scales.length);
  }

  sameElements(names: string, values: readonly Value[]): void {
    const other = values.find((value) => !areAlike(elementTypeOf(value), elementTypeOf(values[0])));
    if (other) this.fail(`needs ${names} of one element type, but has ${values[0].type.text} and ${other.type.text}`);
  }

  sameShapes(names: string, values: readonly Value[]): void {
    const other = values.find((value) => !areCompatibleShapes(shapeOf(value), shapeOf(values[0])));
    if (other) this.fail(`needs ${names} of one shape, but has ${values[0].type.text} and ${other.type.text}`);
  }

  sameTypes(names: string, values: readonly Value[]): void {
    this.sameElements(names, values);
    this.sameShapes(names, values);
  }

  shape(name: string, value: Value, expected: readonly number[]): void {
    if (!areCompatibleShapes(shapeOf(value), expected))
      this.fail(`needs ${name} of shape ${shapeText(expected)}, but has ${value.type.text}`);
  }

  /** An operand that holds sizes or indices. */
  integerTensor(name: string, value: Value, shape: readonly number[]): void {
    this.elementIn(name, value, INTEGER);
    this.shape(name, value, shape);
    this.that(value.tensorType.isStatic, `${name} of static shape, but has ${value.type.text}`);
  }

  types(name: string, values: readonly Value[], expected: readonly Type[]): void {
    if (values.length === expected.length && values.every((value, at) => agree(value.type, expected[at]))) return;
    const actual = typeListText(values.map((value) => value.type));
    this.fail(`needs ${name} of types (${typeListText(expected)}), but has (${actual})`);
  }

  result(shape: readonly number[], element: Type, position = 0): void {
    const [actual, expected] = [this.op.results[position].type, tensorType(shape, element)];
    if (!agree(actual, expected, areAlike)) this.fail(`gives ${expected.text}, but is declared to give ${actual.text}`);
  }

  count(name: string, items: readonly unknown[] | undefined, expected: number): void {
    if (items && items.length !== expected)
      this.fail(`needs ${plural(expected, 'item')} in ${name}, but has ${items.length}`);
  }

  /** One positive number for each of `count` axes, if the attribute is given. */
  positive(name: string, values: readonly number[] | undefined, count: number): void {
    this.count(name, values, count);
    if (values?.some((value) => value <= 0)) this.fail(`needs positive ${name}, but has ${listText(values)}`);
  }

  axis(name: string, axis: number, rank: number): void {
    if (axis < 0 || axis >= rank) this.fail(`has ${name} ${axis}, which is out of range for rank ${rank}`);
  }

  /** Distinct axes of a tensor of rank `rank`. */
  axes(name: string, axes: readonly number[], rank: number): void {
    if (axes.some((axis) => axis < 0 || axis >= rank))
      this.fail(`has ${name} ${listText(axes)}, which are out of range for rank ${rank}`);
    if (new Set(axes).size !== axes.length) this.fail(`repeats a dimension in ${name} ${listText(axes)}`);
  }

  ascending(name: string, axes: readonly number[]): void {
    if (axes.some((axis, at) => at > 0 && axis < axes[at - 1]))
      this.fail(`needs ${name} in ascending order, but has ${listText(axes)}`);
  }

  sameSize(names: string, a: number, b: number): void {
    if (!areCompatibleShapes([a], [b])) this.fail(`needs ${names} of equal size, but has ${a} and ${b}`);
  }

  fitsIn(name: string, inner: readonly number[], outer: readonly number[]): void {
    const fits = (size: number, axis: number): boolean => outer[axis] === DYNAMIC || size <= outer[axis];
    if (inner.length !== outer.length || !inner.every(fits))
      this.fail(`needs ${name} within the shape ${shapeText(outer)}, but has ${shapeText(inner)}`);
  }

  sliceSizes(sizes: readonly number[], operand: Value): void {
    this.that(
      sizes.every((size) => size >= 0),
      `slice_sizes that are not negative, but has ${listText(sizes)}`,
    );
    this.fitsIn('slice_sizes', sizes, shapeOf(operand));
  }

  region(name: string, region: Region, inputs: readonly Type[], outputs: readonly Type[]): void {
    this.that(region.blocks.length === 1, `${name} of one block`);
    this.types(`${name} with arguments`, region.entry.arguments, inputs);
    this.types(`${name} with results`, region.entry.terminator.operands, outputs);
  }

  /** A region that combines two elements of each of `inputs`, perhaps in a wider type. Gives its element types. */
  combiner(name: string, region: Region, inputs: readonly Value[]): Type[] {
    const types = inputs.map((input, at) => {
      const argument = region.blocks.at(0)?.arguments.at(at);
      return scalarTypeOf(argument && isPromotable(elementTypeOf(input), elementTypeOf(argument)) ? argument : input);
    });
    this.region(name, region, [...types, ...types], types);
    return region.entry.terminator.operands.map(elementTypeOf);
  }
}

export function bitWidth(element: Type): number {
  if (element.kind === 'complex') return 2 * bitWidth(element.element);
  return 'width' in element ? element.width : (quantisationOf(element)?.storage.width ?? NaN);
}

function isPromotable(from: Type, to: Type): boolean {
  return from.kind === to.kind && bitWidth(from) <= bitWidth(to);
}
