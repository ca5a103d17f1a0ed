// Einstein summation, as a series of contractions of two operands each.
import { plural, type Dim } from '@weft/ir-core';
import { commonShape } from '../ops/broadcasting.ts';
import { generate } from '../ops/elementwise.ts';
import { otherAxes, range } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { contractLabels, fitted, type Labelled } from './products.ts';
import { reduceSum } from './reductions.ts';

/** What a dynamic size counts as, in choosing the order of the contractions. */
const TYPICAL_SIZE = 128;

/** The operands have one element type. Sizes of 1 broadcast, under a letter as under an ellipsis. */
export function einsum(builder: TensorBuilder, equation: string, operands: readonly Tensor[]): Tensor {
  const { terms, output } = parse(builder, equation, operands);
  const { type } = operands[0];
  if (operands.some((each) => each.type !== type))
    builder.invalid(`the operands ${operands.join(', ')} differ in type`);
  const distinct = terms.map(diagonalOf);
  const sizes = new Map<number, Dim>();
  for (const { tensor, labels } of distinct)
    labels.forEach((label, axis) =>
      sizes.set(label, commonShape(builder, [[sizes.get(label) ?? 1], [tensor.shape[axis]]])[0]),
    );
  const sizeOf = (label: number): Dim => sizes.get(label) ?? 1;
  const volume = (labels: readonly number[]): number =>
    labels.map(sizeOf).reduce<number>((count, size) => count * (typeof size === 'number' ? size : TYPICAL_SIZE), 1);

  let pending = distinct.map((term) => fitted(term, sizeOf));
  /** The labels of some terms that the output or another term still needs. */
  const survivors = (...chosen: Labelled[]): number[] => {
    const needed = [...output, ...pending.flatMap((term) => (chosen.includes(term) ? [] : term.labels))];
    return [...new Set(chosen.flatMap(({ labels }) => labels))].filter((label) => needed.includes(label));
  };
  pending = pending.map((term) => summedTo(term, survivors(term)));
  while (pending.length > 1) {
    // Greedily, the pair whose product takes the fewest multiplications.
    const pairs = pending.flatMap((left, at) => pending.slice(at + 1).map((right) => [left, right]));
    const cost = ([left, right]: Labelled[]): number => volume([...new Set([...left.labels, ...right.labels])]);
    const [a, b] = pairs.reduce((best, pair) => (cost(pair) < cost(best) ? pair : best));
    const labels = pending.length === 2 ? output : survivors(a, b);
    const product = { tensor: contractLabels(a, b, labels, type), labels };
    pending = pending.flatMap((term) => (term === a ? product : term === b ? [] : term));
  }
  const [{ tensor, labels }] = pending;
  return tensor.transpose(output.map((label) => labels.indexOf(label)));
}

/** A letter's label is its code. The axes under an ellipsis count from -1 at the last, so that they align there. */
function parse(
  builder: TensorBuilder,
  equation: string,
  operands: readonly Tensor[],
): { terms: Labelled[]; output: number[] } {
  const refuse = (fault: string): never => builder.invalid(`the equation '${equation}' ${fault}`);
  const [left, ...right] = equation.replace(/\s/g, '').split('->');
  const written = left.split(',');
  if (right.length > 1 || ![...written, ...right].every((term) => /^[a-z]*(\.\.\.)?[a-z]*$/i.test(term)))
    refuse('is malformed');
  if (written.length !== operands.length)
    refuse(`has ${plural(written.length, 'term')} for ${plural(operands.length, 'operand')}`);
  const labelsOf = (term: string, elided: number): number[] =>
    term
      .replace('...', '.')
      .split('')
      .flatMap((letter) => (letter === '.' ? range(elided).map((at) => at - elided) : letter.charCodeAt(0)));
  const terms = operands.map((tensor, at) => {
    const labels = labelsOf(written[at], tensor.rank - written[at].replace('...', '').length);
    return labels.length === tensor.rank ? { tensor, labels } : refuse(`has the term '${written[at]}' for ${tensor}`);
  });
  const all = terms.flatMap(({ labels }) => labels);
  const isOnce = (label: number, labels: number[]): boolean => labels.indexOf(label) === labels.lastIndexOf(label);
  const implicit = [...new Set(all)].filter((label) => label < 0 || isOnce(label, all)).sort((a, b) => a - b);
  const output = right.length > 0 ? labelsOf(right[0], -Math.min(0, ...all)) : implicit;
  if (!output.every((label) => all.includes(label) && isOnce(label, output)))
    refuse('has an output letter that is repeated, or that no operand has');
  return { terms, output };
}

/** Takes the diagonal of the axes that share a label. */
function diagonalOf(term: Labelled): Labelled {
  const { tensor, labels: all } = term;
  const { builder, shape } = tensor;
  const labels = [...new Set(all)];
  if (labels.length === all.length) return term;
  const sizes = labels.map((label) =>
    shape
      .filter((_, axis) => all[axis] === label)
      .reduce((a, b) =>
        builder.requireEqual(a, b, (show) => `axes of ${show(shape)} that share a letter differ in size`),
      ),
  );
  return { tensor: generate(builder, sizes, (at) => tensor.at(all.map((label) => at[labels.indexOf(label)]))), labels };
}

/** `kept` is in the order of the term's own labels. */
function summedTo({ tensor, labels }: Labelled, kept: readonly number[]): Labelled {
  const axes = otherAxes(
    tensor.rank,
    kept.map((label) => labels.indexOf(label)),
  );
  return { tensor: axes.length > 0 ? reduceSum(tensor, axes) : tensor, labels: kept };
}
