// A conversion may be run by name before input conversion. It then retypes ops of which it knows nothing, or refuses.
import { InvalidInputError, UnsupportedError, verify, type Operation } from '@weft/ir-core';
import type { Conversion } from './conversion.ts';
import { isArithmetic, type Dataflow } from './dataflow.ts';

const KNOWN = /^(arith|flow|func|iree_linalg_ext|linalg|math|scf|tensor|util|weft)\./;
const NOTES = ['convert types after input conversion, as the flags do'];

/** Throws if the converted module has such an op that was not fit to be retyped. */
export function checkUnknownOps(module: Operation, { nodes }: Dataflow, { from, to }: Conversion): void {
  // Only `arith.bitcast` can be spared. Input conversion lowers the others to it.
  const bitcast = nodes.find(({ op }) => op.name.includes('bitcast') && !isArithmetic(op))?.op;
  if (bitcast)
    throw new UnsupportedError(`'${bitcast.name}' depends on the width of ${from.text}`, bitcast.location, NOTES);
  if (nodes.every(({ op }) => KNOWN.test(op.name))) return;
  try {
    verify(module);
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const { message, location } = error.diagnostic;
    throw new UnsupportedError(`${from.text} can't become ${to.text} here: ${message}`, location, NOTES);
  }
}
