// The op with which MLIR's canonicaliser stands in for a value that nothing should read.
import { defineOp, isScalar } from '@weft/ir-core';

export const poison = defineOp({
  name: 'ub.poison',
  traits: ['pure'],
  format: [
    'attr-dict',
    { parse: (parser) => parser.peek('<') && parser.bracketed(), print: () => undefined },
    '`:` type(results)',
  ],
  verify: (_, { result: { type } }) =>
    !(type.kind === 'tensor' ? type.isStatic : isScalar(type)) && 'must give a number, or a tensor of static shape',
});
