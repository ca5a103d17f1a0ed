// The forward walk. Calls and regions are converted where they are used, so that known sizes and constants flow through.
import {
  CompileError,
  DYNAMIC,
  type Block,
  type Operation,
  type Region,
  type SymbolTable,
  type Value,
} from '@weft/ir-core';
import { conform, Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { elementTypeOf, type Context } from './lowering.ts';
import { lowerings } from './lowerings/index.ts';

export class Converter implements Context {
  // No function is recursive, so each value has one meaning at a time, and one map serves all the calls.
  private readonly tensors = new Map<Value, Tensor>();
  private current: Operation | undefined;

  constructor(
    readonly builder: TensorBuilder,
    readonly symbols: SymbolTable,
  ) {}

  get op(): Operation {
    if (!this.current) throw new Error('no operation is being converted');
    return this.current;
  }

  tensorOf(value: Value): Tensor {
    const tensor = this.tensors.get(value);
    if (!tensor) throw new Error('a value is used before it is converted');
    return tensor;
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
    const lowering = lowerings.get(op.definition);
    if (!lowering) throw new Error(`${op.name} passed the legality check, but has no lowering`);
    const [outer, location] = [this.current, this.builder.location];
    this.current = op;
    this.builder.location = op.location;
    try {
      const results = lowering.convert(this);
      this.bind(op.results, results instanceof Tensor ? [results] : results);
    } catch (error) {
      throw error instanceof CompileError ? error.at(op.location) : error;
    }
    this.current = outer;
    this.builder.location = location;
  }

  /** Holds each tensor to its value's declared type. Verifiers can't, for custom calls and sizes that are operands. */
  private bind(values: readonly Value[], tensors: readonly Tensor[]): void {
    if (values.length !== tensors.length)
      this.builder.invalid(`'${this.op.name}' has ${tensors.length} values where ${values.length} are declared`);
    values.forEach((value, at) => {
      const [{ shape, text }, tensor] = [value.tensorType, tensors[at]];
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
