// Writes out a decomposition as torch ops. To learn their types, it also converts each into a block that is thrown away.
import { plainOp, readTorchTensorType, torch, torchListType, torchTensorType, torchTypes } from '@weft/dialect-torch';
import {
  Block,
  Builder,
  dims,
  DYNAMIC,
  f64,
  i1,
  i64,
  index,
  opaqueType,
  tensorType,
  UnsupportedError,
} from '@weft/ir-core';
import type { Dim, Operation, SymbolSource, Type, Value } from '@weft/ir-core';
import { asElementType, storedTypeOf, Tensor, TensorBuilder, type Broadcasting } from '@weft/tensor-builder';
import { constantOf } from './constants.ts';
import { definitionOf, dispatch } from './dispatch.ts';
import type { Context, Definition } from './lowering.ts';
import { qualified, type Given } from './schema.ts';
import { isList, TorchNumber, type TorchValue } from './values.ts';

/** The ops that decompositions call but torch-mlir does not define. It reads them only as a `torch.operator`. */
const OUTSIDE_THE_DIALECT = new Set(
  ['_conj', '_fft_r2c', 'diff', 'linalg_inv', 'linalg_solve', 'pairwise_distance'].map(qualified),
);

function typeOf(value: TorchValue): Type {
  if (value instanceof Tensor) {
    const shape = value.shape.map((size) => (typeof size === 'number' ? size : DYNAMIC));
    return torchTensorType({ shape, element: value.type });
  }
  if (value instanceof TorchNumber)
    return value.type === i1 ? torchTypes.bool : value.type === i64 ? torchTypes.int : torchTypes.float;
  if (!isList(value)) return value === undefined ? torchTypes.none : torchTypes.str;
  if (value.includes(undefined)) return opaqueType('!torch.list<optional<vtensor>>');
  const [first] = value;
  return torchListType(
    first instanceof Tensor ? torchTensorType({}) : first === undefined ? torchTypes.int : typeOf(first),
  );
}

/** Whatever it can't express is an `UnsupportedError`. */
export class Tracer {
  /** Holds the ops that replace the original. */
  readonly output: Builder;
  private readonly scratch: TensorBuilder;
  private readonly values = new Map<TorchValue, Value>();
  /** How to write each symbol of the scratch block, by its source. */
  private readonly symbols = new Map<unknown, () => Value>();

  constructor(
    private readonly op: Operation,
    broadcasting: Broadcasting,
  ) {
    this.output = new Builder(new Block(), op.location);
    this.scratch = new TensorBuilder(new Builder(new Block(), op.location));
    this.scratch.broadcasting = broadcasting;
  }

  /** Gives the values that replace the op's results: none for one that is not used. */
  trace(name: string, decomposition: Definition): (Value | undefined)[] {
    const { op, scratch: builder } = this;
    const operands = op.operands.map((operand) => this.read(operand));
    const declared = op.results.map(({ type }) => readTorchTensorType(type) ?? {});
    const context: Context = { builder, name, declared, call: (callee, ...args) => this.call(qualified(callee), args) };
    const results = decomposition.convert(decomposition.schema.complete(builder, name, operands), context);
    if (results.length < op.results.length && op.results.slice(results.length).some(({ isUsed }) => isUsed))
      this.giveUp();
    return op.results.map((result, at) => (result.isUsed ? this.cast(results[at], result.type) : undefined));
  }

  private call(name: string, args: readonly Given[]): readonly TorchValue[] {
    const values = definitionOf(name).schema.complete(this.scratch, name, args);
    const operands = values.map((value) => this.write(value));
    const results = dispatch(this.scratch, name, values);
    const parts = { resultTypes: results.map(typeOf) };
    const call = OUTSIDE_THE_DIALECT.has(name)
      ? torch.operator.build(this.output, { name: `torch.${name}`, operands }, parts)
      : plainOp(`torch.${name}`).build(this.output, { operands }, parts);
    results.forEach((result, at) => this.record(result, call.results[at]));
    return results;
  }

