// Finds the code that the host runs: the bodies of functions and initializers, and the control flow in them.
import { func, isControlFlow } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { capturedValues, type Block, type Operation, type Value } from '@weft/ir-core';

/** The module's functions and initializers. Those inside executables are not among them. */
export function callablesOf(module: Operation): Operation[] {
  return module.body.operations.filter((op) => func.func.is(op) || util.initializer.is(op));
}

/** The host blocks of a module or of one callable, each before those nested in it. */
export function hostBlocks(root: Operation): Block[] {
  return hostCode(root).blocks;
}

/** The ops of those blocks, each after the ops that it depends on. It is a snapshot. */
export function hostOps(root: Operation): Operation[] {
  return hostCode(root).ops;
}

/** Nearly every pass starts here, so it is one traversal. */
function hostCode(root: Operation): { blocks: Block[]; ops: Operation[] } {
  const blocksOf = (op: Operation): Block[] => op.regions.flatMap((region) => region.blocks);
  const blocks = (root.has('symbol-table') ? callablesOf(root) : [root]).flatMap(blocksOf);
  const ops: Operation[] = [];
  for (const block of blocks) {
    for (let op = block.first; op; op = op.next) {
      ops.push(op);
      if (isControlFlow(op)) blocks.push(...blocksOf(op));
    }
  }
  return { blocks, ops };
}

/** The operands of `op`, and the values that its regions capture. */
export function dependenciesOf(op: Operation): readonly Value[] {
  return op.regions.length > 0 ? [...op.operands, ...capturedValues(op)] : op.operands;
}
