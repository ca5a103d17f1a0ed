// Tensors defined one element at a time: from the elements of others, or from the position.
import { index, loop, type Dim } from '@weft/ir-core';
import type { ElementType } from '../element-types.ts';
import { ParallelNest } from '../parallel-nest.ts';
import { joinParts, splitParts, typesOf } from '../parts.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { checkAxes, isSmall, positionsOf, range, type Shape } from '../shapes.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import { Tensor } from '../tensor.ts';
import { aligning, commonShape, shapesOf } from './broadcasting.ts';

// A callback may be called several times, as elements are folded. It must have no effect but to build its results.

/** Applies `compute` to corresponding elements. Shapes broadcast as in NumPy, under the builder's `broadcasting` rule. */
export function map(operands: readonly Tensor[], compute: (...elements: Scalar[]) => Scalar): Tensor {
  return mapMany(operands, (...elements) => [compute(...elements)])[0];
}

/** `map`, with several results. */
export function mapMany(operands: readonly Tensor[], compute: (...elements: Scalar[]) => readonly Scalar[]): Tensor[] {
  const [{ builder }] = operands;
  const shape = commonShape(builder, shapesOf(operands));
  const aligned = operands.map((operand) => aligning(operand, shape));
  // Along an axis that every operand is broadcast along, the results are too.
  const varying = range(shape.length).filter((axis) => aligned.some((operand) => variesAlong(operand, axis)));
  const inner = varying.map((axis) => shape[axis]);
  const place = (position: Shape): Dim[] => shape.map((_, axis) => position[varying.indexOf(axis)] ?? 0);

  const isFoldable = builder.isInKernel || aligned.every((operand) => operand.isKnown);
  const listed =
    isFoldable && list(builder, inner, (at) => compute(...aligned.map((operand) => operand.at(place(at)))));
  const loops = place(inner.map((_, axis) => loop(axis)));
  const results =
    listed || inParallel(builder, inner, (nest) => compute(...aligned.map((operand) => nest.read(operand, loops))));
  return inner.length === shape.length ? results : results.map((result) => result.expanded(shape, varying));
}

/** The tensor whose element at each position is `compute(position)`. The position's type is `index`. */
export function generate(builder: TensorBuilder, shape: Shape, compute: (position: Scalar[]) => Scalar): Tensor {
  builder.requireSizes(shape);
  const listed = list(builder, shape, (position) => [compute(position.map((at) => builder.scalar(at, index)))]);
  return (listed ?? inParallel(builder, shape, (nest) => [compute(nest.position())]))[0];
}

/** Each element is its own position along `axis`. */
export function iota(builder: TensorBuilder, shape: Shape, axis: number, type: ElementType): Tensor {
  checkAxes(builder, [axis], shape);
  return generate(builder, shape, (position) => position[axis].convert(type));
}

function variesAlong({ contents, shape }: Tensor, axis: number): boolean {
  if (contents.kind === 'complex') return variesAlong(contents.real, axis) || variesAlong(contents.imag, axis);
  return contents.kind !== 'broadcast' || shape[axis] === 1 || contents.axes.includes(axis);
}

/** Computes small tensors one element after another. In a kernel that always works; elsewhere, only if all of it folds. */
function list(
  builder: TensorBuilder,
  shape: Shape,
  compute: (position: readonly number[]) => readonly Scalar[],
): Tensor[] | undefined {
  if (!isSmall(shape) || shape.includes(0)) return undefined;
  const trial = builder.isInKernel ? undefined : builder.nested('kernel');
  const rows: (readonly Scalar[])[] = [];
  for (const position of positionsOf(shape)) {
    const row = trial ? builder.within(trial, () => compute(position)) : compute(position);
    trial?.discard();
    if (trial && !row.every(({ isKnown }) => isKnown)) return undefined;
    rows.push(row);
  }
  const column = (result: number): Scalar[] => rows.map((row) => row[result]);
  return rows[0].map((_, result) => Tensor.listed(shape, column(result)));
}

function inParallel(builder: TensorBuilder, shape: Shape, body: (nest: ParallelNest) => readonly Scalar[]): Tensor[] {
  const nest = new ParallelNest(builder, shape);
  const results = builder.within(nest.scope, () => body(nest));
  const parts = splitParts(results);
  const shortcuts = parts.map((part) => nest.shortcut(part));
  const computed = parts.filter((_, at) => !shortcuts[at]);
  if (computed.length === 0) nest.scope.discard();
  const values = computed.length > 0 ? [...nest.finish(computed).results] : [];
  return joinParts<Tensor>(Tensor, typesOf(results), (at, type) => {
    return shortcuts[at] ?? Tensor.stored(builder, values.splice(0, 1)[0], type, shape);
  });
}
