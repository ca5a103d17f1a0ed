// Refuses a module that is small as written, but too large or too deep once its calls are inlined.
import { CompileError } from './diagnostics.ts';
import { checkLimit } from './limits.ts';
import type { Operation } from './operation.ts';
import { isPublic, referencedSymbols, SymbolTable } from './symbol-table.ts';

interface Extent {
  readonly operations: number;
  readonly levels: number;
}

const NOTHING: Extent = { operations: 0, levels: 0 };
const LEAF: Extent = { operations: 1, levels: 0 };

/** It takes time in step with the module as written. */
export function checkInlinedSize(module: Operation): void {
  const symbols = new SymbolTable(module);
  const extents = new Map<Operation, Extent>();

  const extentOfSymbol = (symbol: Operation, level: number): Extent => {
    const known = extents.get(symbol);
    if (known) return known;
    // Recursion is refused later, with all else that is not supported.
    extents.set(symbol, NOTHING);
    const extent = extentOf(symbol, level);
    extents.set(symbol, extent);
    return extent;
  };

  const extentOf = (op: Operation, level: number): Extent => {
    const callees = referencedSymbols(op).flatMap((name) => {
      const symbol = symbols.find(name);
      return symbol && symbol.regions.length > 0 && !symbol.has('symbol-table') ? symbol : [];
    });
    if (callees.length === 0 && op.regions.length === 0) return LEAF;
    let [operations, levels] = [1, 0];
    const include = (part: Extent, nesting: number): void => {
      operations += part.operations;
      levels = Math.max(levels, part.levels + nesting);
    };
    try {
      checkLimit('regions', level + 1);
      for (const callee of callees) include(extentOfSymbol(callee, level), 0);
      for (const { blocks } of op.regions)
        for (const block of blocks)
          for (let inner = block.first; inner; inner = inner.next) include(extentOf(inner, level + 1), 1);
      checkLimit('regions', level + levels);
      checkLimit('operations', operations);
    } catch (error) {
      throw error instanceof CompileError ? error.at(op.location) : error;
    }
    return { operations, levels };
  };

  let total = 0;
  for (const op of module.body.operations) {
    const { operations } = extentOfSymbol(op, 0);
    if (isPublic(op)) checkLimit('operations', (total += operations));
  }
}
