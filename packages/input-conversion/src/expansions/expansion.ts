// Runs the expansions of ops into waist 1. They are written in the tensor builder, and see the sizes that the IR tells.
import { denseValueOf } from '@weft/dialect-standard';
import { Block, Builder, CompileError, elementCount, ShapeAnalysis, walk } from '@weft/ir-core';
import type { Op, OpDefinition, Operation, Pass, Value } from '@weft/ir-core';
import { scalarTensor, Tensor, TensorBuilder } from '@weft/tensor-builder';

/** A constant this small may be a shape, so the builder is shown its elements. A larger one is not stated twice. */
const MOST_FOLDED = 16;

export interface Context {
  readonly op: Operation;
  readonly builder: TensorBuilder;
  readonly shapes: ShapeAnalysis;
  /** A scalar gives a tensor of rank 0. */
  tensorOf(value: Value): Tensor;
}

/** What replaces an op's results. With undefined, the op stays, after whatever was built. */
type Replacement = Tensor | readonly (Tensor | Value)[] | undefined;

export type Expansion = readonly [OpDefinition, (context: Context) => Replacement];

export function expand<F>(definition: Op<F, never>, build: (fields: F, context: Context) => Replacement): Expansion {
  return [definition, (context) => build(definition.read(context.op), context)];
}

export function expansionPass(name: string, summary: string, expansions: readonly Expansion[]): Pass {
  const table = new Map(expansions);
  return {
    name,
    summary,
    run(module) {
      const shapes = new ShapeAnalysis();
      const expanders = new Map<Block | undefined, BlockExpander>();
      walk(module, (op) => {
        const build = table.get(op.definition);
        if (!build) return;
        const expander = expanders.get(op.block) ?? new BlockExpander(shapes);
        expanders.set(op.block, expander);
        try {
          expander.expand(op, build);
        } catch (error) {
          throw error instanceof CompileError ? error.at(op.location) : error;
        }
      });
    },
  };
}

/** One builder serves the ops of a block in turn, so that what one expansion has checked or computed serves the next. */
class BlockExpander {
  private readonly pending = new Block();
  private readonly builder = new TensorBuilder(new Builder(this.pending));
  private readonly tensors = new Map<Value, Tensor>();

  constructor(private readonly shapes: ShapeAnalysis) {}

  expand(op: Operation, build: Expansion[1]): void {
    const { builder, shapes, pending } = this;
    builder.location = op.location;
    const built = build({ op, builder, shapes, tensorOf: (value) => this.tensorOf(value) });
    const results = built instanceof Tensor ? [built] : built;
    const values = results?.map((each, at) => (each instanceof Tensor ? this.valueOf(each, op.results[at]) : each));
    const destination = Builder.before(op);
    while (pending.first) destination.insert(pending.first);
    if (values) op.replaceWith(values);
  }

  private tensorOf(value: Value): Tensor {
    const { builder } = this;
    if (value.type.kind !== 'tensor') return scalarTensor(builder, value);
    const elements = denseValueOf(value);
    if (elements && (elements.isSplat || elementCount(elements.type) <= MOST_FOLDED)) return builder.constant(elements);
    return this.tensors.get(value) ?? builder.wrapAs(value, builder.wrap(value).type, this.shapes.shapeOf(value));
  }

  private valueOf(tensor: Tensor, original: Value): Value {
    const value = this.builder.unwrap(tensor, original.tensorType);
    if (tensor.integers) this.tensors.set(value, tensor);
    return value;
  }
}
