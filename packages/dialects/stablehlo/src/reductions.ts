// The ops that apply a region to elements: reduce, its windowed forms, sort and map.
import {
  attr,
  Block,
  Builder,
  defineOp,
  functionType,
  i1,
  tensorType,
  type ArgumentDeclaration,
  type Directive,
  type Operation,
  type Parser,
  type Region,
  type Value,
} from '@weft/ir-core';
import { typesOf } from '@weft/dialect-standard';
import { add, and, maximum, minimum, multiply, or, xor } from './arithmetic.ts';
import { falseByDefault, optionalIntegers, padding } from './attributes.ts';
import { Constraints, rankOf, scalarTypeOf, shapeOf, withoutAxes } from './constraints.ts';
import { returnOp } from './control-flow.ts';
import type { BinaryOp } from './families.ts';
import { windowCounts } from './window-shape.ts';

const PREDICATE = tensorType([], i1);

/** The ops that `applies` may name in place of a region. */
const COMBINERS = [add, and, maximum, minimum, multiply, or, xor];

function appliedOp({ body }: Operation): BinaryOp | undefined {
  const [combination, terminator] = body.operations;
  const isCompact =
    terminator === body.last &&
    body.arguments.length === 2 &&
    terminator.operands[0] === combination.result &&
    combination.operands.every((operand, at) => operand === body.arguments[at]);
  return isCompact ? COMBINERS.find((combiner) => combiner.is(combination)) : undefined;
}

function parseApplies(parser: Parser, initial: Value): Region {
  const builder = new Builder(new Block(), parser.locationAt(parser.mark()));
  const [start, name] = [parser.mark(), parser.presentName(parser.word())];
  const combiner =
    COMBINERS.find((each) => each.name === name) ?? parser.fail(`${name} is not a commutative binary op`, start);
  return builder.region([initial.type, initial.type], (inner, [lhs, rhs]) => {
    returnOp.build(inner, { operands: combiner.build(inner, { lhs, rhs }).results });
  });
}

/** `reducer(%a0, %b0) (%a1, %b1) {...}`, whose block takes a0, a1, b0, b1. */
function parseReducer(parser: Parser): Region {
  parser.expect('reducer');
  const pairs: ArgumentDeclaration[][] = [];
  while (parser.peek('(')) pairs.push(parser.list('(', ')', () => parser.argument()));
  if (pairs.some((pair) => pair.length !== 2)) parser.fail('a reducer takes its arguments in pairs');
  return parser.region([0, 1].flatMap((side) => pairs.map((pair) => pair[side])));
}

const reduceFormat: Directive<{
  inputs: readonly Value[];
  init_values: readonly Value[];
  dimensions: readonly number[];
}> = {
  parse(parser, state) {
    const inputs: Value[] = [];
    const initial: Value[] = [];
    do {
      parser.expect('(');
      inputs.push(parser.operand());
      parser.expect('init', ':');
      initial.push(parser.operand());
      parser.expect(')');
    } while (parser.accept(','));
    const applied = parser.accept('applies') ? parseApplies(parser, initial[0]) : undefined;
    parser.expect('across', 'dimensions', '=');
    Object.assign(state.fields, { inputs, init_values: initial, dimensions: attr.parseWith(attr.integers, parser) });
    if (parser.peek('{')) Object.assign(state.attributes, parser.dictionary());
    parser.expect(':');
    state.resultTypes = parser.signature([...inputs, ...initial]);
    state.regions.push(applied ?? parseReducer(parser));
  },
  print(printer, { inputs, init_values, dimensions }, op) {
    const applied = op.body.arguments[0].type === init_values[0].type ? appliedOp(op) : undefined;
    printer.write(
      inputs.map((input, at) => `(${printer.name(input)} init: ${printer.name(init_values[at])})`).join(', '),
    );
    if (applied) printer.token(`applies ${applied.name}`);
    printer.token(`across dimensions = ${attr.printWith(attr.integers, dimensions)}`);
    printer.attributes(op.attributes, { except: ['dimensions'] });
    printer.token(`: ${functionType(typesOf(op.operands), typesOf(op.results)).text}`);
    if (applied) return;
    const argument = (at: number): string => printer.argumentText(op.body.arguments[at]);
    printer.token(`reducer${inputs.map((_, at) => `(${argument(at)}, ${argument(inputs.length + at)})`).join(' ')}`);
    printer.region(op.regions[0], { declared: true });
  },
};

