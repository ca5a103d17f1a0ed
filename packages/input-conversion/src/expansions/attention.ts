// Expands softmax, and the two attention ops, whose indexing maps may arrange their operands in any way.
import { highLevelOps } from '@weft/dialect-linalg';
import { attr, dims, i1, i32, index } from '@weft/ir-core';
import type { AffineMap, Attributes, Dim, Operation, Value } from '@weft/ir-core';
import {
  applyRegion,
  asElementType,
  broadcast,
  conform,
  iota,
  map,
  matmul,
  normaliseAxis,
  range,
} from '@weft/tensor-builder';
import { reduce, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { attention, type Attention } from '@weft/tensor-builder/library';
import { expand, type Context, type Expansion } from './expansion.ts';

/** The greatest element, and the sum, of each line along `axis`. They keep that axis, with size 1. */
function greatestAlong(x: Tensor, axis: number): Tensor {
  return reduce([x], [-Infinity], [axis], ([a], [b]) => [a.max(b)])[0].reshape(x.shape.with(axis, 1));
}

function sumAlong(x: Tensor, axis: number): Tensor {
  return reduce([x], [0], [axis], ([a], [b]) => [a.add(b)])[0].reshape(x.shape.with(axis, 1));
}

const softmax = expand(highLevelOps.softmax, ({ inputs, outputs, dimension }, { builder, shapes, tensorOf }) => {
  const input = conform(tensorOf(inputs[0]), shapes.shapeOf(outputs[0]));
  const [x, axis] = [input.convert(workingTypeOf(input.type)), normaliseAxis(builder, dimension, input.rank)];
  const powers = x.sub(greatestAlong(x, axis)).map((each) => each.exp());
  return powers.div(sumAlong(powers, axis)).convert(input.type);
});

type Role = 'batch' | 'rows' | 'columns' | 'keys' | 'depth';

interface Fields {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  readonly indexing_maps: readonly AffineMap[];
  readonly decomposition_config: Attributes;
}

/** The unit of the scores that the op's body sees, and of the greatest score that it keeps. */
function unitOf({ decomposition_config: { use_exp2 } }: Fields): number {
  return use_exp2 && attr.boolean.decode(use_exp2) === false ? 1 : Math.LN2;
}

/** Shows each operand as a batch of matrices. Operands go by their position among the op's. */
class Matrices {
  private readonly sizes: Dim[] = [];
  private readonly maps: readonly AffineMap[];
  private readonly roles: readonly Role[];

  constructor(
    private readonly context: Context,
    { inputs, indexing_maps: maps }: Fields,
  ) {
    const { op, builder, shapes } = context;
    const operandShapes = op.operands.map((value) => shapes.shapeOf(value));
    const fits = (each: AffineMap, at: number): boolean =>
      each.isProjectedPermutation && each.results.length === operandShapes[at].length;
    if (maps.length !== operandShapes.length || !maps.every(fits) || inputs[3].type.kind !== 'float')
      builder.invalid('attention needs a scale, and a map of plain loops for each operand');
    maps.forEach(({ positions }, at) => {
      positions.forEach((loop, axis) => {
        const size = operandShapes[at][axis];
        this.sizes[loop] = builder.requireEqual(this.sizes[loop] ?? size, size, (show) => {
          return `the operands of attention give loop d${loop} both ${show(this.sizes[loop])} and ${show(size)} steps`;
        });
      });
    });
    // Each loop's role shows in which operands it indexes.
    const [q, k, v, result] = [0, 1, 2, inputs.length].map((at) => maps[at].usedLoops);
    this.maps = maps;
    this.roles = range(this.sizes.length).map((loop) => {
      if (!result.has(loop)) return v.has(loop) ? 'keys' : 'depth';
      return k.has(loop) || (q.has(loop) && v.has(loop)) ? 'batch' : q.has(loop) ? 'rows' : 'columns';
    });
  }

  /** A matrix without a second role is one column. */
  read(at: number, first: Role, second?: Role): Tensor {
    const { op, tensorOf } = this.context;
    const { positions } = this.maps[at];
    return this.arranged(conform(tensorOf(op.operands[at]), this.sizesOf(positions)), positions, first, second);
  }

  /** For each score, the position of one loop. */
  positionsOf(loop: number): Tensor {
    const { builder } = this.context;
    if (!this.loopsOf('batch', 'rows', 'keys').includes(loop))
      builder.invalid(`a score has no position in loop d${loop}`);
    return this.arranged(iota(builder, this.sizesOf([loop]), 0, i32), [loop], 'rows', 'keys');
  }

  /** The inverse of `read`, for an output. */
  write(at: number, matrices: Tensor, first: Role, second?: Role): Tensor {
    const { op, tensorOf } = this.context;
    const order = this.loopsOf('batch', first, second);
    const permutation = this.maps[at].positions.map((loop) => order.indexOf(loop));
    return matrices.reshape(this.sizesOf(order)).transpose(permutation).convert(tensorOf(op.operands[at]).type);
  }

  private arranged(x: Tensor, loops: readonly number[], first: Role, second?: Role): Tensor {
    const order = this.loopsOf('batch', first, second);
    const axes = loops.map((loop) => order.indexOf(loop));
    const batch = this.sizesOf(this.loopsOf('batch'));
    const sides = [first, second].map((role) => dims.product(this.sizesOf(this.loopsOf(role))));
    return broadcast(x, this.sizesOf(order), axes).reshape([...(batch.length > 0 ? batch : [1]), ...sides]);
  }

  private loopsOf(...roles: (Role | undefined)[]): number[] {
    return roles.flatMap((role) => range(this.roles.length).filter((loop) => this.roles[loop] === role));
  }

  private sizesOf(loops: readonly number[]): Dim[] {
    return loops.map((loop) => this.sizes[loop]);
  }
}

/** Makes each position that the body asks for one more argument of it, and gives their loops. */
function passPositions({ body }: Operation): number[] {
  return body.operations.filter(highLevelOps.index.is).map((op) => {
    op.replaceWith([body.addArgument(index)]);
    return highLevelOps.index.read(op).dim;
  });
}

function attend(matrices: Matrices, fields: Fields, { op, tensorOf }: Context): Attention {
  const [{ inputs }, unit] = [fields, unitOf(fields)];
  const queries = matrices.read(0, 'rows', 'depth');
  const type = workingTypeOf(queries.type);
  const query = queries.convert(type).mul(tensorOf(inputs[3]).convert(type));
  const masks = inputs.length > 4 ? [matrices.read(4, 'rows', 'keys')] : [];
  // An i8 is how IREE stores a boolean.
  const conditions = masks.map((mask) => (mask.type.kind === 'integer' ? mask.convert(i1) : mask));
  const { body } = op;
  if (body.arguments.length !== 1) queries.builder.invalid(`'${op.name}' needs a body that takes one score`);
  const scoreType = asElementType(body.arguments[0].type);
  const isPlain = body.first === body.last && body.terminator.operands[0] === body.arguments[0];
  const positions = passPositions(op).map((loop) => matrices.positionsOf(loop));
  const modifyScores = (scores: Tensor): Tensor =>
    map([scores, ...positions, ...conditions], (score, ...rest) => {
      const place = rest.slice(0, positions.length).map((at) => at.convert(index));
      const [changed] = applyRegion(op.regions[0], [score.div(unit).convert(scoreType), ...place]);
      return rest
        .slice(positions.length)
        .reduce(
          (masked, entry) => (entry.type === i1 ? entry.select(masked, -Infinity) : masked.add(entry.convert(type))),
          changed.convert(type).mul(unit),
        );
    });
  return attention(query, matrices.read(1, 'keys', 'depth'), matrices.read(2, 'keys', 'columns'), {
    scale: 1,
    ...(isPlain ? { masks: conditions } : { modifyScores }),
  });
}

const wholeAttention = expand(highLevelOps.attention, (fields, context) => {
  const matrices = new Matrices(context, fields);
  return matrices.write(fields.inputs.length, attend(matrices, fields, context).output, 'rows', 'columns');
});

const onlineAttention = expand(highLevelOps.onlineAttention, (fields, context) => {
  const [matrices, first, unit] = [new Matrices(context, fields), fields.inputs.length, unitOf(fields)];
  const scores = attend(matrices, fields, context).scores('masked');
  const read = (at: number, rows: Role, columns?: Role): Tensor =>
    matrices.read(at, rows, columns).convert(scores.type);
  const oldPeak = read(first + 1, 'rows').mul(unit);
  const peak = map([oldPeak, greatestAlong(scores, scores.rank - 1)], (a, b) => a.max(b));
  const weigh = (x: Tensor): Tensor => map([x, peak], (a, b) => a.eq(-Infinity).select(0, a.sub(b).exp()));
  const [weights, decay] = [weigh(scores), weigh(oldPeak)];
  const output = matmul(weights, read(2, 'keys', 'columns')).add(read(first, 'rows', 'columns').mul(decay));
  const total = sumAlong(weights, scores.rank - 1).add(read(first + 2, 'rows').mul(decay));
  return [
    matrices.write(first, output, 'rows', 'columns'),
    matrices.write(first + 1, peak.div(unit), 'rows'),
    matrices.write(first + 2, total, 'rows'),
  ];
});

export const attentionExpansions: readonly Expansion[] = [softmax, wholeAttention, onlineAttention];
