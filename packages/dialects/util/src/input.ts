// The util ops that only inputs hold.
import { defineOp } from '@weft/ir-core';
import { typedValue, typesOf, verifyTypes } from '@weft/dialect-standard';

/** A constant behind a `util.optimization_barrier`. */
export const unfoldableConstant = defineOp({
  name: 'util.unfoldable_constant',
  attributes: { value: typedValue },
  format: 'attr-dict $value',
  infer: ({ value }) => [value.type],
  verify: ({ value }, op) => verifyTypes('a result', op.results, [value.type]),
});

/** Gives its operands, with promises about their ranges that Weft reads and drops. */
export const assumeInt = defineOp({
  name: 'util.assume.int',
  operands: { operands: 'many' },
  results: 'many',
  traits: ['pure'],
  format: [
    {
      parse(parser, { fields }) {
        const operands = [];
        do {
          operands.push(parser.operand());
          if (parser.peek('[')) parser.list('[', ']', () => parser.bracketed());
          else parser.bracketed();
        } while (parser.accept(','));
        fields.operands = operands;
      },
      print: (printer, { operands }) => printer.token(operands.map((each) => `${printer.name(each)}<>`).join(', ')),
    },
    '`:` type($operands) attr-dict',
  ],
  infer: ({ operands }) => typesOf(operands),
});

/** A reference to nothing, such as a fence that need not be waited for. */
export const nullOp = defineOp({ name: 'util.null', traits: ['pure'], format: 'attr-dict `:` type(results)' });
