// Expands the ops of tensor and flow.tensor that waist 1 lacks.
import { flowInput, flowTensor, hints } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import {
  arith,
  DimEmitter,
  indexConstant,
  joinMixed,
  mixedDims,
  scalarValueOf,
  scf,
  standardInput,
  tensor,
} from '@weft/dialect-standard';
import { utilInput } from '@weft/dialect-util';
import { dims, DYNAMIC, index, isScalar, type Builder, type Dim, type Value } from '@weft/ir-core';
import {
  asElementType,
  bitcast,
  conform,
  generate,
  otherAxes,
  range,
  readIntegers,
  scatter,
} from '@weft/tensor-builder';
import { pad, slice, sliceAxis, updateSlice, type Scalar, type Tensor } from '@weft/tensor-builder';
import { expand, expansionPass, type Context, type Expansion } from './expansion.ts';

const ops = standardInput.tensor;

/** A generic with the type of the op's result, whose body is given its position. */
function generated(
  { op, builder: { ir } }: Context,
  sizes: readonly Value[],
  body: (ir: Builder, position: Value[]) => Value,
) {
  const output = tensor.empty.build(ir, { sizes }, { resultTypes: [op.result.type] }).result;
  return LoopNest.buildParallel(ir, [], output, (inner) =>
    body(
      inner,
      output.tensorType.shape.map((_, dim) => linalg.indexOp.build(inner, { dim }).result),
    ),
  );
}

/** A constant or a size stays known, since such tensors are often shapes. */
function knownScalar({ builder, shapes }: Context, value: Value): Scalar | undefined {
  const size = value.type === index ? value : arith.indexCast.match(value)?.operand;
  const known = scalarValueOf(value) ?? (size?.type === index ? shapes.integerOf(size) : undefined);
  return known === undefined ? undefined : builder.scalar(known, asElementType(value.type));
}

const fromElements = expand(ops.fromElements, ({ elements }, context) => {
  const { builder, op } = context;
  const { shape, element } = op.result.tensorType;
  if (elements.length === 0) return builder.full(shape, 0, asElementType(element));
  const known = elements.map((value) => knownScalar(context, value));
  if (known.every((each) => each !== undefined)) return builder.fromScalars(shape, known);
  const choose = (ir: Builder, position: Value[], choices: readonly Value[] = elements): Value => {
    if (position.length === 0) return choices[0];
    const size = shape[shape.length - position.length];
    const stride = choices.length / size;
    return range(size)
      .map((at) => choose(ir, position.slice(1), choices.slice(at * stride, (at + 1) * stride)))
      .reduce((whenFalse, whenTrue, at) => {
        const condition = arith.cmpi.build(ir, {
          predicate: 'eq',
          lhs: position[0],
          rhs: indexConstant(ir, at),
        }).result;
        return arith.select.build(ir, { condition, whenTrue, whenFalse }).result;
      });
  };
  return [generated(context, [], choose)];
});

function splat({ op, shapes, tensorOf }: Context, value: Value, sizes: readonly Value[]): Tensor {
  return tensorOf(value).broadcastTo(shapes.shapeFrom(op.result, sizes));
}

function withElement(
  { shapes, tensorOf }: Context,
  destination: Value,
  value: Value,
  indices: readonly Value[],
): Tensor[] {
  const position = mixedDims(indices, shapes);
  return scatter(
    [tensorOf(destination)],
    [tensorOf(value)],
    () => position,
    (_, updates) => updates,
  );
}

const expandShape = expand(ops.expandShape, (fields, { op, builder, shapes, tensorOf }) => {
  const [source, declared] = [tensorOf(fields.source), op.result.tensorType.shape];
  const given = mixedDims(joinMixed(fields.static_output_shape, fields.output_shape), shapes);
  const sizes: Dim[] = declared.map((size, axis) => (size === DYNAMIC ? given[axis] : size));
  fields.reassociation.forEach((group, axis) => {
    const others = dims.product(group.map((at) => sizes[at] ?? 1));
    for (const at of group) sizes[at] ??= dims.floorDiv(source.shape[axis], dims.max(others, 1));
    const parts = group.map((at) => sizes[at]);
    builder.requireEqual(source.shape[axis], dims.product(parts), (show) => {
      return `axis ${axis} of ${show(source.shape)} can't be expanded to ${show(parts)}`;
    });
  });
  return source.reshape(sizes);
});

