// Branches between the blocks of a region. Input conversion restructures them as scf.
import { attr, defineOp, i1, typeListText } from '@weft/ir-core';
import type { Attribute, Block, Directive, Operation, Parser, Printer, Value } from '@weft/ir-core';
import { typesOf, verifyTypes } from '../type-rules.ts';

/** The positions, in the op's region, of the blocks that it may go to. */
const successors = attr.arrayOf(attr.integer);

/** `^label(%a : type)`. */
function parseEdge(parser: Parser): { target: Attribute; values: Value[] } {
  const target = parser.successor();
  if (!parser.accept('(')) return { target, values: [] };
  const values = parser.operands();
  parser.expect(':');
  parser.typesOf(values);
  parser.expect(')');
  return { target, values };
}

function edgeText(printer: Printer, target: number, values: readonly Value[]): string {
  const names = values.map((value) => printer.name(value)).join(', ');
  return `^bb${target}${values.length > 0 ? `(${names} : ${typeListText(typesOf(values))})` : ''}`;
}

/** Edges separated by commas, with one group of operands for each. */
function successorsFormat<Group extends string>(
  ...groups: Group[]
): Directive<Record<Group, readonly Value[]> & { successors: readonly number[] }> {
  return {
    attributes: ['successors'],
    parse(parser, { fields, attributes }) {
      const elements = groups.map((group, at): Attribute => {
        if (at > 0) parser.expect(',');
        const { target, values } = parseEdge(parser);
        Object.assign(fields, { [group]: values });
        return target;
      });
      attributes.successors = { kind: 'array', elements };
    },
    print: (printer, fields) =>
      printer.token(groups.map((group, at) => edgeText(printer, fields.successors[at], fields[group])).join(', ')),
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

interface Cases {
  readonly defaultOperands: readonly Value[];
  readonly caseOperands: readonly Value[];
  readonly case_operand_segments: readonly number[];
}

/** What a `cf.switch` passes to each successor. */
export function passedBySwitch({ defaultOperands, caseOperands, case_operand_segments }: Cases): (readonly Value[])[] {
  const rest = [...caseOperands];
  return [defaultOperands, ...case_operand_segments.map((count) => rest.splice(0, count))];
}

/** The first successor is the default, and each case has one of the others. */
export const switchOp = defineOp({
  name: 'cf.switch',
  operands: { flag: 'one', defaultOperands: 'many', caseOperands: 'many' },
  attributes: { successors, case_values: attr.withDefault(attr.integers, []), case_operand_segments: attr.integers },
  results: 0,
  traits: ['terminator'],
  format: [
    '$flag `:` type($flag) `,`',
    {
      attributes: ['successors', 'case_values', 'case_operand_segments'],
      parse(parser, { fields, attributes }) {
        parser.expect('[', 'default', ':');
        const fallback = parseEdge(parser);
        const cases: (typeof fallback & { value: number })[] = [];
        while (parser.accept(',')) {
          const value = parser.integer();
          parser.expect(':');
          cases.push({ value, ...parseEdge(parser) });
        }
        parser.expect(']');
        fields.defaultOperands = fallback.values;
        fields.caseOperands = cases.flatMap(({ values }) => values);
        fields.case_operand_segments = cases.map(({ values }) => values.length);
        fields.case_values = cases.map(({ value }) => value);
        attributes.successors = { kind: 'array', elements: [fallback, ...cases].map(({ target }) => target) };
      },
      print(printer, fields) {
        const edges = passedBySwitch(fields).map(
          (values, at) =>
            `${fields.case_values[at - 1] ?? 'default'}: ${edgeText(printer, fields.successors[at], values)}`,
        );
        printer.token(`[${edges.join(', ')}]`);
      },
    },
    'attr-dict',
  ],
  verify(fields, op) {
    if (fields.flag.type.kind !== 'integer' || fields.case_values.length !== fields.successors.length - 1)
      return 'needs an integer, and a successor for each case';
    if (!fields.case_values.every(Number.isSafeInteger)) return 'needs cases below 2^53 in magnitude';
    return verifyEdges(op, fields.successors, ...passedBySwitch(fields));
  },
});
