// The forward walk. Calls and regions are converted where they are used, so that known sizes and constants flow through.
import {
  CompileError,
  DYNAMIC,
  type Block,
  type Operation,
  type Options,
  type Region,
  type SymbolTable,
  type Value,
} from '@weft/ir-core';
import { applyOwnLowering, conform, Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { declaredTypeOf, elementTypeOf, type Context, type Results } from './lowering.ts';
import { lowerings } from './lowerings/index.ts';
import { isOwn, MixedOps } from './mixed-ops.ts';

export class Converter implements Context {
  // No function is recursive, so each value has one meaning at a time, and one map serves all the calls.
  private readonly tensors = new Map<Value, Tensor>();
  private readonly mixed: MixedOps;
  private current: Operation | undefined;

  constructor(
    readonly builder: TensorBuilder,
    readonly symbols: SymbolTable,
    private readonly options: Options,
  ) {
    this.mixed = new MixedOps(builder, this.tensors, (op) => this.convertOp(op));
  }

  get op(): Operation {
    if (!this.current) throw new Error('no operation is being converted');
    return this.current;
  }

  tensorOf(value: Value): Tensor {
    return this.tensors.get(value) ?? this.mixed.receive(value);
  }

  call(name: string, inputs: readonly Tensor[]): readonly Tensor[] {
    return this.convertBlock(this.symbols.get(name).body, inputs);
  }

  inline(region: Region, inputs: readonly Tensor[]): readonly Tensor[] {
    return this.convertBlock(region.entry, inputs);
  }

  apply(op: Operation, inputs: readonly Tensor[]): readonly Tensor[] {
    this.bind(op.operands, inputs);
    this.convertOp(op);
    return op.results.map((value) => this.tensorOf(value));
  }

  private convertBlock(block: Block, inputs: readonly Tensor[]): Tensor[] {
    this.bind(block.arguments, inputs);
    for (let op = block.first; op?.next; op = op.next) this.convertOp(op);
    return block.terminator.operands.map((value) => this.tensorOf(value));
  }

  private convertOp(op: Operation): void {
    const [outer, location] = [this.current, this.builder.location];
    this.current = op;
    this.builder.location = op.location;
    try {
      if (isOwn(op)) {
        const results = this.resultsOf(op);
        this.bind(op.results, results instanceof Tensor ? [results] : results);
      } else this.mixed.copy(op);
    } catch (error) {
      throw error instanceof CompileError ? error.at(op.location) : error;
    }
    this.current = outer;
    this.builder.location = location;
  }

  private resultsOf(op: Operation): Results {
    const lowering = lowerings.get(op.definition);
    if (lowering) return lowering.convert(this);
    const inputs = op.operands.map((value) => this.tensorOf(value));
    return applyOwnLowering(inputs, { op, builder: this.builder, options: this.options });
  }

  /** Holds each tensor to its value's declared type. Verifiers can't, for custom calls and sizes that are operands. */
  private bind(values: readonly Value[], tensors: readonly Tensor[]): void {
    if (values.length !== tensors.length)
      this.builder.invalid(`'${this.op.name}' has ${tensors.length} values where ${values.length} are declared`);
    values.forEach((value, at) => {
      const [{ shape, text }, tensor] = [declaredTypeOf(value), tensors[at]];
      if (tensor.type !== elementTypeOf(value) || tensor.rank !== shape.length)
        this.builder.invalid(
          `'${this.op.name}' has a rank-${tensor.rank} tensor of ${tensor.type.text} where ${text} is declared`,
        );
      const isAsDeclared = shape.every((size, axis) => size === DYNAMIC || size === tensor.shape[axis]);
      const declared = () => shape.map((size, axis) => (size === DYNAMIC ? tensor.shape[axis] : size));
      this.tensors.set(value, isAsDeclared ? tensor : conform(tensor, declared()));
    });
  }
}
