// Checks the IR's structure, and each op against its definition.
import { CompileError, InvalidInputError } from './diagnostics.ts';
import type { Block, Operation, Value } from './operation.ts';
import { symbolNameOf, SymbolTable } from './symbol-table.ts';
import { UNKNOWN_TYPE } from './types.ts';

/** Throws an `InvalidInputError` at the first fault. Unregistered ops, and those that use their results, are passed over. */
export function verify(root: Operation): void {
  const references: [Operation, SymbolTable][] = [];
  verifyOperation(root, new Set(), undefined, references);
  // References come last, so that each symbol's own fields can be trusted.
  for (const [op, symbols] of references) check(op, () => op.definition.verifySymbols?.(op, symbols));
}

function verifyOperation(
  op: Operation,
  visible: Set<Value>,
  symbols: SymbolTable | undefined,
  references: [Operation, SymbolTable][],
): void {
  const missing = op.operands.findIndex((value) => !visible.has(value));
  if (missing >= 0) check(op, () => `uses operand ${missing} where it is not defined`);
  if (op.has('terminator') && op.next) check(op, () => 'must be the last operation in its block');

  if (op.has('symbol-table')) check(op, () => op.definition.verify?.(op) ?? duplicateSymbol(op.body));
  const innerSymbols = op.has('symbol-table') ? new SymbolTable(op) : symbols;
  let isKnown = !op.has('unregistered') && !op.operands.some((value) => value.type === UNKNOWN_TYPE);
  for (const { blocks } of op.regions) {
    const inner = op.has('isolated') ? new Set<Value>() : visible;
    for (const block of blocks) {
      for (const argument of block.arguments) inner.add(argument);
      for (let nested = block.first; nested; nested = nested.next)
        verifyOperation(nested, inner, innerSymbols, references);
      if (block.last?.has('unregistered') || block.last?.operands.some((value) => value.type === UNKNOWN_TYPE))
        isKnown = false;
      else if (isKnown && !op.has('symbol-table') && !op.has('no-terminator')) check(op, () => void block.terminator);
    }
    if (inner === visible) for (const block of blocks) forget(block, inner);
  }

  if (isKnown) check(op, () => op.definition.verify?.(op));
  if (isKnown && symbols && op.definition.verifySymbols) references.push([op, symbols]);
  for (const result of op.results) visible.add(result);
}

function forget(block: Block, visible: Set<Value>): void {
  for (const argument of block.arguments) visible.delete(argument);
  for (let op = block.first; op; op = op.next) for (const result of op.results) visible.delete(result);
}

function duplicateSymbol(block: Block): undefined {
  const names = new Set<string | undefined>();
  for (const op of block.operations) {
    const name = symbolNameOf(op);
    if (name !== undefined && names.has(name)) check(op, () => `defines @${name}, which is already defined`);
    names.add(name);
  }
}

function check(op: Operation, findFault: () => string | undefined): void {
  try {
    const fault = findFault();
    if (fault !== undefined) throw new InvalidInputError(`'${op.name}' ${fault}`);
  } catch (error) {
    throw error instanceof CompileError ? error.at(op.location) : error;
  }
}