/** What reduce and reduce_window share. `resultShape` is given the inputs' shape. */
function checkReduction(
  op: Operation,
  { inputs, init_values }: { inputs: readonly Value[]; init_values: readonly Value[] },
  resultShape: (check: Constraints, shape: readonly number[]) => readonly number[],
): undefined {
  const check = new Constraints(op);
  check.that(inputs.length > 0, 'at least one input');
  check.sameShapes('inputs', inputs);
  for (const initial of init_values) check.shape('init_values', initial, []);
  check.combiner('a body', op.regions[0], init_values);
  check.count('its results', op.results, inputs.length);
  const shape = resultShape(check, shapeOf(inputs[0]));
  check.combiner('a body', op.regions[0], inputs).forEach((element, at) => check.result(shape, element, at));
}

export const reduce = defineOp({
  name: 'stablehlo.reduce',
  operands: { inputs: 'many', init_values: 'many' },
  equalGroups: true,
  attributes: { dimensions: attr.integers },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [reduceFormat],
  verify: (fields, op) =>
    checkReduction(op, fields, (check, shape) => {
      check.axes('dimensions', fields.dimensions, shape.length);
      return withoutAxes(shape, fields.dimensions);
    }),
});

export const reduceWindow = defineOp({
  name: 'stablehlo.reduce_window',
  operands: { inputs: 'many', init_values: 'many' },
  equalGroups: true,
  attributes: {
    window_dimensions: attr.integers,
    window_strides: optionalIntegers,
    base_dilations: optionalIntegers,
    window_dilations: optionalIntegers,
    padding: attr.optional(padding),
  },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  verify: (fields, op) =>
    checkReduction(op, fields, (check, shape) => {
      check.positive('window_dimensions', fields.window_dimensions, shape.length);
      return windowCounts(check, shape, fields.window_dimensions, fields);
    }),
});

export const selectAndScatter = defineOp({
  name: 'stablehlo.select_and_scatter',
  operands: { operand: 'one', source: 'one', init_value: 'one' },
  attributes: {
    window_dimensions: optionalIntegers,
    window_strides: optionalIntegers,
    padding: attr.optional(padding),
  },
  regions: 2,
  traits: ['pure-if-body-is'],
  verify({ operand, source, init_value, window_dimensions, ...window }, op) {
    const check = new Constraints(op);
    check.sameElements('an operand, source and init_value', [operand, source, init_value]);
    check.shape('init_value', init_value, []);
    check.positive('window_dimensions', window_dimensions, rankOf(operand));
    const sizes = window_dimensions ?? shapeOf(operand).map(() => 1);
    check.shape('a source', source, windowCounts(check, shapeOf(operand), sizes, window));
    check.region('select', op.regions[0], [operand, operand].map(scalarTypeOf), [PREDICATE]);
    check.result(shapeOf(operand), check.combiner('scatter', op.regions[1], [source])[0]);
  },
});

export const sort = defineOp({
  name: 'stablehlo.sort',
  operands: { inputs: 'many' },
  attributes: { dimension: attr.withDefault(attr.integer, -1), is_stable: falseByDefault },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  verify({ inputs, dimension }, op) {
    const check = new Constraints(op);
    check.that(inputs.length > 0, 'at least one input');
    check.sameShapes('inputs', inputs);
    const rank = rankOf(inputs[0]);
    check.axis('dimension', dimension < 0 && dimension >= -rank ? dimension + rank : dimension, rank);
    const pairs = inputs.flatMap((input) => [input, input].map(scalarTypeOf));
    check.region('a comparator', op.regions[0], pairs, [PREDICATE]);
    check.types('results', op.results, typesOf(inputs));
  },
});

export const map = defineOp({
  name: 'stablehlo.map',
  operands: { inputs: 'many' },
  attributes: { dimensions: attr.integers },
  regions: 1,
  traits: ['pure-if-body-is'],
  verify({ inputs, dimensions }, op) {
    const check = new Constraints(op);
    check.that(inputs.length > 0, 'at least one input');
    check.sameShapes('inputs and a result', [...inputs, op.result]);
    const isIdentity = dimensions.length === rankOf(op.result) && dimensions.every((axis, at) => axis === at);
    check.that(isIdentity, 'dimensions that list every axis in order');
    check.region('a computation', op.regions[0], inputs.map(scalarTypeOf), [scalarTypeOf(op.result)]);
  },
});
