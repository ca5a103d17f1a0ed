// Walking, cloning and querying nested operations.
import { Block, Operation, Region, type Value } from './operation.ts';

/** Visits the operations nested in `root`, each after those nested in it. `visit` may erase or replace its operation. */
export function walk(root: Operation, visit: (op: Operation) => void): void {
  for (const region of root.regions) {
    for (const block of region.blocks) {
      for (let op = block.first, next; op; op = next) {
        next = op.next;
        if (op.regions.length > 0) walk(op, visit);
        visit(op);
      }
    }
  }
}

/** The values that `op`'s regions use from outside it, in order of first use. */
export function capturedValues(op: Operation): Value[] {
  if (op.regions.length === 0) return [];
  const captured = new Set<Value>();
  walk(op, ({ operands }) => {
    for (const value of operands) if (!op.contains(value.block?.region?.parent)) captured.add(value);
  });
  return [...captured];
}

/** Whether `op` can be dropped if unused, and merged with its equal. */
export function isPure(op: Operation): boolean {
  if (op.has('pure')) return true;
  if (!op.has('pure-if-body-is')) return false;
  for (const region of op.regions) {
    for (const block of region.blocks) {
      for (let nested = block.first; nested; nested = nested.next) {
        if (!nested.has('terminator') && !isPure(nested)) return false;
      }
    }
  }
  return true;
}

const isUsed = (value: Value): boolean => value.isUsed;

/** Whether the op has no effect, and nothing uses its results. */
export function isDead(op: Operation): boolean {
  return !op.results.some(isUsed) && isPure(op);
}

/** A detached deep copy. Operands are looked up in `mapping`, which also learns the copy's values. */
export function cloneOp(op: Operation, mapping = new Map<Value, Value>()): Operation {
  const clone = new Operation(
    op.definition,
    op.operands.map((value) => mapping.get(value) ?? value),
    op.results.map((result) => result.type),
    op.attributes,
    op.regions.map((region) => cloneRegion(region, mapping)),
    op.location,
  );
  op.results.forEach((result, index) => mapping.set(result, clone.results[index]));
  return clone;
}

/** A deep copy. `mapping` replaces the values that it has, and gains those that are copied. */
export function cloneRegion(region: Region, mapping = new Map<Value, Value>()): Region {
  const copy = new Region();
  for (const source of region.blocks) {
    const block = new Block();
    for (const argument of source.arguments) mapping.set(argument, block.addArgument(argument.type, argument.location));
    for (let op = source.first; op; op = op.next) block.insert(cloneOp(op, mapping));
    copy.append(block);
  }
  return copy;
}

/** The operation of `block` that is or contains `op`. */
export function ancestorIn(block: Block, op: Operation | undefined): Operation | undefined {
  while (op && op.block !== block) op = op.parent;
  return op;
}
