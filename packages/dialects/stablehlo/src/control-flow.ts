// Loops, branches, and the ops that stand for a call.
import { func, terminatorOp, typesOf } from '@weft/dialect-standard';
import { attr, defineOp, i1, i32, tensorType, type Operation } from '@weft/ir-core';
import { falseByDefault } from './attributes.ts';
import { Constraints } from './constraints.ts';

const PREDICATE = tensorType([], i1);

export const returnOp = terminatorOp('stablehlo.return');

export const whileOp = defineOp({
  name: 'stablehlo.while',
  operands: { operands: 'many' },
  results: 'many',
  regions: 2,
  traits: ['pure-if-body-is'],
  format: [
    {
      parse(parser, state) {
        const { declarations, values } = parser.assignments();
        if (parser.accept(':')) parser.typesOf(values);
        if (parser.accept('attributes')) Object.assign(state.attributes, parser.dictionary());
        for (const keyword of ['cond', 'do']) {
          parser.expect(keyword);
          state.regions.push(parser.region(declarations));
        }
        state.fields.operands = values;
        state.resultTypes = typesOf(values);
      },
      print(printer, { operands }, { regions: [cond, body], attributes }) {
        printer.write(printer.assignmentsText(cond.entry.arguments, operands));
        body.entry.arguments.forEach((argument, at) => printer.shareName(argument, cond.entry.arguments[at]));
        if (operands.length > 0) printer.token(':');
        printer.typesOf(operands);
        printer.attributes(attributes, { keyword: 'attributes' });
        printer.token('cond');
        printer.region(cond, { declared: true });
        printer.token('do');
        printer.region(body, { declared: true });
      },
    },
  ],
  verify({ operands }, op) {
    const check = new Constraints(op);
    const types = typesOf(operands);
    check.region('cond', op.regions[0], types, [PREDICATE]);
    check.region('a body', op.regions[1], types, types);
    check.types('results', op.results, types);
  },
});

function checkBranches(check: Constraints, op: Operation): void {
  check.that(op.regions.length > 0, 'at least one branch');
  for (const branch of op.regions) check.region('branches', branch, [], typesOf(op.results));
}

export const ifOp = defineOp({
  name: 'stablehlo.if',
  operands: { pred: 'one' },
  results: 'many',
  regions: 2,
  traits: ['pure-if-body-is'],
  verify({ pred }, op) {
    const check = new Constraints(op);
    check.types('pred', [pred], [PREDICATE]);
    checkBranches(check, op);
  },
});

export const caseOp = defineOp({
  name: 'stablehlo.case',
  operands: { index: 'one' },
  results: 'many',
  regions: 'many',
  traits: ['pure-if-body-is'],
  verify({ index }, op) {
    const check = new Constraints(op);
    check.types('an index', [index], [tensorType([], i32)]);
    checkBranches(check, op);
  },
});

export const optimizationBarrier = defineOp({
  name: 'stablehlo.optimization_barrier',
  operands: { operands: 'many' },
  results: 'many',
  format: [
    'attr-dict [ $operands `:` type($operands) ]',
    {
      parse: (parser, { fields }) => fields.operands ?? parser.expect('(', ')'),
      print: (printer, { operands }) => printer.write(operands.length > 0 ? '' : '()'),
    },
  ],
  infer: ({ operands }) => typesOf(operands),
  verify({ operands }, op) {
    new Constraints(op).types('results', op.results, typesOf(operands));
  },
});

export const composite = defineOp({
  name: 'stablehlo.composite',
  operands: { inputs: 'many' },
  attributes: {
    name: attr.string,
    decomposition: attr.symbol,
    composite_attributes: attr.withDefault(attr.dictionary, {}),
  },
  results: 'many',
  format: '$name $inputs attr-dict `:` function-type',
  verifySymbols({ inputs, decomposition }, op, symbols) {
    const check = new Constraints(op);
    const type =
      func.func.match(symbols.find(decomposition))?.function_type ??
      check.fail(`has the decomposition @${decomposition}, which is not a function of this module`);
    check.types('inputs', inputs, type.inputs);
    check.types('results', op.results, type.results);
  },
});

export const customCall = defineOp({
  name: 'stablehlo.custom_call',
  operands: { inputs: 'many' },
  attributes: {
    call_target_name: attr.symbolName,
    has_side_effect: falseByDefault,
    called_computations: attr.withDefault(attr.arrayOf(attr.symbol), []),
  },
  results: 'many',
  format: '$call_target_name `(` $inputs `)` attr-dict `:` function-type',
  verifySymbols({ called_computations }, _, symbols) {
    const missing = called_computations.find((name) => !func.func.is(symbols.find(name)));
    return missing && `calls @${missing}, which is not a function of this module`;
  },
});
