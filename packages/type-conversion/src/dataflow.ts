// The graph of the values that a conversion concerns. A node is a set of operands and values that must share a type.
import { linalg } from '@weft/dialect-linalg';
import { arith, func, isControlFlow, scf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  referencedSymbols,
  SymbolTable,
  walk,
  type Attribute,
  type Operation,
  type Type,
  type Use,
  type Value,
} from '@weft/ir-core';
import type { Constant } from './conversion.ts';

/** An op, and which of its independent types. In a function, `n` is an argument and `~n` a result. */
type Place = readonly [op: Operation, slot: number];

/** The slot of an op that has one type throughout, and of what belongs to no other slot. */
const WHOLE = Infinity;

export class Node {
  readonly inputs: Use[] = [];
  readonly values: Value[] = [];
  /** The node that gives each input. */
  readonly sources: Node[] = [];
  readonly readers: Node[] = [];
  facts = 0;
  /** Whether it keeps the old type. */
  isSpared = false;

  constructor(
    readonly op: Operation,
    readonly slot: number,
  ) {}
}

export class Dataflow {
  readonly nodes: Node[] = [];
  private readonly slots = new Map<Operation, Map<number, Node>>();
  private readonly tables = new Map<Operation, SymbolTable>();

  constructor(module: Operation, isConverted: (type: Type) => boolean) {
    const define = (value: Value): unknown => isConverted(value.type) && this.nodeOf(value).values.push(value);
    walk(module, (op) => {
      const { type } = op.attributes;
      if (type?.kind === 'type' && isConverted(type.value)) this.nodeAt([op, WHOLE]);
      for (const use of op.uses) if (isConverted(use.value.type)) this.connect(use);
      op.results.forEach(define);
      for (const region of op.regions) for (const block of region.blocks) block.arguments.forEach(define);
    });
  }

  readerOf(use: Use): Node {
    return this.nodeAt(this.placeOfUse(use));
  }

  private connect(use: Use): void {
    const [source, reader] = [this.nodeOf(use.value), this.readerOf(use)];
    reader.inputs.push(use);
    reader.sources.push(source);
    source.readers.push(reader);
  }

  private nodeOf(value: Value): Node {
    return this.nodeAt(value.definingOp ? this.placeOfResult(value.definingOp, value.index) : placeOfArgument(value));
  }

  private nodeAt([op, slot]: Place): Node {
    const nodes = this.slots.get(op) ?? new Map<number, Node>();
    if (!nodes.has(slot)) {
      const node = new Node(op, slot);
      this.nodes.push(node);
      this.slots.set(op, nodes.set(slot, node));
    }
    return nodes.get(slot) as Node;
  }

  private placeOfResult(op: Operation, index: number): Place {
    const target = this.targetOf(op);
    if (target) return [target, func.call.is(op) ? ~index : WHOLE];
    return [op, hasSlots(op) ? ~index : WHOLE];
  }

  private placeOfUse({ user, index }: Use): Place {
    const target = this.targetOf(user);
    if (target) return [target, func.call.is(user) ? index : WHOLE];
    if (user.has('terminator') && user.parent) return placeOfYield(user, user.parent, index);
    if (scf.whileOp.is(user)) return [user, index];
    return [user, hasSlots(user) ? trailingSlot(user, index, user.operands.length) : WHOLE];
  }

  /** The function that `op` calls, or the global that it loads or stores. */
  private targetOf(op: Operation): Operation | undefined {
    const [name] = func.call.is(op) || 'global' in op.attributes ? referencedSymbols(op) : [];
    if (name === undefined) return undefined;
    let module = op;
    while (module.parent && !module.has('symbol-table')) module = module.parent;
    const table = this.tables.get(module) ?? new SymbolTable(module);
    this.tables.set(module, table);
    return table.find(name);
  }
}

/** The ops whose results are independent of each other. Any other is taken to have one type throughout. */
function hasSlots(op: Operation): boolean {
  return isControlFlow(op) || linalg.generic.is(op) || util.optimizationBarrier.is(op);
}

/** The last operands, and the last block arguments, are those that become the results. */
function trailingSlot(op: Operation, index: number, count: number): number {
  const result = index - (count - op.results.length);
  return result >= 0 ? ~result : linalg.generic.is(op) ? index : WHOLE;
}

function placeOfArgument({ block, index }: Value): Place {
  const op = block?.region?.parent as Operation;
  if (func.func.is(op)) return [op, block === op.body ? index : WHOLE];
  if (scf.whileOp.is(op)) return [op, block === op.body ? index : ~index];
  return [op, hasSlots(op) ? trailingSlot(op, index, op.body.arguments.length) : WHOLE];
}

function placeOfYield(terminator: Operation, op: Operation, index: number): Place {
  if (func.func.is(op)) return [op, func.ret.is(terminator) || util.ret.is(terminator) ? ~index : WHOLE];
  if (scf.whileOp.is(op)) return [op, scf.condition.is(terminator) ? ~(index - 1) : index];
  return [op, hasSlots(op) ? ~index : WHOLE];
}

/** Whether `op` computes with its operands, rather than moving them or choosing among them. */
export function isArithmetic(op: Operation): boolean {
  return /^(arith|math)\./.test(op.name) && !arith.select.is(op) && !arith.constant.is(op);
}

/** The numbers that a constant op holds, or that a global starts with. */
export function constantOf({ attributes }: Operation): Constant | undefined {
  const value = (attributes.initial_value ?? attributes.value) as Attribute | undefined;
  return value?.kind === 'dense' || value?.kind === 'integer' || value?.kind === 'float' ? value : undefined;
}
