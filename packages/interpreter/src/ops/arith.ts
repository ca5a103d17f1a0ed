// Constants, and arith and math ops outside bodies: on scalars, or on whole tensors.
import { arith } from '@weft/dialect-standard';
import { elementwiseOps } from '../scalar/program.ts';
import { define, expectShape, type Evaluator, type Semantics } from '../semantics.ts';
import { poisonedTensor, storedType, tensorFromDense, tensorFromScalar } from '../storage.ts';

const elementwise: Evaluator = (op, frame) => {
  const operands = frame.getAll(op.operands);
  if (arith.select.is(op) && op.operands[0].type.kind !== 'tensor') return [operands[operands[0].data[0] ? 1 : 2]];
  for (const operand of operands) expectShape(op, operand, operands[0].shape);
  const [result, program] = [poisonedTensor(storedType(op.result.type), operands[0].shape), frame.program(op)];
  const [loads, store] = [operands.map((operand, at) => program.loader(at, operand)), program.storer(0, result)];
  for (let offset = 0; offset < result.data.length; offset++) {
    for (const load of loads) load(offset);
    program.run();
    store(offset);
  }
  return [result];
};

export const arithSemantics: readonly Semantics[] = [
  define(arith.constant, ({ value }) => (value.kind === 'dense' ? tensorFromDense(value) : tensorFromScalar(value))),
  ...elementwiseOps.map((definition): Semantics => [definition, elementwise]),
];
