// What the ops of scf share: their terminator, and parts of their syntax.
import { Builder, typeListText, type Operation, type Printer, type Region } from '@weft/ir-core';
import { terminatorOp } from './terminator.ts';
import { typesOf } from './type-rules.ts';

export const yieldOp = terminatorOp('scf.yield');

/** The custom forms may leave out a `scf.yield` of nothing. */
export function terminated(region: Region): Region {
  if (!region.entry.last?.has('terminator')) yieldOp.build(new Builder(region.entry), {});
  return region;
}

export function printResultTypes(printer: Printer, op: Operation): void {
  if (op.results.length > 0) printer.token(`-> (${typeListText(typesOf(op.results))})`);
}
