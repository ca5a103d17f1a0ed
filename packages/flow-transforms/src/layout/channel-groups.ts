// Lets a group norm keep the channels last. It merges a group's channels with the places, and sums over them all. Here the
// two are parted again, and each channel is summed over the places first, which takes vectors along the channels.
import { LoopNest, matchCombiner, type Access } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, f32, scalarAttribute, type Value } from '@weft/ir-core';
import { labelsFor, leavesOf, regroup, type Axis } from '../tensors/axes.ts';
import { NestComposer } from '../tensors/nest-composer.ts';
import { splitNest } from '../tensors/split-nest.ts';
import { buildFill, buildReshape, shapedOf, withShape } from '../views.ts';
import type { Twins } from './twins.ts';

/** Elementwise work takes vectors within a group, since each has its own mean. */
const LEAST_GROUP = 4;

/** Splits a loop of `nest` that runs through channels and places, and says whether it had one. */
export function partChannels(nest: LoopNest, twins: Twins): boolean {
  const { shapes } = twins;
  const [merged] = nest.inputs.flatMap((input) => mergedLoop(input, twins) ?? []);
  if (!merged || !(nest.isParallel || isSum(nest))) return false;
  const isAlike = (input: Access): boolean =>
    !input.map.usedLoops.has(merged.position) || mergedLoop(input, twins)?.position === merged.position;
  if (!nest.inputs.every(isAlike)) return false;

  const builder = Builder.before(nest.op);
  const loops = labelsFor(nest.extents(shapes)).with(merged.position, merged.axes);
  const results = splitNest(builder, shapes, nest, loops, (value, shape) =>
    buildReshape(builder, shapes, value, withShape(value, shape)),
  );
  if (!results) return false;
  nest.op.replaceWith(
    results.map((result, at) => buildReshape(builder, shapes, result, shapedOf(shapes, nest.op.results[at]))),
  );
  return true;
}

/** The loop along the last axis of a reshaped twin, if that holds some of its channels and all its places. */
function mergedLoop({ value, map }: Access, twins: Twins): { position: number; axes: Axis[] } | undefined {
  const source = twins.beforeReshapes(value);
  const channels = source !== value && map.isPermutation ? twins.get(source)?.channels : undefined;
  if (!channels) return undefined;
  const own = labelsFor(twins.shapes.shapeOf(source));
  const axes = leavesOf(regroup(own, twins.shapes.shapeOf(value), () => true)?.at(-1) ?? []);
  const isChannel = (axis: Axis): boolean => leavesOf(own.slice(channels.start, channels.end).flat()).includes(axis);
  const group = dims.product(axes.filter(isChannel).map(({ size }) => size));
  const isGroup = axes.length > 0 && isChannel(axes[0]) && dims.isAtMost(LEAST_GROUP, group);
  return isGroup ? { position: map.positions[map.positions.length - 1], axes } : undefined;
}

/** Makes two sums of one over some channels of a twin and over its places, and says whether `nest` was such a sum. */
export function sumPlacesFirst(nest: LoopNest, twins: Twins): boolean {
  const { op, inputs, outputs, iterators, loopCount } = nest;
  const channels =
    inputs.length === 1 && inputs[0].map.isPermutation ? twins.get(inputs[0].value)?.channels : undefined;
  if (!channels || !isSum(nest)) return false;
  const [{ shapes }, { positions }] = [twins, inputs[0].map];
  const extents = nest.extents(shapes);
  const isSummed = (position: number): boolean => iterators[position] === 'reduction' && extents[position] !== 1;
  const late = positions.slice(channels.start, channels.end).filter(isSummed);
  if (late.length === 0 || !positions.slice(channels.end).some(isSummed)) return false;

  const builder = Builder.before(op);
  const kept = [...outputs[0].map.positions, ...late];
  const first = new NestComposer(
    builder,
    shapes,
    iterators.map((kind, at) => (late.includes(at) ? 'parallel' : kind)),
    extents,
  );
  const zero = arith.constant.build(builder, { value: scalarAttribute(f32, -0) }).result;
  const zeros = buildFill(
    builder,
    zero,
    withShape(
      op.result,
      kept.map((position) => extents[position]),
    ),
  );
  const elements = [first.read(inputs[0]), first.write({ value: zeros, map: AffineMap.select(loopCount, kept) })];
  const { result } = first.finish(first.inline(nest, AffineMap.identity(loopCount), (at) => elements[at]));

  const second = {
    inputs: [{ value: result, map: AffineMap.identity(kept.length) }],
    outputs: [{ value: outputs[0].value, map: AffineMap.identity(kept.length, nest.parallelCount) }],
    iterators: kept.map((position) => iterators[position]),
  };
  const add = (body: Builder, [rhs, lhs]: readonly Value[]) => arith.addf.build(body, { lhs, rhs }).results;
  op.replaceWith(LoopNest.build(builder, second, add).results);
  return true;
}

/** Partial sums are stored, so a narrower float would round them. */
function isSum(nest: LoopNest): boolean {
  const isPlain = nest.outputs.length === 1 && nest.op.result.tensorType.element === f32;
  return isPlain && !nest.isParallel && nest.inputs.length === 1 && matchCombiner(nest, 0)?.definition === arith.addf;
}
