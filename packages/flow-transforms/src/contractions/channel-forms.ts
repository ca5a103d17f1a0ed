// Reads elementwise arithmetic on a contraction's result as `scale * x + shift`, with constants for each channel.
import type { Access, LoopNest } from '@weft/dialect-linalg';
import { arith, denseValueOf, scalarValueOf } from '@weft/dialect-standard';
import { dims, type Dim, type OpDefinition, type Value } from '@weft/ir-core';
import { splatOf } from '../views.ts';

/** In row-major order, the channel steps on after every `inner` elements, and wraps at `count`. Reshapes keep that. */
export interface Channels {
  readonly count: number;
  readonly inner: Dim;
}

/** The axis of `shape` that counts the channels, if one does. */
export function channelAxis(shape: readonly Dim[], { count, inner }: Channels): number | undefined {
  const axis = shape.findIndex((size, at) => size === count && dims.product(shape.slice(at + 1)) === inner);
  return axis < 0 ? undefined : axis;
}

/** A form without a `scale` is a constant. Doubles keep the folding's own rounding out of the result. */
export interface Form {
  readonly scale?: Float64Array;
  readonly shift: Float64Array;
}

/**
 * Sums grow by the scale before they cancel, and batch norm's is at most 1 / sqrt(epsilon) times its gain: a few hundred.
 * A large shift rounds what it is added to, which is how some programs round: `x + 2^23 - 2^23`.
 */
const MAX_MAGNITUDE = 2 ** 12;

function isModerate({ scale, shift }: Form): boolean {
  return !scale || [scale, shift].every((values) => values.every((value) => Math.abs(value) <= MAX_MAGNITUDE));
}

type Rule = (a: Form, b: Form) => Form | undefined;

function each({ scale, shift }: Form, compute: (value: number, channel: number) => number): Form {
  return { scale: scale?.map(compute), shift: shift.map(compute) };
}

const negate = (a: Form): Form => each(a, (value) => -value);
const add: Rule = (a, b) =>
  a.scale && b.scale
    ? undefined
    : { scale: a.scale ?? b.scale, shift: a.shift.map((value, at) => value + b.shift[at]) };
const times: Rule = (a, b) => (b.scale ? undefined : each(a, (value, at) => value * b.shift[at]));

const RULES = new Map<OpDefinition, Rule>([
  [arith.negf, negate],
  [arith.addf, add],
  [arith.subf, (a, b) => add(a, negate(b))],
  [arith.mulf, (a, b) => times(a, b) ?? times(b, a)],
  [arith.divf, (a, b) => (b.scale ? undefined : each(a, (value, at) => value / b.shift[at]))],
]);

/** The form of what `nest` yields, given that of its input `x`, whose channels lie along `axis`. */
export function formAfter(nest: LoopNest, x: Value, form: Form, axis: number | undefined): Form | undefined {
  const { body } = nest.op;
  const constant = (at: (channel: number) => unknown): Form => ({
    shift: form.shift.map((_, channel) => Number(at(channel))),
  });
  const formOfInput = ({ value, map }: Access): Form | undefined => {
    if (value === x) return map.isIdentity ? form : undefined;
    const [splat, elements] = [splatOf(value), denseValueOf(value)];
    if (splat) return constant(() => splat.value);
    const varying = map.positions.filter((_, at) => value.tensorType.shape[at] !== 1);
    return elements && varying.length === 1 && varying[0] === axis ? constant((at) => elements.at(at)) : undefined;
  };
  const forms = new Map<Value, Form>();
  const formOf = (value: Value): Form | undefined => {
    const number = scalarValueOf(value);
    if (number !== undefined) return constant(() => number);
    return value.owner === body && value.index < nest.inputs.length
      ? formOfInput(nest.inputs[value.index])
      : forms.get(value);
  };
  const steps = body.operations.filter((op) => op !== body.last && !op.has('constant'));
  if (!steps.every(({ definition }) => RULES.has(definition))) return undefined;
  for (const op of steps) {
    const operands = op.operands.map(formOf);
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    const next = RULES.get(op.definition)?.(operands[0], operands[1]);
    if (!next || !isModerate(next)) return undefined;
    forms.set(op.result, next);
  }
  return formOf(body.terminator.operands[0]);
}
