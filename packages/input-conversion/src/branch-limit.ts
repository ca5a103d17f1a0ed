// Branches and switches become ifs within one another, and so must be few enough for every later recursion.
import { standardInput } from '@weft/dialect-standard';
import { checkLimit, CompileError, type Block, type Operation } from '@weft/ir-core';

/** `enclosing` counts those of the ops around `op`. */
export function checkBranches(op: Operation, enclosing = 0): void {
  const blocks = op.regions.flatMap((region) => region.blocks);
  const cases = standardInput.scf.indexSwitch.match(op)?.cases.length ?? 0;
  const count = blocks.reduce((sum, block) => sum + edgeCountOf(block), enclosing + cases);
  try {
    checkLimit('branches', count);
  } catch (error) {
    throw error instanceof CompileError ? error.at(op.location) : error;
  }
  for (const block of blocks)
    for (let inner = block.first; inner; inner = inner.next) if (inner.regions.length > 0) checkBranches(inner, count);
}

function edgeCountOf({ last }: Block): number {
  const successors = last?.attributes.successors;
  return successors?.kind === 'array' ? successors.elements.length : 0;
}
