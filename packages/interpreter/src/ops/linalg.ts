// The structured ops: loop nests, fill, sort, scan and scatter.
import { linalg, linalgExt, scatter } from '@weft/dialect-linalg';
import type { Tensor } from '@weft/module-format';
import { define, expectShape, type Semantics } from '../semantics.ts';
import { bitsOf, copyOf, poisonedTensor, stridesOf } from '../storage.ts';
import { forEachPosition, offsetOf } from '../strided.ts';
import { generic } from './generic.ts';

const fill = define(linalg.fill, ({ value, output }, frame) => {
  const { type, shape } = frame.get(output);
  const result = poisonedTensor(type, shape);
  const [bits, [element]] = [bitsOf(result), bitsOf(frame.get(value))];
  if (bits instanceof BigInt64Array) bits.fill(BigInt(element));
  else bits.fill(Number(element));
  return result;
});

/** Visits each line of elements along `axis`, with their offsets. */
function forEachLine({ shape }: Tensor, axis: number, visit: (offsets: number[], line: number) => void): void {
  const strides = stridesOf(shape);
  forEachPosition(shape.with(axis, 1), (position, line) => {
    const start = offsetOf(position, strides);
    const offsets = Array.from({ length: shape[axis] }, (_, at) => start + at * strides[axis]);
    visit(offsets, line);
  });
}

const sort = define(linalgExt.sort, ({ outputs, dimension }, frame, op) => {
  const [sources, program] = [frame.getAll(outputs), frame.program(op.body)];
  for (const source of sources) expectShape(op, source, sources[0].shape);
  const loads = program.arguments.map((_, at) => program.loader(at, sources[at >> 1]));
  const [flags, verdict] = program.registers.numberAt(program.results[0]);
  const precedes = (first: number, second: number): boolean => {
    loads.forEach((load, at) => load(at % 2 === 0 ? first : second));
    program.run();
    return flags[verdict] !== 0;
  };
  const results = sources.map(copyOf);
  const [from, to] = [sources.map(bitsOf), results.map(bitsOf)];
  forEachLine(sources[0], dimension, (offsets) => {
    const sorted = offsets.toSorted((a, b) => (precedes(a, b) ? -1 : precedes(b, a) ? 1 : 0));
    to.forEach((bits, tensor) => offsets.forEach((offset, at) => (bits[offset] = from[tensor][sorted[at]])));
  });
  return results;
});

const scan = define(linalgExt.scan, ({ dimension, inclusive }, frame, op) => {
  const [[input, output, initial], program] = [frame.getAll(op.operands), frame.program(op.body)];
  expectShape(op, output, input.shape);
  expectShape(op, initial, input.shape.toSpliced(dimension, 1));
  const [{ registers }, [running]] = [program, program.arguments];
  const results = [poisonedTensor(input.type, input.shape), copyOf(initial)];
  const [store, storeLast] = results.map((result) => registers.storer(running, result));
  const [loadFirst, loadNext] = [program.loader(0, inclusive ? input : initial), program.loader(1, input)];
  const carry = registers.move(running, program.results[0]);
  forEachLine(input, dimension, (offsets, line) => {
    if (offsets.length === 0) return;
    loadFirst(inclusive ? offsets[0] : line);
    store(offsets[0]);
    for (let at = 1; at < offsets.length; at++) {
      loadNext(offsets[inclusive ? at : at - 1]);
      program.run();
      carry();
      store(offsets[at]);
    }
    storeLast(line);
  });
  return results;
});

const scatterUpdates = define(scatter, (fields, frame, op) => {
  const [updates, results] = [frame.getAll(fields.updates), frame.getAll(fields.outputs).map(copyOf)];
  for (const group of [updates, results]) for (const tensor of group) expectShape(op, tensor, group[0].shape);
  const [locate, combine] = op.regions.map((region) => frame.program(region.entry));
  const loads = [...results, ...updates].map((tensor, at) => combine.loader(at, tensor));
  const stores = results.map((result, at) => combine.storer(at, result));
  const [{ shape }, strides] = [results[0], stridesOf(results[0].shape)];
  forEachPosition(updates[0].shape, (position, ordinal) => {
    locate.setIndices(position);
    locate.run();
    const target = locate.results.map(({ slot }) => locate.registers.longAt(slot));
    if (target.some((index, axis) => index < 0 || index >= shape[axis])) return;
    const offset = offsetOf(target, strides);
    loads.forEach((load, at) => load(at < results.length ? offset : ordinal));
    combine.run();
    for (const store of stores) store(offset);
  });
  return results;
});

export const linalgSemantics: readonly Semantics[] = [generic, fill, sort, scan, scatterUpdates];
