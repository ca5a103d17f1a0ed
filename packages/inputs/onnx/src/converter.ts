// The forward walk over a graph. It is also the shape inference, since what a file declares is often missing or stale.
import { func } from '@weft/dialect-standard';
import { readTorchTensorType, torch } from '@weft/dialect-torch';
import {
  checkLimit,
  CompileError,
  plural,
  type Block,
  type Operation,
  type SymbolTable,
  type Value,
} from '@weft/ir-core';
import type { TensorBuilder } from '@weft/tensor-builder';
import { callAten } from './aten-calls.ts';
import type { Context, OnnxValue } from './lowering.ts';
import { findLowering, isOnnxFunction, nodeTypeOf, opsetsOf, type Opsets } from './registry.ts';

export class Converter {
  /** No function is recursive, so each value has one meaning at a time, and one map serves all the calls. */
  readonly values = new Map<Value, OnnxValue>();
  private opsets: Opsets = new Map();
  /** Loops that are unrolled make this more than the operations of the source. */
  private convertedCount = 0;
  /** The subgraphs under way: the count at the start of each, and how often it will be written out in all. */
  private readonly repeated: { readonly start: number; readonly copies: number }[] = [];
  private loopDepth = 0;

  constructor(
    private readonly builder: TensorBuilder,
    private readonly symbols: SymbolTable,
  ) {}

  call(callee: Operation, inputs: readonly OnnxValue[]): OnnxValue[] {
    const outer = this.opsets;
    if (isOnnxFunction(callee)) this.opsets = opsetsOf(callee);
    const outputs = this.convertBlock(callee.body, inputs);
    this.opsets = outer;
    return outputs;
  }

  private convertBlock(block: Block, inputs: readonly OnnxValue[]): OnnxValue[] {
    const { length } = block.arguments;
    if (inputs.length !== length)
      this.builder.invalid(`a graph takes ${plural(length, 'input')}, but is given ${inputs.length}`);
    block.arguments.forEach((argument, at) => this.values.set(argument, inputs[at]));
    for (let op = block.first; op?.next; op = op.next) this.convertOp(op);
    return this.operandsOf(block.terminator);
  }

  /** The first copy shows what all will come to, so that too many are refused before they are made. */
  private convertCopy(block: Block, inputs: readonly OnnxValue[], copies: number): OnnxValue[] {
    this.repeated.push({ start: this.convertedCount, copies: copies * (this.repeated.at(-1)?.copies ?? 1) });
    const outputs = this.convertBlock(block, inputs);
    this.repeated.pop();
    return outputs;
  }

  private operandsOf({ operands }: Operation): OnnxValue[] {
    return operands.map((value) => this.values.get(value));
  }

  private convertOp(op: Operation): void {
    const { builder } = this;
    const { location } = builder;
    builder.location = op.location;
    try {
      const loops = Number(op.regions.length > 0 && nodeTypeOf(op) !== 'If');
      checkLimit('operations', ++this.convertedCount);
      for (const { start, copies } of this.repeated) checkLimit('operations', (this.convertedCount - start) * copies);
      checkLimit('loops', (this.loopDepth += loops));
      const outputs = this.outputsOf(op);
      this.loopDepth -= loops;
      op.results.forEach((result, at) => {
        if (at >= outputs.length && result.isUsed) builder.invalid(`${nodeTypeOf(op)} has no output ${at}`);
        this.values.set(result, outputs[at]);
      });
    } catch (error) {
      throw error instanceof CompileError ? error.at(op.location) : error;
    }
    builder.location = location;
  }

  private outputsOf(op: Operation): readonly OnnxValue[] {
    if (torch.constantNone.is(op)) return [undefined];
    if (torch.vtensorLiteral.is(op)) return [this.builder.constant(torch.vtensorLiteral.read(op).value)];
    if (func.call.is(op)) return this.call(this.symbols.get(func.call.read(op).callee), this.operandsOf(op));
    const lowering = findLowering(op, this.opsets);
    if (!lowering) throw new Error(`${op.name} passed the legality check, but has no lowering`);
    const outputs = lowering.convert(this.operandsOf(op), this.contextOf(op, lowering.domain));
    return [outputs].flat();
  }

  private contextOf(node: Operation, domain: string): Context {
    const { builder } = this;
    return {
      node,
      builder,
      opset: this.opsets.get(domain) ?? 0,
      declared: (output) => readTorchTensorType(node.results[output].type) ?? {},
      isUsed: (output) => node.results.at(output)?.isUsed ?? false,
      aten: (name, args, results) => callAten(builder, name, args, results),
      inline: (graph, inputs, copies = 1) => this.convertCopy(graph.entry, inputs, copies),
    };
  }
}
