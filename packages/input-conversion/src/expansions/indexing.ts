// Expands the ops of iree_linalg_ext that move elements to or from computed positions.
import { highLevelOps } from '@weft/dialect-linalg';
import { i1 } from '@weft/ir-core';
import { applyRegion, conform, generate, range, scatter, type Scalar, type Tensor } from '@weft/tensor-builder';
import { expand, type Context, type Expansion } from './expansion.ts';

/**
 * The slices of `whole` that `indices` choose along its first axes. `part` holds them: it has the indices' batch axes,
 * then the axes of `whole` that are not indexed.
 */
class Slices {
  readonly batchRank: number;
  private readonly isVector: boolean;
  private readonly masks: readonly Tensor[];

  constructor(
    whole: Tensor,
    part: Tensor,
    private readonly indices: Tensor,
    masks: readonly Tensor[],
    private readonly indexed: readonly number[],
  ) {
    const { builder } = whole;
    const batchRank = (this.batchRank = part.rank - (whole.rank - indexed.length));
    this.isVector = indices.rank === batchRank + 1;
    const isPermutation = range(indexed.length).every((axis) => indexed.includes(axis));
    const hasRank = this.isVector || (indices.rank === batchRank && indexed.length === 1);
    if (!isPermutation || indexed.length > whole.rank || batchRank < 0 || !hasRank)
      builder.invalid(`${part} does not hold the slices of ${whole} at ${indices}, along [${indexed.join(', ')}]`);
    const batch = part.shape.slice(0, batchRank);
    const expected = this.isVector ? [...batch, indexed.length] : batch;
    builder.requireEqualShapes(indices.shape, expected, (show) => {
      return `the indices are ${show(indices.shape)}, not ${show(expected)}`;
    });
    part.shape.slice(batchRank).forEach((size, axis) => {
      builder.requireAtMost(size, whole.shape[indexed.length + axis], (show) => {
        return `the slices in ${show(part.shape)} don't fit in the shape ${show(whole.shape)}`;
      });
    });
    this.masks = masks.map((mask) => conform(mask, batch));
  }

  /** From a position in the part to one in the whole. */
  locate(position: Scalar[]): Scalar[] {
    const { batchRank, indexed, indices, isVector } = this;
    const batch = position.slice(0, batchRank);
    const starts = indexed.map((_, axis) => indices.at(isVector ? [...batch, indexed.indexOf(axis)] : batch));
    return [...starts, ...position.slice(batchRank)];
  }

  /** `value`, or `otherwise` where the slice at this position in the part is masked out. */
  unlessMasked(position: Scalar[], value: Scalar, otherwise: () => Scalar | number): Scalar {
    const batch = position.slice(0, this.batchRank);
    return this.masks.reduce((kept, mask) => mask.at(batch).convert(i1).select(kept, otherwise()), value);
  }
}

/** An update that goes here is dropped. */
const OUTSIDE = -1;

const scatterSlices = expand(highLevelOps.scatter, (fields, { op, tensorOf }) => {
  const [original, updates, indices, ...masks] = [...fields.outputs, ...fields.inputs].map(tensorOf);
  const slices = new Slices(original, updates, indices, masks, fields.dimension_map);
  const locate = (position: Scalar[]): Scalar[] =>
    slices.locate(position).map((at, axis) => (axis > 0 ? at : slices.unlessMasked(position, at, () => OUTSIDE)));
  const parallelAxes = range(updates.rank).slice(fields.unique_indices ? 0 : slices.batchRank);
  return scatter(
    [original],
    [updates],
    locate,
    ([old], [given]) => applyRegion(op.regions[0], [given, old]),
    parallelAxes,
  );
});

const gatherSlices = expand(highLevelOps.gather, (fields, { builder, tensorOf }) => {
  const [output, source, indices, ...masks] = [...fields.outputs, ...fields.inputs].map(tensorOf);
  const slices = new Slices(source, output, indices, masks, fields.dimension_map);
  return generate(builder, output.shape, (position) =>
    slices.unlessMasked(position, source.at(slices.locate(position)), () => output.at(position)),
  );
});

/** What the op's body yields for `position`: a position in `other`, and one more value. */
function mapped({ op, builder }: Context, position: Scalar[], other: Tensor): [position: Scalar[], last: Scalar] {
  if (position.length === 0 || op.body.terminator.operands.length !== other.rank + 1)
    builder.invalid(`'${op.name}' needs a body that takes a position, and yields one in ${other} and a value`);
  const yielded = applyRegion(op.regions[0], position);
  return [yielded.slice(0, -1), yielded[other.rank]];
}

const mapLoad = expand(highLevelOps.mapLoad, (fields, context) => {
  const source = context.tensorOf(fields.source);
  return generate(context.builder, context.shapes.shapeOf(fields.output), (position) => {
    const [from, padding] = mapped(context, position, source);
    return from.reduce(
      (value, at, axis) => at.ge(0).and(at.lt(source.shape[axis])).select(value, padding),
      source.at(from),
    );
  });
});

const mapStore = expand(highLevelOps.mapStore, (fields, context) => {
  const [source, output] = [fields.source, fields.output].map(context.tensorOf);
  const locate = (position: Scalar[]): Scalar[] => {
    const [to, isKept] = mapped(context, position, output);
    return to.map((at) => isKept.select(at, OUTSIDE));
  };
  return scatter([output], [source], locate, (_, given) => given);
});

export const indexingExpansions: readonly Expansion[] = [scatterSlices, gatherSlices, mapLoad, mapStore];
