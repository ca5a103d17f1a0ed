// Branches between the blocks of a region. Input conversion restructures them as scf.
import { attr, defineOp, i1 } from '@weft/ir-core';
import type { Attribute, Block, Directive, Operation, Value } from '@weft/ir-core';
import { typesOf, verifyTypes } from '../type-rules.ts';

/** The positions, in the op's region, of the blocks that it may go to. */
const successors = attr.arrayOf(attr.integer);

/** `^label(%a : type), ...`, with one group of operands for each successor. */
function successorsFormat<Group extends string>(
  ...groups: Group[]
): Directive<Record<Group, readonly Value[]> & { successors: readonly number[] }> {
  return {
    attributes: ['successors'],
    parse(parser, { fields, attributes }) {
      const elements = groups.map((group, at): Attribute => {
        if (at > 0) parser.expect(',');
        const target = parser.successor();
        if (!parser.accept('(')) return target;
        const values = parser.operands();
        parser.expect(':');
        parser.typesOf(values);
        parser.expect(')');
        Object.assign(fields, { [group]: values });
        return target;
      });
      attributes.successors = { kind: 'array', elements };
    },
    print(printer, fields) {
      groups.forEach((group, at) => {
        const values: readonly Value[] = fields[group];
        if (at > 0) printer.token(',');
        printer.token(`^bb${fields.successors[at]}${values.length > 0 ? '(' : ''}`);
        if (values.length === 0) return;
        printer.operands(values);
        printer.token(':');
        printer.typesOf(values);
        printer.token(')');
      });
    },
  };
}

function verifyEdges(op: Operation, targets: readonly number[], ...passed: (readonly Value[])[]): string | undefined {
  const blocks: readonly Block[] = op.block?.region?.blocks ?? [];
  if (targets.length !== passed.length || targets.some((target) => target === 0 || !(target in blocks)))
    return 'must go to blocks of its region, other than the first';
  return passed
    .map((values, at) => verifyTypes('to pass values', values, typesOf(blocks[targets[at]].arguments)))
    .find(Boolean);
}

export const br = defineOp({
  name: 'cf.br',
  operands: { operands: 'many' },
  attributes: { successors },
  results: 0,
  traits: ['terminator'],
  format: [successorsFormat('operands'), 'attr-dict'],
  verify: (fields, op) => verifyEdges(op, fields.successors, fields.operands),
});

export const condBr = defineOp({
  name: 'cf.cond_br',
  operands: { condition: 'one', whenTrue: 'many', whenFalse: 'many' },
  attributes: { successors },
  results: 0,
  traits: ['terminator'],
  format: ['$condition `,`', successorsFormat('whenTrue', 'whenFalse'), 'attr-dict'],
  verify: (fields, op) =>
    verifyTypes('a condition', [fields.condition], [i1]) ??
    verifyEdges(op, fields.successors, fields.whenTrue, fields.whenFalse),
});
