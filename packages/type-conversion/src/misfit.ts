// The error for a constant that the new type cannot hold.
import { InvalidInputError, symbolNameOf, symbolText, type ScalarValue, type Use } from '@weft/ir-core';
import type { Node } from './dataflow.ts';

export function misfit(value: ScalarValue, type: string, { op }: Node, uses: readonly Use[]): InvalidInputError {
  const name = symbolNameOf(op);
  const what = name === undefined ? `the constant ${value}` : `the value ${value} in ${symbolText(name)}`;
  // A scalar constant is shared by all that use its value, so only a use has a place in the source.
  const { location } = op.results.at(0)?.type.kind === 'tensor' ? op : (uses.at(0)?.user ?? op);
  return new InvalidInputError(`${what} does not fit in ${type}`, location, [
    'change the constant, or compile without the demotion',
  ]);
}
