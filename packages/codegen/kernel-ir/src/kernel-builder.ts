// Builds kernels and routines: memory accesses, loops, branches and calls, on top of the pure expressions.

import { ExpressionBuilder, laneNumbers, type Operand } from './expression-builder.ts';
import { operandsOf } from './ir.ts';
import type { Barrier, Block, Kernel, KernelFunction, Routine, Statement, Value } from './ir.ts';
import { bitsType, bitWidth, byteWidth, computeType, formatType, isNarrowFloat, isSubByteInteger } from './types.ts';
import { narrowFloatTypes } from './types.ts';
import type { NarrowFloatType, NumberType, StorageType, ValueType } from './types.ts';

type Values = readonly Value[];

/** Ends a loop, with the given results, if the condition holds. */
export type ExitIf = (condition: Value, results: Values) => void;

/** An index counts elements of the access's storage type from its pointer. Accesses need no alignment beyond that. */
export class KernelBuilder extends ExpressionBuilder {
  private sharedCount = 0;

  /** The pointer `count` elements further on. */
  advance(storage: StorageType, pointer: Value, count: Operand): Value {
    return this.make('advance', 'pointer', 1, this.address(pointer, count), [byteWidth(storage)]);
  }

  /** Loads consecutive elements. Narrow floats are widened to f32. */
  load(storage: StorageType, pointer: Value, index: Operand, lanes = 1): Value {
    return this.decode(storage, this.make('load', rawType(storage), lanes, this.address(pointer, index)));
  }

  /** Loads one element into every lane. */
  loadSplat(storage: StorageType, pointer: Value, index: Operand, lanes: number): Value {
    if (lanes === 1 || byteWidth(storage) < 4) return this.splat(this.load(storage, pointer, index), lanes);
    return this.make('loadSplat', rawType(storage), lanes, this.address(pointer, index));
  }

  /** Loads lane i from `index + i * stride`, in the cheapest way that the stride allows. */
  loadStrided(storage: StorageType, pointer: Value, index: Operand, stride: Operand, lanes: number): Value {
    const step = this.index(stride).literal;
    if (step === 0) return this.loadSplat(storage, pointer, index, lanes);
    if (step === 1) return this.load(storage, pointer, index, lanes);
    if (step === -1) {
      const backwards = this.load(storage, pointer, this.sub(index, lanes - 1), lanes);
      return this.shuffle(backwards, backwards, laneNumbers(lanes).reverse());
    }
    if (step === 2) {
      // The second half starts an element early, so that it ends with the last one wanted.
      const [low, high] = [index, this.add(index, lanes - 1)].map((from) =>
        this.load(rawType(storage), pointer, from, lanes),
      );
      const picks = laneNumbers(lanes).map((lane) => 2 * lane + Number(2 * lane >= lanes));
      return this.decode(storage, this.shuffle(low, high, picks));
    }
    return this.gather(storage, pointer, this.strided(index, stride, lanes));
  }

  /** Loads each lane from its own index. */
  gather(storage: StorageType, pointer: Value, indices: Value): Value {
    const elements = this.unpack(indices).map((index) => this.load(rawType(storage), pointer, index));
    return this.decode(storage, this.pack(elements));
  }

  /** Stores the lanes to consecutive elements. Narrow floats are rounded to nearest even. */
  store(storage: StorageType, pointer: Value, index: Operand, value: Value): void {
    const [, position] = this.address(pointer, index);
    this.append({ kind: 'store', pointer, index: position, value: this.encode(storage, value) });
  }

  /** Stores lane i to `index + i * stride`. */
  storeStrided(storage: StorageType, pointer: Value, index: Operand, stride: Operand, value: Value): void {
    if (this.index(stride).literal === 1) this.store(storage, pointer, index, value);
    else this.scatter(storage, pointer, this.strided(index, stride, value.lanes), value);
  }

  /** Stores each lane to its own index, lowest lane first. */
  scatter(storage: StorageType, pointer: Value, indices: Value, value: Value): void {
    const elements = this.unpack(this.splat(this.encode(storage, value), indices.lanes));
    this.unpack(indices).forEach((index, lane) => this.store(rawType(storage), pointer, index, elements[lane]));
  }

  /** Asks for the memory at `pointer`, which must be valid, to be brought into the cache. */
  prefetch(pointer: Value): void {
    expectTypes('a prefetch', [pointer], [pointerType]);
    this.append({ kind: 'prefetch', pointer });
  }

  /** Promises that nothing writes what `pointer` leads to while the kernel runs. */
  assumeConstant(pointer: Value): void {
    this.scopes.constantPointers.add(pointer);
  }

