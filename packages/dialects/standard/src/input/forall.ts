// `scf.forall`, the loop nest in which tiled programs are written. Input conversion makes it loops of `scf.for`.
import { attr, Block, Builder, defineOp, index, Region, type Operation, type Value } from '@weft/ir-core';
import { joinMixed, mixedText, parseMixed, type MixedList } from '../mixed-list.ts';
import { printResultTypes } from '../scf-syntax.ts';
import { dynamicCount, typesOf, verifyIndices, verifyTypes } from '../type-rules.ts';
import { parallelInsertSlice } from './tensor.ts';

/** Ends the body of an `scf.forall`, and holds what one turn writes. */
export const inParallel = defineOp({
  name: 'scf.forall.in_parallel',
  results: 0,
  regions: 1,
  traits: ['terminator', 'no-terminator'],
  format: [
    {
      parse: (parser, { regions }) => regions.push(parser.region([])),
      print: (printer, _, op) => printer.region(op.regions[0], { declared: true }),
    },
    'attr-dict',
  ],
  verify(_, { body, parent }): string | false {
    const outputs =
      parent && forall.is(parent) ? parent.body.arguments.filter(({ type }) => type !== index) : undefined;
    const isWrite = (op: Operation): boolean => parallelInsertSlice.is(op) && !!outputs?.includes(op.operands[1]);
    return (
      !(outputs && body.operations.every(isWrite)) &&
      'must end an scf.forall, and only insert slices into its shared_outs'
    );
  },
});

const BOUNDS = ['LowerBound', 'UpperBound', 'Step'] as const;
type Bound = (typeof BOUNDS)[number];
type Bounds = Record<`dynamic${Bound}`, readonly Value[]> & Record<`static${Bound}`, readonly number[]>;

/** The lower bounds, the upper bounds and the steps of an `scf.forall`. */
export function boundsOf(fields: Bounds): MixedList[] {
  return BOUNDS.map((bound) => joinMixed(fields[`static${bound}`], fields[`dynamic${bound}`]));
}

/** Nested loops whose turns may run in any order. The body takes the counters, then the outputs. */
export const forall = defineOp({
  name: 'scf.forall',
  operands: { dynamicLowerBound: 'many', dynamicUpperBound: 'many', dynamicStep: 'many', outputs: 'many' },
  attributes: {
    staticLowerBound: attr.staticIndices,
    staticUpperBound: attr.staticIndices,
    staticStep: attr.staticIndices,
  },
  results: 'many',
  regions: 1,
  format: [
    {
      attributes: BOUNDS.map((bound) => `static${bound}`),
      parse(parser, state) {
        const counters = parser.list('(', ')', () => parser.argument(index));
        const after = (word: string) => (parser.expect(word), parseMixed(parser, '()'));
        const all = (value: number) => ({ constants: counters.map(() => value), values: [] });
        const lists = parser.peek('=') ? ['=', 'to', 'step'].map(after) : [all(0), after('in'), all(1)];
        BOUNDS.forEach((bound, at) => {
          state.fields[`static${bound}`] = lists[at].constants;
          state.fields[`dynamic${bound}`] = lists[at].values;
        });
        const shared = parser.accept('shared_outs') ? parser.assignments() : { declarations: [], values: [] };
        state.fields.outputs = shared.values;
        state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
        const region = parser.region([...counters, ...shared.declarations]);
        if (!region.entry.last?.has('terminator'))
          inParallel.build(new Builder(region.entry), {}, { regions: [new Region(new Block())] });
        state.regions.push(region);
      },
      print(printer, fields, op) {
        const [lower, upper, step] = boundsOf(fields).map((list) => mixedText(printer, list, '()'));
        const [{ length }, values] = [fields.staticStep, op.body.arguments];
        printer.token(`${mixedText(printer, values.slice(0, length), '()')} = ${lower} to ${upper} step ${step}`);
        if (op.results.length > 0)
          printer.token(`shared_outs${printer.assignmentsText(values.slice(length), fields.outputs)}`);
        printResultTypes(printer, op);
        printer.region(op.regions[0], { declared: true });
      },
    },
    'attr-dict',
  ],
  verify(fields, op): string | undefined {
    const { staticStep: steps, outputs } = fields;
    if (BOUNDS.some((bound) => fields[`static${bound}`].length !== steps.length) || steps.includes(0))
      return 'needs two bounds and a positive step for each loop';
    if (!inParallel.is(op.body.terminator)) return 'needs its body to end in scf.forall.in_parallel';
    return (
      BOUNDS.map((bound) =>
        verifyIndices('bounds', fields[`dynamic${bound}`], dynamicCount(fields[`static${bound}`])),
      ).find(Boolean) ??
      verifyTypes('block arguments', op.body.arguments, [...steps.map(() => index), ...typesOf(outputs)]) ??
      verifyTypes('results', op.results, typesOf(outputs))
    );
  },
});
