// Outside a compilation no legality check follows, so ops that no dialect defines are refused as soon as they are read.
import { UnsupportedOps, walk, type Operation } from '@weft/ir-core';

const QUOTE = '"'.charCodeAt(0);

/** Even where they are allowed, they must be in the generic form: the parser skips any other, and so loses the operands. */
export function requireRegisteredOps(module: Operation, allowsUnregistered: boolean): void {
  const unsupported = new UnsupportedOps();
  walk(module, (op) => {
    if (!op.has('unregistered')) return;
    const { source, offset } = op.location;
    if (source?.bytes[offset] !== QUOTE)
      unsupported.add(op, { note: 'an unregistered op can be read only in the generic form' });
    else if (!allowsUnregistered)
      unsupported.add(op, { note: '--allow-unregistered-dialect keeps an unregistered op as it is' });
  });
  unsupported.throwIfAny();
}