  /** On a GPU: new memory of so many words, which the threads of a workgroup share. */
  shared(words: number): Value {
    return this.make('shared', 'pointer', 1, [this.index(this.sharedCount++)], [words]);
  }

  /** On a GPU. All the threads of the workgroup must reach it together. */
  barrier(memory: Barrier['memory'] = 'shared'): void {
    this.append({ kind: 'barrier', memory });
  }

  /** On a GPU: the value of the thread whose number is this one's xor `mask`. All the workgroup's threads must ask together. */
  exchange(value: Value, mask: Operand): Value {
    return this.make('exchange', value.type, 1, [value, this.index(mask)]);
  }

  /** On a GPU with tensor cores: see the op of this name. All the workgroup's threads must ask together. */
  multiplyMatrices(type: NarrowFloatType, lhs: Values, rhs: Values, sums: Values): Value[] {
    expectTypes('a product of matrices', [...lhs, ...rhs], Array<ValueType>(6).fill(i32));
    const operands = [this.pack(lhs), ...rhs, this.pack(sums)];
    return this.unpack(this.make('multiplyMatrices', 'f32', 4, operands, [narrowFloatTypes.indexOf(type)]));
  }

  /** Runs `body` for index = start, start + step, ... while it is below `end`. */
  loop(start: Operand, end: Operand, step: Operand, body: (index: Value) => void): void {
    this.for(start, end, step, [], (index) => {
      body(index);
      return [];
    });
  }

  /** As `loop`, carrying values from one iteration to the next. Returns the last ones. */
  for(
    from: Operand,
    to: Operand,
    by: Operand,
    initial: Values,
    next: (index: Value, carried: Values) => Values,
  ): Values {
    const [start, end, step] = [from, to, by].map((bound) => this.index(bound));
    // Not a number unless both bounds are constants.
    const extent = start === end ? 0 : Number(end.literal) - Number(start.literal);
    if (extent <= 0) return initial;
    if (extent <= Number(step.literal)) return expectTypes('the carried values', next(start, initial), initial);
    return this.forWithExits(start, end, step, initial, next);
  }

  /** As `for`. The body, outside any branch or loop of its own, may call `exitIf` to finish early with given results. */
  forWithExits(
    from: Operand,
    to: Operand,
    by: Operand,
    initial: Values,
    next: (index: Value, carried: Values, exitIf: ExitIf) => Values,
  ): Values {
    const [start, end, step] = [from, to, by].map((bound) => this.index(bound));
    expectTypes('the bounds of a loop', [start, end, step], [i32, i32, i32]);
    if (Number(step.literal) <= 0) throw new Error(`the step of a loop must be positive, not ${step.literal}`);
    let variables: Values = [];
    const body = this.scopes.nest('loop', () => {
      const { depth } = this.scopes;
      const exitIf: ExitIf = (condition, values) => {
        if (this.scopes.depth !== depth) throw new Error('an exit must be directly in its loop');
        expectTypes('an exit', [condition, ...values], [i1, ...initial]);
        this.append({ kind: 'exit', condition, values });
      };
      variables = this.variables([i32, ...initial]);
      return expectTypes('the carried values', next(variables[0], variables.slice(1), exitIf), initial);
    });
    const [index, ...carried] = variables;
    const results = this.variables(initial);
    this.append({ kind: 'for', index, start, end, step, initial, carried, body, results });
    return results;
  }

  /** Replaces the carried values with `next` of them for as long as `condition` holds. Returns the last ones. */
  while(initial: Values, condition: (carried: Values) => Value, next: (carried: Values) => Values): Values {
    let carried: Values = [];
    let body: Block = { statements: [], yields: [] };
    const test = this.scopes.nest('loop', () => {
      carried = this.variables(initial);
      const proceed = expectTypes('the condition of a loop', [condition(carried)], [i1]);
      body = this.scopes.nest('branch', () => expectTypes('the carried values', next(carried), initial));
      return proceed;
    });
    const results = this.variables(initial);
    this.append({ kind: 'while', initial, carried, test, body, results });
    return results;
  }

  /** Runs one of two branches, on a scalar condition. */
  when(condition: Value, whenTrue: () => void, whenFalse?: () => void): void {
    const yieldNothing = (build?: () => void) => (): Values => {
      build?.();
      return [];
    };
    this.if(condition, yieldNothing(whenTrue), yieldNothing(whenFalse));
  }

  /** As `when`, returning the values of the branch taken. */
  if(condition: Value, buildTrue: () => Values, buildFalse: () => Values): Values {
    expectTypes('the condition of a branch', [condition], [i1]);
    if (condition.literal !== undefined) return condition.literal ? buildTrue() : buildFalse();
    const whenTrue = this.scopes.nest('branch', buildTrue);
    const whenFalse = this.scopes.nest('branch', buildFalse);
    const results = this.variables(expectTypes('the results of a branch', whenFalse.yields, whenTrue.yields));
    this.append({ kind: 'if', condition, whenTrue, whenFalse, results });
    return results;
  }

