// Runs the blocks of one call, op by op.
import { ancestorIn, areCompatibleShapes, UnsupportedError } from '@weft/ir-core';
import type { Block, Operation, Value } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { arithSemantics } from './ops/arith.ts';
import { controlSemantics } from './ops/control.ts';
import { linalgSemantics } from './ops/linalg.ts';
import { tensorSemantics } from './ops/tensor.ts';
import { ScalarProgram, type Adjuster } from './scalar/program.ts';
import { fault, type Frame } from './semantics.ts';
import { shapeText } from './storage.ts';

const EVALUATORS = new Map([...arithSemantics, ...controlSemantics, ...linalgSemantics, ...tensorSemantics]);

/** What the calls into one module share. */
export interface ModuleState {
  readonly globals: Map<string, Tensor>;
  readonly programs: Map<Block | Operation, ScalarProgram>;
  readonly lastUses: Map<Block, LastUses>;
  readonly adjust: Adjuster;
  global(name: string): Tensor;
  call(symbol: string, values: readonly Tensor[]): Tensor[];
  trace(key: string, values: readonly Tensor[]): void;
}

/** For each op of a block, the values of that block that nothing after it needs. */
type LastUses = ReadonlyMap<Operation, readonly Value[]>;

export class CallFrame implements Frame {
  private readonly values = new Map<Value, Tensor>();

  constructor(private readonly state: ModuleState) {}

  get(value: Value): Tensor {
    const tensor = this.values.get(value);
    if (!tensor) throw new Error('a value is used before it is computed');
    return tensor;
  }

  getAll(values: readonly Value[]): Tensor[] {
    return values.map((value) => this.get(value));
  }

  integer(value: Value | number): number {
    return typeof value === 'number' ? value : Number(this.get(value).data[0]);
  }

  global(name: string): Tensor {
    return this.state.global(name);
  }

  setGlobal(name: string, value: Tensor): void {
    this.state.globals.set(name, value);
  }

  call(symbol: string, values: readonly Tensor[]): Tensor[] {
    return this.state.call(symbol, values);
  }

  trace(key: string, values: readonly Tensor[]): void {
    this.state.trace(key, values);
  }

  program(source: Block | Operation): ScalarProgram {
    return cached(this.state.programs, source, () => new ScalarProgram(source, this.state.adjust)).bind((value) =>
      this.get(value),
    );
  }

  run(block: Block, values: readonly Tensor[]): Tensor[] {
    const [{ terminator }, lastUses] = [block, cached(this.state.lastUses, block, () => findLastUses(block))];
    block.arguments.forEach((argument, at) => this.values.set(argument, values[at]));
    for (let op = block.first; op && op !== terminator; op = op.next) {
      this.execute(op);
      for (const value of lastUses.get(op) ?? []) this.values.delete(value);
    }
    return this.getAll(terminator.operands);
  }

  private execute(op: Operation): void {
    const evaluate = EVALUATORS.get(op.definition);
    if (!evaluate) throw new UnsupportedError(`the interpreter can't run '${op.name}'`, op.location);
    evaluate(op, this).forEach((result, at) => {
      const { type } = op.results[at];
      if (type.kind === 'tensor' && !areCompatibleShapes(type.shape, result.shape)) {
        fault(op, `gives shape ${shapeText(result.shape)} for ${type.text}`);
      }
      this.values.set(op.results[at], result);
    });
  }
}

function cached<Key, Item>(cache: Map<Key, Item>, key: Key, create: () => Item): Item {
  const item = cache.get(key) ?? create();
  cache.set(key, item);
  return item;
}

function findLastUses(block: Block): LastUses {
  const ops = block.operations;
  const order = new Map<Operation | undefined, number>(ops.map((op, at) => [op, at]));
  const lastUses = new Map<Operation, Value[]>();
  ops.forEach((op, at) => {
    for (const value of op.results) {
      const last = value.uses.reduce((end, { user }) => Math.max(end, order.get(ancestorIn(block, user)) ?? end), at);
      cached(lastUses, ops[last], () => []).push(value);
    }
  });
  return lastUses;
}
