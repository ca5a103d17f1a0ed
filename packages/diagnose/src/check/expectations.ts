// What each check op asks of the values that it is given.
import { check } from '@weft/dialect-standard';
import { attr, elementOf, InvalidInputError, isScalar, UnsupportedError } from '@weft/ir-core';
import type { DenseElements, Location, Operation, ScalarType } from '@weft/ir-core';

export type Criterion =
  /** |actual − expected| ≤ absolute + relative × |expected|, for each part of a complex number. NaN equals NaN. */
  | { readonly kind: 'distance'; readonly absolute: number; readonly relative: number }
  | { readonly kind: 'ulps'; readonly least: number; readonly most: number }
  | { readonly kind: 'truth'; readonly holds: boolean };

export interface Expectation {
  readonly name: string;
  readonly location: Location;
  readonly criterion: Criterion;
  /** The element type that the source gives the values. They reach the host signless, and complex ones as pairs. */
  readonly elementType: string;
  /** Without one, the op's second operand is what it expects. */
  readonly constant?: DenseElements;
}

const within = (absolute: number, relative = 0): Criterion => ({ kind: 'distance', absolute, relative });

const DEFAULT_TOLERANCE = 1e-4;

/** StableHLO's test data checks by custom calls, which have no attributes to bound them. */
const CUSTOM_CALLS: Readonly<Record<string, Criterion>> = {
  'check.expect_eq': within(0),
  'check.expect_close': { kind: 'ulps', least: 0, most: 3 },
  'check.expect_almost_eq': within(1e-3),
  'check.eq': within(DEFAULT_TOLERANCE),
};

/** Undefined if `op` is no check. */
export function expectationOf(op: Operation): Expectation | undefined {
  const target = op.attributes.call_target_name && attr.string.decode(op.attributes.call_target_name);
  const name = target ?? op.name;
  if (!name.startsWith('check.')) return undefined;
  const criterion = target === undefined ? criterionOf(op) : CUSTOM_CALLS[target];
  if (!criterion) throw new UnsupportedError(`${name} is not a check that Weft knows`, op.location);
  if (target !== undefined && op.operands.length !== 2) {
    throw new InvalidInputError(`@${target} takes two operands, but has ${op.operands.length}`, op.location);
  }
  const aggregate = op.operands.find(({ type }) => type.kind === 'tuple' || type.text.startsWith('!'));
  if (aggregate)
    throw new InvalidInputError(`${name} takes tensors or scalars, not ${aggregate.type.text}`, op.location);
  const constant = (check.expectEqConst.match(op) ?? check.expectAlmostEqConst.match(op))?.value;
  const given = elementOf(op.operands[0].type);
  const wanted = constant?.type.element ?? given;
  // Otherwise the constant would be rounded to the value's type, as it is when a flag has changed that.
  if (isScalar(given) && isScalar(wanted) && signless(given) !== signless(wanted)) {
    throw new InvalidInputError(`${name} compares ${given.text} with a constant of ${wanted.text}`, op.location);
  }
  const elementType = wanted.text;
  return { name, location: op.location, criterion, elementType, constant };
}

function signless(type: ScalarType): string {
  return type.kind === 'float' ? type.text : `i${type.width}`;
}

function criterionOf(op: Operation): Criterion | undefined {
  const almost = check.expectAlmostEq.match(op) ?? check.expectAlmostEqConst.match(op);
  if (almost) return within(almost.tolerance ?? almost.atol ?? DEFAULT_TOLERANCE, almost.rtol);
  const close = check.expectClose.match(op);
  if (close) return { kind: 'ulps', least: close.min_ulp_difference, most: close.max_ulp_difference };
  if (check.expectEq.is(op) || check.expectEqConst.is(op)) return within(0);
  if (check.expectTrue.is(op) || check.expectAllTrue.is(op)) return { kind: 'truth', holds: true };
  return check.expectFalse.is(op) ? { kind: 'truth', holds: false } : undefined;
}