  call(callee: Routine, inputs: readonly Operand[]): Values {
    const operands = inputs.map((input, position) => {
      const { type, lanes } = callee.parameters[position] ?? i32;
      return typeof input === 'object' ? input : this.constant(type, input, lanes);
    });
    expectTypes(`the arguments of ${callee.name}`, operands, callee.parameters);
    const results = this.variables(callee.results);
    this.append({ kind: 'call', callee, operands, results });
    return results;
  }

  /** Builds the one function that this builder is for. */
  function(name: string, types: readonly ValueType[], build: (parameters: Values) => Values): KernelFunction {
    const parameters = this.variables(types);
    const body = this.scopes.finish(build(parameters));
    return { name, parameters, body, valueCount: this.scopes.valueCount };
  }

  private variables(types: readonly ValueType[]): Values {
    return types.map((type) => this.scopes.variable(type));
  }

  private append(statement: Statement): void {
    this.scopes.append(statement, operandsOf(statement));
  }

  private address(pointer: Value, index: Operand): Value[] {
    const operands = [pointer, this.index(index)];
    expectTypes('an address', operands, [pointerType, i32]);
    return operands;
  }

  private strided(index: Operand, stride: Operand, lanes: number): Value {
    return this.pack(laneNumbers(lanes).map((lane) => this.add(index, this.mul(stride, lane))));
  }

  private decode(storage: StorageType, raw: Value): Value {
    if (isNarrowFloat(storage)) return this.fromBits(storage, raw);
    return storage === 'i1' ? this.ne(raw, 0) : raw;
  }

  private encode(storage: StorageType, value: Value): Value {
    if (isNarrowFloat(storage)) return this.toBits(storage, value);
    if (value.type !== computeType(storage)) throw new Error(`cannot store ${formatType(value)} as ${storage}`);
    if (isSubByteInteger(storage)) return this.extendBits(value, bitWidth(storage), false);
    return storage === 'i1' ? this.convertU(value, 'i8') : value;
  }
}

const i1: ValueType = { type: 'i1', lanes: 1 };
/** The type of one 32-bit integer. */
export const i32: ValueType = { type: 'i32', lanes: 1 };
/** The type of one address. */
export const pointerType: ValueType = { type: 'pointer', lanes: 1 };

/** The type in which the IR moves an element to and from memory. */
function rawType(storage: StorageType): NumberType {
  return isNarrowFloat(storage) ? bitsType(storage) : storage === 'i1' ? 'i8' : computeType(storage);
}

function expectTypes(what: string, values: Values, types: readonly ValueType[]): Values {
  const matches = (value: Value, at: number) => value.type === types[at].type && value.lanes === types[at].lanes;
  if (values.length === types.length && values.every(matches)) return values;
  const format = (list: readonly ValueType[]) => `(${list.map(formatType).join(', ')})`;
  throw new Error(`${what} must be ${format(types)}, not ${format(values)}`);
}

/** What a CPU kernel is given. */
export interface KernelParameters {
  /** The call processes the work items from `begin` up to `end`. What an item is, is the kernel's own choice. */
  readonly begin: Value;
  readonly end: Value;
  /** Memory private to the thread, aligned to 64 bytes. */
  readonly scratch: Value;
  /** The last item that this thread ran in this dispatch, which left `scratch` as it is now; or -1. */
  readonly previous: Value;
  readonly bindings: Values;
  readonly scalars: Values;
}

/** Builds an entry point that takes the given numbers of buffers and i32 scalars. */
export function buildKernel(
  { name, bindings, scalars = 0 }: { name: string; bindings: number; scalars?: number },
  build: (b: KernelBuilder, parameters: KernelParameters) => void,
): Kernel {
  const b = new KernelBuilder();
  const words = [...Array<ValueType>(bindings).fill(pointerType), ...Array<ValueType>(scalars).fill(i32)];
  const built = b.function(name, [i32, i32, pointerType, i32, ...words], ([begin, end, scratch, previous, ...rest]) => {
    build(b, { begin, end, scratch, previous, bindings: rest.slice(0, bindings), scalars: rest.slice(bindings) });
    return [];
  });
  return { ...built, bindingCount: bindings, scalarCount: scalars };
}

/** Builds a routine's body, and checks the types of its results. */
export function buildRoutine(routine: Routine): KernelFunction {
  const b = new KernelBuilder();
  return b.function(routine.name, routine.parameters, (parameters) =>
    expectTypes(`the results of ${routine.name}`, routine.build(b, parameters), routine.results),
  );
}