  private record(result: TorchValue, value: Value): void {
    if (typeof result === 'object') this.values.set(result, value);
    if (isList(result)) {
      const parts = { resultTypes: result.map(typeOf) };
      const items = plainOp('torch.prim.ListUnpack').build(this.output, { operands: [value] }, parts).results;
      result.forEach((item, at) => this.record(item, items[at]));
    }
    if (!(result instanceof Tensor)) return;
    result.shape.forEach((size, axis) => {
      const atom = dims.asAtom(size);
      if (atom?.kind !== 'symbol' || this.symbols.has(atom.source)) return;
      this.symbols.set(atom.source, () => this.integerOp('aten.size.int', value, this.writeDim(axis)));
    });
  }

  /** A stand-in for an operand. */
  private read(value: Value): TorchValue {
    const { scratch } = this;
    const op = value.definingOp;
    if (op && torch.listConstruct.is(op)) return op.operands.map((item) => this.read(item));
    const constant = op && constantOf(scratch, op);
    if (constant) return constant[0];
    if (value.type === torchTypes.int) {
      const source: SymbolSource = { value: scratch.ir.block.addArgument(index) };
      this.symbols.set(source, () => value);
      return TorchNumber.int(scratch, dims.symbol(source, { min: -dims.MAX_SIZE }));
    }
    const isFloat = value.type === torchTypes.float;
    const { shape, element, isMutable } = isFloat
      ? { shape: [], element: f64, isMutable: false }
      : (readTorchTensorType(value.type) ?? {});
    if (!shape || !element || isMutable) return this.giveUp();
    const type = asElementType(element);
    const stored = tensorType(type.kind === 'complex' ? [...shape, 2] : shape, storedTypeOf(type));
    const tensor = scratch.wrap(scratch.ir.block.addArgument(stored), type);
    const standIn = isFloat ? TorchNumber.item(tensor) : tensor;
    this.record(standIn, value);
    return standIn;
  }

  private write(value: TorchValue): Value {
    const { output } = this;
    const known = this.values.get(value);
    if (known) return known;
    if (value === undefined) return torch.constantNone.build(output, {}).result;
    if (typeof value === 'string') return torch.constantStr.build(output, { value }).result;
    if (isList(value)) {
      const operands = value.map((item) => this.write(item));
      return torch.listConstruct.build(output, { operands }, { resultTypes: [typeOf(value)] }).result;
    }
    const element = value instanceof TorchNumber ? value.tensor.splat : undefined;
    const constant = element?.constant;
    if (typeof constant === 'number') return torch.constantFloat.build(output, { value: constant }).result;
    if (constant === undefined)
      return this.writeDim((element?.type === i64 ? element.dim : undefined) ?? this.giveUp());
    if (element?.type === i1) return torch.constantBool.build(output, { value: constant !== 0n }).result;
    return torch.constantInt.build(output, { value: constant }).result;
  }

  private writeDim(dim: Dim): Value {
    const binary = (name: string) => (a: Value, b: Value) => this.integerOp(name, a, b);
    return dims.evaluate<Value>(dim, {
      constant: (value) => torch.constantInt.build(this.output, { value: BigInt(value) }).result,
      symbol: ({ source }) => this.symbols.get(source)?.() ?? this.giveUp(),
      add: binary('aten.add.int'),
      mul: binary('aten.mul.int'),
      floordiv: binary('aten.floordiv.int'),
      mod: binary('aten.remainder.int'),
      min: binary('prim.min.int'),
      max: binary('prim.max.int'),
    });
  }

  private integerOp(name: string, ...operands: Value[]): Value {
    return plainOp(`torch.${name}`).build(this.output, { operands }, { resultTypes: [torchTypes.int] }).result;
  }

  /** A result, as a value of the type that the original declares. */
  private cast(result: TorchValue, type: Type): Value {
    const operand = this.write(result);
    if (operand.type === type) return operand;
    if (!(result instanceof Tensor) || readTorchTensorType(type)?.isMutable !== false) this.giveUp();
    return torch.staticInfoCast.build(this.output, { operand }, { resultTypes: [type] }).result;
  }

  private giveUp(): never {
    throw new UnsupportedError('this op is decomposed only as it is converted');
  }
}
