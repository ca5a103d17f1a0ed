// An insertion point and a location, at which op definitions build operations.
import { UNKNOWN_LOCATION, type Location } from './location.ts';
import { Block, Region, type Operation, type Value } from './operation.ts';
import { cloneOp } from './traversal.ts';
import type { Type } from './types.ts';

/** Says where new operations go, and what location they get. */
export class Builder {
  /** Inserts before `before`, or else at the end of `block`. New operations get `location`. */
  constructor(
    readonly block: Block,
    public location: Location = UNKNOWN_LOCATION,
    readonly before?: Operation,
  ) {}

  /** Inserts before `op`, with its location. */
  static before(op: Operation): Builder {
    if (!op.block) throw new Error(`${op.name} is in no block`);
    return new Builder(op.block, op.location, op);
  }

  insert(op: Operation): Operation {
    this.block.insert(op, this.before);
    return op;
  }

  clone(op: Operation, mapping?: Map<Value, Value>): Operation {
    return this.insert(cloneOp(op, mapping));
  }

  /** Clones `block` here with `values` for its arguments, and gives what its terminator would have been given. */
  inline(block: Block, values: readonly Value[], mapping = new Map<Value, Value>()): Value[] {
    block.arguments.forEach((argument, index) => mapping.set(argument, values[index]));
    for (let op = block.first; op && op !== block.last; op = op.next) this.clone(op, mapping);
    return block.terminator.operands.map((value) => mapping.get(value) ?? value);
  }

  /** A new region of one block, which `fill` fills and terminates. */
  region(argumentTypes: readonly Type[], fill: (builder: Builder, values: readonly Value[]) => void): Region {
    const block = new Block(argumentTypes);
    const region = new Region(block);
    fill(new Builder(block, this.location), block.arguments);
    return region;
  }
}
