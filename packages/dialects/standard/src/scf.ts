// The scf dialect: structured control flow. The dynamic sizes of a carried tensor may change from turn to turn.
import { attr, defineOp, functionType, i1, index, Region } from '@weft/ir-core';
import { scalarValueOf } from './constant.ts';
import { printResultTypes, terminated } from './scf-syntax.ts';
import { typesOf, verifyTypes } from './type-rules.ts';

export { yieldOp } from './scf-syntax.ts';

/** The body takes the counter, then the carried values. The step must be positive. Only inputs have `unsignedCmp`. */
export const forOp = defineOp({
  name: 'scf.for',
  operands: { lower: 'one', upper: 'one', step: 'one', initial: 'many' },
  attributes: { unsignedCmp: attr.flag },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [
    {
      attributes: ['unsignedCmp'],
      parse(parser, state) {
        const { fields } = state;
        fields.unsignedCmp = parser.accept('unsigned');
        const counter = parser.argument(index);
        [fields.lower, fields.upper, fields.step] = ['=', 'to', 'step'].map((word) => {
          parser.expect(word);
          return parser.operand();
        });
        const carried = parser.accept('iter_args') ? parser.assignments() : { declarations: [], values: [] };
        fields.initial = carried.values;
        state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
        const type = parser.accept(':') ? parser.type() : index;
        state.regions.push(terminated(parser.region([{ ...counter, type }, ...carried.declarations])));
      },
      print(printer, { lower, upper, step, initial, unsignedCmp }, op) {
        if (unsignedCmp) printer.token('unsigned');
        const [counter, ...carried] = op.body.arguments;
        const [name, from, to, by] = [counter, lower, upper, step].map((value) => printer.name(value));
        printer.token(`${name} = ${from} to ${to} step ${by}`);
        if (initial.length > 0) printer.token(`iter_args${printer.assignmentsText(carried, initial)}`);
        printResultTypes(printer, op);
        if (counter.type !== index) printer.token(`: ${counter.type.text}`);
        printer.region(op.regions[0], { declared: true });
      },
    },
    'attr-dict',
  ],
  infer: ({ initial }) => typesOf(initial),
  verify: ({ lower, upper, step, initial }, op) =>
    verifyTypes('bounds', [upper, step], [lower.type, lower.type]) ??
    verifyTypes('block arguments', op.body.arguments, typesOf([lower, ...initial])) ??
    verifyTypes('to yield values', op.body.terminator.operands, typesOf(initial)) ??
    verifyTypes('results', op.results, typesOf(initial)) ??
    ((scalarValueOf(step) ?? 1) <= 0 && 'needs a positive step'),
});

/** The second region is empty where there is no `else`. */
export const ifOp = defineOp({
  name: 'scf.if',
  operands: { condition: 'one' },
  results: 'many',
  regions: 2,
  traits: ['pure-if-body-is'],
  format: [
    '$condition',
    {
      parse(parser, state) {
        state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
        state.regions.push(terminated(parser.region([])));
        state.regions.push(parser.accept('else') ? terminated(parser.region([])) : new Region());
      },
      print(printer, _, op) {
        printResultTypes(printer, op);
        printer.region(op.regions[0]);
        if (op.regions[1].blocks.length === 0) return;
        printer.token('else');
        printer.region(op.regions[1]);
      },
    },
    'attr-dict',
  ],
  verify({ condition }, op) {
    const branches = op.results.length > 0 ? op.regions : op.regions.filter((region) => region.blocks.length > 0);
    const faults = branches.map(({ entry }) =>
      verifyTypes('to yield values', entry.terminator.operands, typesOf(op.results)),
    );
    return verifyTypes('a condition', [condition], [i1]) ?? faults.find(Boolean);
  },
  fold({ condition }, op, builder) {
    const known = scalarValueOf(condition);
    if (known === undefined) return undefined;
    const [branch] = op.regions[known ? 0 : 1].blocks;
    return branch ? builder.inline(branch, []) : [];
  },
});

export const condition = defineOp({
  name: 'scf.condition',
  operands: { condition: 'one', forwarded: 'many' },
  results: 0,
  traits: ['terminator'],
  format: '`(` $condition `)` attr-dict [ $forwarded `:` type($forwarded) ]',
  verify: (fields) => verifyTypes('a condition', [fields.condition], [i1]),
});

/** The first region ends in `scf.condition`, which forwards values to the second region or to the results. */
export const whileOp = defineOp({
  name: 'scf.while',
  operands: { initial: 'many' },
  results: 'many',
  regions: 2,
  traits: ['pure-if-body-is'],
  format: [
    {
      parse(parser, state) {
        const { declarations, values } = parser.peek('(') ? parser.assignments() : { declarations: [], values: [] };
        state.fields.initial = values;
        parser.expect(':');
        state.resultTypes = parser.signature(values);
        state.regions.push(parser.region(declarations));
        parser.expect('do');
        state.regions.push(parser.region());
      },
      print(printer, { initial }, op) {
        if (initial.length > 0) printer.token(printer.assignmentsText(op.body.arguments, initial));
        printer.token(`: ${functionType(typesOf(initial), typesOf(op.results)).text}`);
        printer.region(op.regions[0], { declared: true });
        printer.token('do');
        printer.region(op.regions[1]);
      },
    },
    'attributes-dict',
  ],
  verify({ initial }, op) {
    const [before, after] = op.regions.map((region) => region.entry);
    const forwarded = condition.match(before.terminator)?.forwarded;
    if (!forwarded) return 'needs its first region to end in scf.condition';
    return (
      verifyTypes('block arguments', before.arguments, typesOf(initial)) ??
      verifyTypes('to forward values', forwarded, typesOf(op.results)) ??
      verifyTypes('block arguments', after.arguments, typesOf(op.results)) ??
      verifyTypes('to yield values', after.terminator.operands, typesOf(initial))
    );
  },
});
