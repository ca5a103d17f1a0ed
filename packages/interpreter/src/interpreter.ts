// A module's globals, and calls to its functions.
import { areCompatibleShapes, plural, SymbolTable, type Operation, type Type } from '@weft/ir-core';
import { entryPointOf, flow } from '@weft/dialect-flow';
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { formatTensorType, isScalar, tensorFromValues, WeftError, zeroTensor } from '@weft/module-format';
import type { Scalar, Tensor } from '@weft/module-format';
import { declaredType, toDeclared, toStored } from './abi.ts';
import { CallFrame, type ModuleState } from './call-frame.ts';
import type { Adjuster } from './scalar/program.ts';
import { storedType, tensorFromDense } from './storage.ts';

/** A scalar may be given as it is, or as a tensor of rank 0. */
export type Argument = Tensor | Scalar;

export interface InterpreterOptions {
  /** False leaves the module's initializers to be run one by one. */
  readonly initialize?: boolean;
  /** Takes the values of each `flow.tensor.trace`. */
  onTrace?(key: string, values: readonly Tensor[]): void;
  /** May give a function that changes each float which a scalar op computes, to see how errors spread. */
  readonly adjust?: Adjuster;
}

/** Runs a verified module. Ops must not change once they have run, since their bodies are compiled only once. */
export class Interpreter {
  private readonly symbols: SymbolTable;
  private readonly state: ModuleState = {
    globals: new Map(),
    programs: new Map(),
    lastUses: new Map(),
    global: (name) => this.global(name),
    call: (symbol, values) => this.call(symbol, values),
    trace: (key, values) => this.options.onTrace?.(key, values),
    adjust: (op) => this.options.adjust?.(op),
  };

  constructor(
    module: Operation,
    private readonly options: InterpreterOptions = {},
  ) {
    const { initialize = true } = options;
    this.symbols = new SymbolTable(module);
    if (initialize) for (const op of module.body.operations) if (util.initializer.is(op)) this.runInitializer(op);
  }

  runInitializer(initializer: Operation): void {
    new CallFrame(this.state).run(initializer.body, []);
  }

  /** What a global holds at present. Without an initial value, it starts as zeros. */
  global(name: string): Tensor {
    const known = this.state.globals.get(name);
    if (known) return known;
    const { type, initial_value: elements } = util.global.read(this.symbols.get(name));
    if (elements?.kind === 'parameter') throw new WeftError(`@${name} is an external parameter; import it first`);
    const shape = type.kind === 'tensor' ? type.shape : [];
    const initial = elements?.kind === 'dense' ? tensorFromDense(elements) : zeroTensor(storedType(type), shape);
    this.state.globals.set(name, initial);
    return initial;
  }

  /**
   * Calls a function or an executable on values as the IR types them. A scalar result is a tensor of rank 0, and an
   * `index` is an `i64`. Results may share their elements with arguments, constants and globals: don't modify them.
   */
  call(callee: string | Operation, values: readonly Argument[]): Tensor[] {
    const op = this.resolve(callee, values.length);
    const { sym_name: name, function_type: type } = func.func.read(op);
    const tensors = values.map((value, at) => {
      const tensor = isScalar(value) ? tensorFromValues(storedType(type.inputs[at]), [], [value]) : value;
      return fits(tensor, type.inputs[at]) ? tensor : rejectArgument(name, at, type.inputs[at].text, tensor);
    });
    return new CallFrame(this.state).run(op.body, tensors);
  }

  /** Calls a function as the runtime would: on tensors of the declared types, which may be unsigned or complex. */
  run(callee: string | Operation, tensors: readonly Tensor[]): Tensor[] {
    const op = this.resolve(callee, tensors.length);
    const { sym_name: name, function_type: type, arg_attrs, res_attrs } = func.func.read(op);
    const values = tensors.map((tensor, at) => {
      const declared = declaredType(type.inputs[at], arg_attrs[at]);
      if (tensor.type !== declared) rejectArgument(name, at, `of type ${declared}`, tensor);
      return toStored(tensor, storedType(type.inputs[at]));
    });
    return this.call(op, values).map((result, at) => toDeclared(result, declaredType(type.results[at], res_attrs[at])));
  }

  private resolve(callee: string | Operation, argumentCount: number): Operation {
    const symbol = typeof callee === 'string' ? this.symbols.find(callee) : callee;
    const op = symbol && flow.executable.is(symbol) ? entryPointOf(symbol) : symbol;
    const fields = func.func.match(op);
    if (!op || !fields)
      throw new WeftError(`the module has no function @${typeof callee === 'string' ? callee : callee.name}`);
    const expected = fields.function_type.inputs.length;
    if (argumentCount === expected) return op;
    throw new WeftError(`@${fields.sym_name} takes ${plural(expected, 'argument')}, but got ${argumentCount}`);
  }
}

function fits(tensor: Tensor, type: Type): boolean {
  return (
    tensor.type === storedType(type) && areCompatibleShapes(tensor.shape, type.kind === 'tensor' ? type.shape : [])
  );
}

function rejectArgument(name: string, position: number, expected: string, { type, shape }: Tensor): never {
  throw new WeftError(`argument ${position} of @${name} must be ${expected}, but is ${formatTensorType(type, shape)}`);
}
