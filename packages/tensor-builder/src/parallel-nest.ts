// Builds an all-parallel `linalg.generic` from its body. The operands are found as the body reads them.
import { linalg, type Access } from '@weft/dialect-linalg';
import { AffineMap, dims, index, loop, Region, type Dim, type Operation, type Value } from '@weft/ir-core';
import { storedTypeOf } from './element-types.ts';
import { Scalar } from './scalar/scalar.ts';
import { Position, type Scope } from './scope.ts';
import type { Shape } from './shapes.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import { Tensor } from './tensor.ts';

export class ParallelNest {
  readonly scope: Scope;
  private readonly inputs: Access[] = [];

  constructor(
    private readonly builder: TensorBuilder,
    private readonly shape: Shape,
  ) {
    this.scope = builder.nested('kernel');
    this.scope.nest = this;
  }

  /** The position, as symbols, so that arithmetic on it can be seen to be affine and in bounds. */
  position(): Scalar[] {
    return this.shape.map((size, dim) => {
      let value: Value | undefined;
      const source = new Position(dim, () => (value ??= linalg.indexOp.build(this.scope.ir, { dim }).result));
      const max = Math.min(dims.bounds(size).max, dims.MAX_SIZE) - 1;
      return this.builder.scalar(max > 0 ? dims.symbol(source, { max }) : 0, index);
    });
  }

  /** The element at `indices`, which are affine in the loops and in bounds. */
  read(tensor: Tensor, indices: readonly Dim[]): Scalar {
    const { contents } = tensor;
    if (contents.kind === 'complex') {
      return Scalar.complex(this.read(contents.real, indices), this.read(contents.imag, indices));
    }
    if (contents.kind === 'broadcast') {
      const inner = contents.axes.map((axis) => indices[axis] ?? 0);
      return this.read(contents.source, inner);
    }
    if (tensor.splat) return tensor.splat;
    const [{ value }, map, { block }] = [tensor, AffineMap.of(this.shape.length, indices), this.scope.ir];
    let at = this.inputs.findIndex((input) => input.value === value && input.map === map);
    if (at < 0) {
      at = this.inputs.push({ value, map }) - 1;
      block.addArgument(storedTypeOf(tensor.type));
    }
    return Scalar.computed(this.builder, block.arguments[at], tensor.type);
  }

  /** `at` in terms of the loops, if an indexing map can say it for an axis of this size. */
  affineForm(at: Dim, size: Dim): Dim | undefined {
    if (typeof at === 'number') return at >= 0 && this.builder.isAtMost(at + 1, size) ? at : undefined;
    let [form, last]: Dim[] = [at.constant, at.constant];
    for (const { coefficient, factors } of at.terms) {
      const [atom] = factors;
      if (factors.length > 1 || atom.kind !== 'symbol' || !(atom.source instanceof Position)) return undefined;
      const extent = this.shape[atom.source.loop];
      // An axis that a loop alone indexes gives that loop's extent.
      if (dims.asAtom(at)) return this.builder.areEqual(extent, size) ? loop(atom.source.loop) : undefined;
      form = dims.add(form, dims.mul(loop(atom.source.loop), coefficient));
      if (coefficient > 0) last = dims.add(last, dims.mul(dims.sub(extent, 1), coefficient));
    }
    return at.min >= 0 && this.builder.isAtMost(dims.add(last, 1), size) ? form : undefined;
  }

  /** The tensor of a real result, if no kernel is needed to make it. */
  shortcut(result: Scalar): Tensor | undefined {
    const { builder, shape } = this;
    if (shape.includes(0)) return builder.full(shape, 0, result.type);
    if (result.isKnown) return Tensor.filled(shape, Tensor.of(result));
    const input = this.inputs.find((_, at) => result.isValue(this.scope.ir.block.arguments[at]));
    if (!input?.map.isIdentity || input.value.tensorType.shape.some((size, at) => size < 0 === isFixed(shape[at]))) {
      return undefined;
    }
    return Tensor.stored(builder, input.value, result.type, shape);
  }

  /** Emits the op, with one output for each of these real scalars. */
  finish(results: readonly Scalar[]): Operation {
    const { builder, shape, scope } = this;
    const { block } = scope.ir;
    const operands = builder.within(scope, () => results.map(({ value }) => value));
    linalg.yieldOp.build(scope.ir, { operands });

    const inputs = this.inputs.filter((_, at) => block.arguments[at].isUsed);
    const kept = block.arguments.splice(0).filter((argument) => argument.isUsed);
    for (const argument of kept) argument.index = block.arguments.push(argument) - 1;
    const { host } = builder;
    const outputs = operands.map(({ type }) => host.sizes.empty(shape, block.addArgument(type).type));
    const identity = AffineMap.identity(shape.length);
    const fields = {
      inputs: inputs.map(({ value }) => value),
      outputs,
      indexing_maps: [...inputs.map(({ map }) => map), ...outputs.map(() => identity)],
      iterator_types: shape.map(() => 'parallel' as const),
    };
    return linalg.generic.build(host.ir, fields, { regions: [new Region(block)] });
  }
}

function isFixed(size: Dim): boolean {
  return typeof size === 'number';
}