/** How the positions in a gather's result, or a scatter's source, lead to those in the whole tensor. */
function slicesAt(whole: Tensor, indices: Tensor, axes: readonly number[], rank: number) {
  const { builder } = whole;
  const [batch, rest] = [indices.shape.slice(0, -1), otherAxes(whole.rank, axes)];
  const window = rank === batch.length + whole.rank ? range(whole.rank) : rest;
  if (indices.shape.at(-1) !== axes.length || rest.length + axes.length !== whole.rank)
    builder.invalid(`${indices} does not hold positions along the axes [${axes.join(', ')}] of ${whole}`);
  return {
    shape: [...batch, ...window.map((axis) => (axes.includes(axis) ? 1 : whole.shape[axis]))],
    locate: (position: Scalar[]): Scalar[] =>
      range(whole.rank).map((axis) =>
        axes.includes(axis)
          ? indices.at([...position.slice(0, batch.length), axes.indexOf(axis)])
          : position[batch.length + window.indexOf(axis)],
      ),
  };
}

/** Packed elements need not fill their last byte. This is `count`, with those that it has room for. */
function inWholeBytes(count: Dim, width: number): Dim {
  return dims.mul(dims.ceilDiv(count, 8 / width), 8 / width);
}

const packedBitcast = expand(flowInput.bitcast, ({ source, resultSizes }, { op, builder, shapes, tensorOf }) => {
  const [x, to, shape] = [tensorOf(source), op.result.tensorType.element, shapes.shapeFrom(op.result, resultSizes)];
  if (!isScalar(x.type) || !isScalar(to) || Math.max(x.type.width, to.width) % Math.min(x.type.width, to.width) !== 0)
    return builder.unsupported(`reading the bits of ${x.type.text} as ${to.text} is not supported`);
  const pieces = to.width / x.type.width;
  const [given, wanted] = [x.shape, shape].map(dims.product);
  if (x.type.width < 8 && to.width >= 8) {
    const spare = dims.sub(inWholeBytes(given, x.type.width), given);
    return bitcast(pad(x.reshape([given]), 0, { low: [0], high: [spare] }).reshape([...shape, pieces]), to);
  }
  if (x.type.width >= 8 && to.width < 8)
    return sliceAxis(bitcast(x, to).reshape([inWholeBytes(wanted, to.width)]), 0, 0, wanted).reshape(shape);
  return bitcast(pieces > 1 ? x.reshape([...shape, pieces]) : x, to).reshape(shape);
});

const update = expand(flowInput.update, (fields, { builder, shapes, tensorOf }) => {
  const [target, source, start] = [tensorOf(fields.target), tensorOf(fields.source), mixedDims(fields.start, shapes)];
  const explain = (show: (sizes: readonly Dim[]) => string): string =>
    `an update of ${show(source.shape)} at ${show(start)} doesn't fit in the shape ${show(target.shape)}`;
  source.shape.slice(0, target.rank).forEach((size, axis) => {
    builder.requireAtMost(0, start[axis], explain);
    builder.requireAtMost(dims.add(start[axis], size), target.shape[axis], explain);
  });
  return updateSlice(target, source, start);
});

/** In waist 1, a slice is a view, so it must be contiguous. */
const scatteredSlice = expand(flowTensor.slice, ({ source, start, lengths }, { op, builder, shapes, tensorOf }) => {
  const [shape, offsets, sizes] = [shapes.shapeOf(source), mixedDims(start, shapes), mixedDims(lengths, shapes)];
  const first = sizes.findIndex((size) => size !== 1);
  if (first < 0 || sizes.every((size, axis) => axis <= first || builder.areEqual(size, shape[axis]))) return undefined;
  const limits = offsets.map((offset, axis) => dims.add(offset, sizes[axis]));
  return slice(tensorOf(source), offsets, limits).reshape(shapes.shapeOf(op.result));
});

