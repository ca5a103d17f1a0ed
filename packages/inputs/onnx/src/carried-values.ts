// The values that a loop carries, as the tensors that its turns pass on.
import type { Dim } from '@weft/ir-core';
import { previewLoop, Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { DynamicSequence } from './dynamic-sequence.ts';
import { Sequence, type OnnxValue } from './lowering.ts';

type Body = (counter: Dim, carried: OnnxValue[]) => readonly OnnxValue[];

export function asTensors(builder: TensorBuilder, values: readonly OnnxValue[]): Tensor[] {
  const refuse = (): never =>
    builder.unsupported('a sequence or an optional whose form is known only at run time is not supported');
  return values.map((value) => (value instanceof Tensor ? value : refuse()));
}

function isSequence(value: OnnxValue): value is Sequence | DynamicSequence {
  return value instanceof Sequence || value instanceof DynamicSequence;
}

/** For each of `initial` that is a sequence, an empty one that suits its items and those that a turn leaves in it. */
function formsOf(builder: TensorBuilder, initial: readonly OnnxValue[], body: Body): (DynamicSequence | undefined)[] {
  if (!initial.some(isSequence)) return initial.map(() => undefined);
  const plain = (values: readonly OnnxValue[]): Tensor[] =>
    asTensors(
      builder,
      values.filter((_, at) => !isSequence(initial[at])),
    );
  let counts: number[] = [];
  const items = previewLoop(builder, plain(initial), (counter, carried) => {
    const next = body(
      counter,
      initial.map((value) => (isSequence(value) ? value : carried.shift())),
    );
    const samples = initial.map((value, at) =>
      [value, next[at]]
        .filter(isSequence)
        .flatMap((each) => (each instanceof Sequence ? each.items : each.at(counter))),
    );
    counts = samples.map(({ length }) => length);
    return { next: plain(next), others: samples.flat() };
  });
  return initial.map((value, at) => {
    const own = items.splice(0, counts[at]);
    return isSequence(value) ? DynamicSequence.emptyFor(builder, own) : undefined;
  });
}

export class CarriedValues {
  private readonly forms: readonly (DynamicSequence | undefined)[];

  constructor(
    private readonly builder: TensorBuilder,
    initial: readonly OnnxValue[],
    body: Body,
  ) {
    this.forms = formsOf(builder, initial, body);
  }

  pack(values: readonly OnnxValue[]): Tensor[] {
    return values.flatMap((value, at) => {
      const form = this.forms[at];
      if (!form) return asTensors(this.builder, [value]);
      if (!isSequence(value)) return this.builder.invalid(`a loop's carried value ${at} must stay a sequence`);
      return (value instanceof Sequence ? form.appended(value.items) : form.holding(value)).tensors;
    });
  }

  /** The inverse of `pack`. Any tensors after those are kept as they are. */
  unpack(tensors: readonly Tensor[]): OnnxValue[] {
    const rest = [...tensors];
    const values = this.forms.map((form) => (form ? form.rebuilt(rest.splice(0, form.tensors.length)) : rest.shift()));
    return [...values, ...rest];
  }
}
