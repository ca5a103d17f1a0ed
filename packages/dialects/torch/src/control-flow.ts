// The torch dialect's ops with regions, and their terminators.
import { terminatorOp, verifyTypes, typesOf } from '@weft/dialect-standard';
import { attr, defineOp, typeListText } from '@weft/ir-core';

/** An op that has no definition in the dialect. Every ONNX operator is one, named `onnx.` and its type. */
export const operator = defineOp({
  name: 'torch.operator',
  operands: { operands: 'many' },
  attributes: { name: attr.string },
  results: 'many',
  regions: 'many',
  format: [
    '$name `(` $operands `)` attr-dict `:` function-type',
    {
      parse(parser, { regions }) {
        if (!parser.peek('{') || parser.peek('{-#')) return;
        do regions.push(parser.region());
        while (parser.accept(','));
      },
      print(printer, _, { regions }) {
        regions.forEach((region, at) => {
          if (at > 0) printer.token(',');
          printer.region(region);
        });
      },
    },
  ],
});

export const operatorTerminator = terminatorOp('torch.operator_terminator');

export const primIf = defineOp({
  name: 'torch.prim.If',
  operands: { condition: 'one' },
  results: 'many',
  regions: 2,
  format: [
    '$condition',
    {
      parse(parser, state) {
        state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
        state.regions.push(parser.region());
        parser.expect('else');
        state.regions.push(parser.region());
      },
      print(printer, _, { results, regions }) {
        printer.token(`-> (${typeListText(typesOf(results))})`);
        printer.region(regions[0]);
        printer.token('else');
        printer.region(regions[1]);
      },
    },
    'attr-dict',
  ],
  verify(_, { regions, results }) {
    const faults = regions.map(({ entry }) =>
      verifyTypes('to yield values', entry.terminator.operands, typesOf(results)),
    );
    return faults[0] ?? faults[1];
  },
});

export const primIfYield = terminatorOp('torch.prim.If.yield');

/** Turns at most `count` times, while the condition holds. Its body takes the turn's number and the carried values. */
export const primLoop = defineOp({
  name: 'torch.prim.Loop',
  operands: { count: 'one', condition: 'one', initial: 'many' },
  results: 'many',
  regions: 1,
  format: '$count `,` $condition `,` `init` `(` $initial `)` regions attr-dict `:` function-type',
  verify({ initial }, { body, results }) {
    const counts = [body.arguments.length - 1, body.terminator.operands.length - 1, results.length];
    return counts.some((count) => count !== initial.length) && `must carry ${initial.length} values throughout`;
  },
});

export const primLoopCondition = defineOp({
  name: 'torch.prim.Loop.condition',
  operands: { condition: 'one', carried: 'many' },
  results: 0,
  traits: ['terminator'],
  format: '$condition `,` `iter` `(` [ $carried `:` type($carried) ] `)` attr-dict',
});
