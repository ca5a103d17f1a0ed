// Compares results with what was expected of them.

import { componentCount, elementCount, elementDecoder, formatTensorType, integerRange } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { formatElement } from './tensor-text.ts';

/** The types that are compared within a tolerance. A complex type takes that of its parts. */
export type FloatType = 'f16' | 'bf16' | 'f32' | 'f64';

/** Floats agree when |actual − expected| ≤ absolute + relative × |expected|. */
export type Tolerance = Readonly<Record<FloatType, { readonly absolute: number; readonly relative: number }>>;

/** The tolerances of `iree-run-module`. */
export const DEFAULT_TOLERANCE: Tolerance = {
  f16: { absolute: 1e-3, relative: 1e-5 },
  bf16: { absolute: 1e-2, relative: 1e-5 },
  f32: { absolute: 1e-4, relative: 1e-5 },
  f64: { absolute: 1e-4, relative: 1e-5 },
};

const FLOAT_TYPES: Partial<Record<ElementType, FloatType>> = {
  f16: 'f16',
  bf16: 'bf16',
  f32: 'f32',
  f64: 'f64',
  'complex<f32>': 'f32',
  'complex<f64>': 'f64',
};

/** One line for each result that differs from its expectation. A result without one is ignored. */
export function compareResults(
  results: readonly Tensor[],
  expectations: readonly (Tensor | undefined)[],
  tolerance: Tolerance = DEFAULT_TOLERANCE,
): string[] {
  return results.flatMap((result, index) => {
    const expected = expectations[index];
    const difference = expected && compareTensors(result, expected, tolerance);
    return difference ? [`result[${index}]: ${difference}`] : [];
  });
}

/**
 * Where two tensors first differ, or undefined if they agree. Integers, and floats of 8 bits or fewer, must be equal.
 * NaN equals NaN.
 */
export function compareTensors(
  actual: Tensor,
  expected: Tensor,
  tolerance: Tolerance = DEFAULT_TOLERANCE,
): string | undefined {
  const [actualType, expectedType] = [actual, expected].map(({ type, shape }) => formatTensorType(type, shape));
  if (actualType !== expectedType) return `expected ${expectedType}, but got ${actualType}`;

  return describeDifferences(actual, expected, elementTest(actual, expected, tolerance));
}

/** Where two tensors of one type first fail a test of their elements, and how often; undefined if they never do. */
export function describeDifferences(
  actual: Tensor,
  expected: Tensor,
  agrees: (index: number) => boolean,
): string | undefined {
  const count = elementCount(expected.shape);
  let first: number | undefined;
  let differences = 0;
  for (let index = 0; index < count; index++) {
    if (agrees(index)) continue;
    first ??= index;
    differences++;
  }
  if (first === undefined) return undefined;

  const show = (digits: number) => [actual, expected].map((tensor) => formatElement(tensor, first, digits));
  const [got, wanted] = new Set(show(6)).size === 2 ? show(6) : show(17);
  const position = expected.shape.length > 1 ? ` [${unravel(first, expected.shape).join(', ')}]` : '';
  return `element at index ${first}${position} is ${got}, but ${wanted} was expected; ${differences} of ${count} differ`;
}

function elementTest(actual: Tensor, expected: Tensor, tolerance: Tolerance): (index: number) => boolean {
  const floatType = FLOAT_TYPES[expected.type];
  if (integerRange(expected.type)) return (index) => actual.data[index] === expected.data[index];
  const { absolute, relative } = floatType ? tolerance[floatType] : { absolute: 0, relative: 0 };
  const decode = elementDecoder(expected.type);
  const parts = componentCount(expected.type);
  return (index) => {
    let error = 0;
    let magnitude = 0;
    for (let at = index * parts; at < (index + 1) * parts; at++) {
      const [got, wanted] = [Number(decode(actual.data[at])), Number(decode(expected.data[at]))];
      if (Number.isFinite(got) && Number.isFinite(wanted)) {
        error = Math.hypot(error, got - wanted);
        magnitude = Math.hypot(magnitude, wanted);
      } else if (!Object.is(got, wanted)) {
        return false;
      }
    }
    return error <= absolute + relative * magnitude;
  };
}

function unravel(index: number, shape: readonly number[]): number[] {
  return shape.map((size, axis) => Math.floor(index / elementCount(shape.slice(axis + 1))) % size);
}
