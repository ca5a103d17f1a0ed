// The iree_linalg_ext dialect: computations that no `linalg.generic` can express.
import { areCompatibleShapes, attr, defineOp, i1, type Directive, type Value } from '@weft/ir-core';
import { terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { elementTypesOf, operandGroupFormat } from './destination-style.ts';

export const yieldOp = terminatorOp('iree_linalg_ext.yield');

const [ins, outs] = ['ins', 'outs'].map((keyword) => operandGroupFormat(keyword, 'outputs'));

/** IREE sorts `ins`, and takes only shapes from `outs`. Older IREE has no `ins`, and sorts `outs`. */
const sortedOperands: Directive<{ outputs: readonly Value[] }> = {
  parse(parser, state) {
    if (parser.accept('is_stable')) parser.list('(', ')', () => parser.attribute());
    ins.parse(parser, state);
    const inputs = state.fields.outputs;
    outs.parse(parser, state);
    state.fields.outputs = inputs ?? state.fields.outputs;
  },
  print(printer, fields, op) {
    printer.token('is_stable(true)');
    for (const group of [ins, outs]) group.print(printer, fields, op);
  },
};

/**
 * Sorts tensors of one shape together along `dimension`. The body takes two elements of each in turn
 * (a0, a1, b0, b1, ...), and yields whether the first must come before the second. Weft's sort is stable. With
 * `weft.prefix`, only so many elements at the start of each line of the results are defined.
 */
export const sort = defineOp({
  name: 'iree_linalg_ext.sort',
  operands: { outputs: 'many' },
  attributes: { dimension: attr.integer, 'weft.prefix': attr.optional(attr.integer) },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: ['attr-dict `dimension` `(` $dimension `)`', sortedOperands, 'regions `->` type(results)'],
  infer: ({ outputs }) => typesOf(outputs),
  verify({ dimension, 'weft.prefix': prefix = 1 }, op) {
    // IREE's generic form has the `outs` after the `ins`. Input conversion drops them.
    const outputs = op.operands.slice(0, op.operands.length === 2 * op.results.length ? op.results.length : undefined);
    if (prefix < 1) return 'needs a positive weft.prefix';
    const shapes = outputs.map((output) => output.tensorType.shape);
    if (!(dimension in (shapes[0] ?? []))) return 'needs operands, and one of their axes';
    if (!shapes.every((shape) => areCompatibleShapes(shape, shapes[0]))) return 'needs operands of one shape';
    const pairs = elementTypesOf(outputs).flatMap((type) => [type, type]);
    return (
      verifyTypes('results', op.results, typesOf(outputs)) ??
      verifyTypes('block arguments', op.body.arguments, pairs) ??
      verifyTypes('to yield a value', op.body.terminator.operands, [i1])
    );
  },
  shape: ({ outputs }, shapes, result) => shapes.shapeOf(outputs[result.index]),
});

/**
 * A running reduction along `dimension`. The body takes the running value and the next element. An inclusive scan starts
 * from the first element; an exclusive one, from `accumulator`. The second result holds each row's last output.
 */
export const scan = defineOp({
  name: 'iree_linalg_ext.scan',
  operands: { input: 'one', output: 'one', accumulator: 'one' },
  attributes: { dimension: attr.integer, inclusive: attr.boolean },
  results: 2,
  regions: 1,
  traits: ['pure-if-body-is'],
  format: `attr-dict \`dimension\` \`(\` $dimension \`)\` \`inclusive\` \`(\` $inclusive \`)\`
    \`ins\` \`(\` $input \`:\` type($input) \`)\`
    \`outs\` \`(\` $output \`,\` $accumulator \`:\` type($output) \`,\` type($accumulator) \`)\` regions \`->\` type(results)`,
  infer: ({ output, accumulator }) => [output.type, accumulator.type],
  verify({ input, output, accumulator, dimension }, op) {
    const { shape, element } = input.tensorType;
    if (!(dimension in shape)) return `needs an axis of ${input.type.text}`;
    if (!areCompatibleShapes(output.tensorType.shape, shape)) return 'needs an output of the shape of its input';
    if (!areCompatibleShapes(accumulator.tensorType.shape, shape.toSpliced(dimension, 1))) {
      return 'needs an accumulator of the shape of its input, less the scanned axis';
    }
    return (
      verifyTypes('results', op.results, [output.type, accumulator.type]) ??
      verifyTypes('block arguments', op.body.arguments, [element, element]) ??
      verifyTypes('block arguments', op.body.arguments, elementTypesOf(op.results)) ??
      verifyTypes('to yield a value', op.body.terminator.operands, [element])
    );
  },
  shape: ({ output, accumulator }, shapes, result) => shapes.shapeOf(result.index === 0 ? output : accumulator),
});
