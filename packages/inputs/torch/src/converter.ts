// The forward walk. Calls and regions are converted where they are used, so that known sizes and constants flow through.
import { func } from '@weft/dialect-standard';
import { readTorchTensorType } from '@weft/dialect-torch';
import {
  CompileError,
  DYNAMIC,
  i1,
  i64,
  plural,
  type Block,
  type Operation,
  type Options,
  type SymbolTable,
  type Value,
} from '@weft/ir-core';
import {
  applyOwnLowering,
  conform,
  domainOf,
  ForeignOps,
  hasOwnLowering,
  Tensor,
  type TensorBuilder,
} from '@weft/tensor-builder';
import { constantOf } from './constants.ts';
import { dispatch } from './dispatch.ts';
import { layoutOf } from './layouts.ts';
import { isUnobserved, isView, MutableTensor, refuseUpdate } from './mutable-tensor.ts';
import { definedNameOf, functionalTwinOf, nameOf } from './registry.ts';
import { structuralOps } from './structure.ts';
import { describe, TorchNumber, type TorchValue } from './values.ts';

export function isTorchOp({ name }: Operation): boolean {
  return name.startsWith('torch.') || name.startsWith('torch_c.');
}

export function hasTorchType({ type }: Value): boolean {
  return type.text.startsWith('!torch.');
}

/** A plugin's op on builtin tensors is copied like any other foreign one, and lowered later. */
function isLoweredHere(op: Operation): boolean {
  return hasOwnLowering(op) && [...op.operands, ...op.results].every(hasTorchType);
}

/** An op's results, or the items of its one list if that is unpacked: they say how long the list is, which sizes may not. */
function unpackedResultsOf({ results }: Operation): readonly Value[] {
  const users = results.length === 1 && !readTorchTensorType(results[0].type) ? results[0].uses : [];
  return users.find(({ user }) => user.name === 'torch.prim.ListUnpack')?.user.results ?? results;
}

export class Converter {
  /** Takes the ops and the values that are not torch's. */
  readonly foreign: ForeignOps;
  /** The number of branches and loops around the op that is being converted. */
  depth = 0;
  /** What was passed for each argument of the calls that are being converted. */
  readonly callArguments = new Map<Value, Value>();
  // No function is recursive, so each value has one meaning at a time, and one map serves all the calls.
  private readonly values = new Map<Value, TorchValue | MutableTensor>();

  constructor(
    readonly builder: TensorBuilder,
    readonly entryPoint: Operation,
    private readonly symbols: SymbolTable,
    private readonly options: Options,
  ) {
    const isOwn = (op: Operation): boolean => isTorchOp(op) || func.call.is(op) || isLoweredHere(op);
    this.foreign = new ForeignOps(builder, isOwn, (op) => this.convertOp(op));
  }

  /** For a mutable tensor, its present value. */
  valueOf(value: Value): TorchValue {
    const held = this.values.get(value);
    return held instanceof MutableTensor ? held.tensor : held;
  }

  tensorOf(value: Value): Tensor {
    const held = this.valueOf(value);
    return held instanceof Tensor ? held : this.builder.invalid(`expected a tensor, but found ${describe(held)}`);
  }

  numberOf(value: Value): TorchNumber {
    const held = this.valueOf(value);
    return held instanceof TorchNumber ? held : this.builder.invalid(`expected a number, but found ${describe(held)}`);
  }

  mutableOf(value: Value): MutableTensor | undefined {
    const held = this.values.get(value);
    return held instanceof MutableTensor ? held : undefined;
  }

  /** Gives `value` its meaning, held to what its type declares. */
  bind(value: Value, meaning: TorchValue): void {
    const declared = readTorchTensorType(value.type);
    if (!declared || meaning === undefined) return void this.values.set(value, meaning);
    const refuse = (): never => {
      const found = meaning instanceof Tensor ? meaning.toString() : describe(meaning);
      return this.builder.invalid(`the result is ${found}, but is declared as ${value.type.text}`);
    };
    let tensor = meaning instanceof Tensor ? meaning : refuse();
    const { shape, element = tensor.type, isMutable } = declared;
    if (element !== tensor.type) {
      // The type of a mean that a norm also returns, say, depends on the device that the model was traced for.
      // And torch-mlir's decompositions declare a float for a count of booleans.
      const isAlike = element.kind === 'float' && (domainOf(tensor.type) === 'float' || tensor.type === i64);
      // Exporters pass a bool as an int, which promotes a result that PyTorch leaves boolean.
      const wasPromoted = element === i1 && tensor.type === i64;
      tensor = isAlike || wasPromoted ? tensor.convert(element) : refuse();
    }
    if (shape && shape.length !== tensor.rank) refuse();
    const sizes = tensor.shape.map((size, axis) => (!shape || shape[axis] === DYNAMIC ? size : shape[axis]));
    tensor = conform(tensor, sizes);
    this.values.set(value, isMutable ? new MutableTensor(tensor, this.depth) : tensor);
  }