const sizeAtRunTime = expand(tensor.dim, ({ source, axis }, { builder, shapes }) => {
  if (scalarValueOf(axis) !== undefined) return undefined;
  const [shape, at] = [shapes.shapeOf(source), shapes.integerOf(axis)];
  const matches = shape.map((_, each) => dims.equal(at, each));
  builder.requireAtMost(1, dims.sum(matches), (show) => `the shape ${show(shape)} has no axis ${show(at)}`);
  return [new DimEmitter(builder.ir).index(dims.weightedSum(shape, matches))];
});

/** One condition chooses between whole tensors, whose dynamic sizes need not agree. */
const wholeChoice = expand(arith.select, ({ condition, whenTrue, whenFalse }, { op, builder: { ir } }) => {
  const { type } = op.result;
  if (condition.type.kind === 'tensor' || type.kind !== 'tensor' || type.isStatic) return undefined;
  const regions = [whenTrue, whenFalse].map((value) =>
    ir.region([], (inner) => scf.yieldOp.build(inner, { operands: [value] })),
  );
  return scf.ifOp.build(ir, { condition }, { regions, resultTypes: [type] }).results;
});

export const expandTensorOps = expansionPass(
  'weft-expand-tensor-ops',
  'Expands the ops of tensor and flow.tensor that make, reshape or update a tensor.',
  [
    fromElements,
    expand(ops.generate, ({ sizes }, context) => [
      generated(context, sizes, (ir, position) => ir.inline(context.op.body, position)[0]),
    ]),
    expand(ops.splat, ({ value, sizes }, context) => splat(context, value, sizes)),
    expand(flowInput.splat, ({ value, resultSizes }, context) => splat(context, value, resultSizes)),
    expand(ops.insert, ({ destination, value, indices }, context) => withElement(context, destination, value, indices)),
    expand(flowInput.store, ({ source, value, indices }, context) => withElement(context, source, value, indices)),
    update,
    scatteredSlice,
    sizeAtRunTime,
    wholeChoice,
    expand(flowInput.clone, ({ source }) => [source]),
    ...hints.map((hint): Expansion => [hint, ({ op }) => op.operands.slice(0, 1)]),
    expand(utilInput.assumeInt, ({ operands }) => operands),
    expand(ops.rank, ({ source }, { builder }) => [indexConstant(builder.ir, source.tensorType.shape.length)]),

    expand(ops.reshape, ({ source, shape }, { tensorOf }) => tensorOf(source).reshape(readIntegers(tensorOf(shape)))),
    expandShape,
    expand(ops.collapseShape, ({ source, reassociation }, { tensorOf }) => {
      const x = tensorOf(source);
      return x.reshape(reassociation.map((group) => dims.product(group.map((axis) => x.shape[axis]))));
    }),
    expand(ops.bitcast, ({ source }, { op, tensorOf }) =>
      tensorOf(source).map((element) => element.bitcast(asElementType(op.result.tensorType.element))),
    ),
    packedBitcast,

    expand(ops.gather, ({ source, indices, gather_dims }, { op, builder, tensorOf }) => {
      const whole = tensorOf(source);
      const { shape, locate } = slicesAt(whole, tensorOf(indices), gather_dims, op.result.tensorType.shape.length);
      return generate(builder, shape, (position) => whole.at(locate(position)));
    }),
    expand(ops.scatter, ({ source, destination, indices, scatter_dims }, { tensorOf }) => {
      const [updates, whole] = [tensorOf(source), tensorOf(destination)];
      const { shape, locate } = slicesAt(whole, tensorOf(indices), scatter_dims, updates.rank);
      return scatter([whole], [conform(updates, shape)], locate, (_, given) => given);
    }),
  ],
);
