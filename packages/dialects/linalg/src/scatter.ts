// `weft.scatter`: writes at computed positions. One op covers every frontend's scatter, and updates at data-dependent offsets.
import { areCompatibleShapes, attr, defineOp } from '@weft/ir-core';
import { typesOf, verifyIndices, verifyTypes } from '@weft/dialect-standard';
import { elementTypesOf } from './destination-style.ts';

/** Ends the body of a `weft.scatter`. */
export const weftYield = defineOp({
  name: 'weft.yield',
  operands: { operands: 'many' },
  results: 0,
  traits: ['terminator'],
});

/**
 * Visits the positions of `updates`, which have one shape, in row-major order. The first region takes the position and
 * yields one in `outputs`, which also have one shape; it may read tensors with `tensor.extract`. If that position is out
 * of bounds the update is dropped. Otherwise the second region takes the old elements, then the updates, and yields the new.
 *
 * `parallel_axes` are axes of `updates` such that two updates that differ along any of them never land on one element.
 */
export const scatter = defineOp({
  name: 'weft.scatter',
  operands: { updates: 'many', outputs: 'many' },
  equalGroups: true,
  attributes: { parallel_axes: attr.withDefault(attr.integers, []) },
  results: 'many',
  regions: 2,
  traits: ['pure-if-body-is'],
  infer: ({ outputs }) => typesOf(outputs),
  verify({ updates, outputs, parallel_axes }, op) {
    if (outputs.length === 0) return 'needs an output';
    const [from, to] = [updates[0], outputs[0]].map((value) => value.tensorType.shape);
    if (!updates.every((value) => areCompatibleShapes(value.tensorType.shape, from)))
      return 'needs updates of one shape';
    if (!outputs.every((value) => areCompatibleShapes(value.tensorType.shape, to))) return 'needs outputs of one shape';
    if (!parallel_axes.every((axis) => axis in from)) return 'has a parallel axis that its updates lack';
    const [position, combine] = op.regions.map((region) => region.entry);
    return (
      verifyTypes('results', op.results, typesOf(outputs)) ??
      verifyIndices("update's position", position.arguments, from.length) ??
      verifyIndices("output's position", position.terminator.operands, to.length) ??
      verifyTypes('block arguments', combine.arguments, elementTypesOf([...outputs, ...updates])) ??
      verifyTypes('to yield values', combine.terminator.operands, elementTypesOf(outputs))
    );
  },
  shape: ({ outputs }, shapes, result) => shapes.shapeOf(outputs[result.index]),
});