  /** Makes `value` mean what `source` does. A mutable tensor stays the same variable. */
  forward(value: Value, source: Value): void {
    if (!hasTorchType(source)) this.foreign.setValue(value, this.foreign.valueOf(source));
    else if (this.mutableOf(source)) this.values.set(value, this.mutableOf(source));
    else this.bind(value, this.valueOf(source));
  }

  /** Converts all but the terminator, whose operands it gives. The block's arguments must be bound. */
  convertBlock(block: Block): readonly Value[] {
    for (let op = block.first; op?.next; op = op.next) this.convertOp(op);
    return block.terminator.operands;
  }

  private convertOp(op: Operation): void {
    const { builder } = this;
    const { location } = builder;
    builder.location = op.location;
    try {
      const structural = structuralOps.get(op.definition);
      if (structural) structural(op, this);
      else if (func.call.is(op)) this.convertCall(op);
      else if (isTorchOp(op)) this.convertByName(op);
      else if (isLoweredHere(op)) this.convertPluginOp(op);
      else this.foreign.copy(op);
    } catch (error) {
      throw error instanceof CompileError ? error.at(op.location) : error;
    }
    builder.location = location;
  }

  private convertCall(op: Operation): void {
    const { body } = this.symbols.get(func.call.read(op).callee);
    body.arguments.forEach((argument, at) => {
      this.forward(argument, op.operands[at]);
      this.callArguments.set(argument, op.operands[at]);
    });
    this.convertBlock(body).forEach((returned, at) => this.forward(op.results[at], returned));
  }

  private convertPluginOp(op: Operation): void {
    const inputs = op.operands.map((operand) => this.tensorOf(operand));
    this.bindResults(op, applyOwnLowering(inputs, { op, builder: this.builder, options: this.options }));
  }

  private convertByName(op: Operation): void {
    const constant = constantOf(this.builder, op);
    if (constant) return this.bind(op.result, constant[0]);
    const written = nameOf(op);
    const args = op.operands.map((operand) => this.valueOf(operand));
    const declared = unpackedResultsOf(op).map(({ type }) => readTorchTensorType(type) ?? {});
    const results = dispatch(this.builder, definedNameOf(written) ?? written, args, declared, () =>
      layoutOf(op.operands[0], this),
    );
    const [[first], [self]] = [results, args];
    const variable = op.operands.length > 0 ? this.mutableOf(op.operands[0]) : undefined;
    if (functionalTwinOf(written) && first instanceof Tensor && self instanceof Tensor) {
      if (!variable && !isUnobserved(op.operands[0], op))
        refuseUpdate(this.builder, 'an argument, or a tensor that is read again,');
      variable?.update(first, this.depth);
      return variable ? this.forward(op.result, op.operands[0]) : this.bind(op.result, first.convert(self.type));
    }
    this.bindResults(op, results);
    if (!variable || !isView(written)) return;
    for (const each of [variable, ...op.results.map((result) => this.mutableOf(result))])
      if (each) each.isShared = true;
  }

  bindResults(op: Operation, results: readonly TorchValue[]): void {
    // Exporters may give each item of a list a result of its own.
    const [first] = results;
    const isSpread =
      results.length === 1 && Array.isArray(first) && op.results.every(({ type }) => readTorchTensorType(type));
    const values: readonly TorchValue[] = isSpread ? first : results;
    op.results.forEach((result, at) => {
      if (at >= values.length && result.isUsed)
        this.builder.invalid(
          `${nameOf(op)} has ${plural(values.length, 'result')}, but ${op.results.length} are declared`,
        );
      if (result.isUsed) this.bind(result, values[at]);
    });
  }
}
