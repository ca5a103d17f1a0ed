// Rewrites arith and math ops on whole tensors as generics, so that fusion has one kind of op to know.
import { LoopNest } from '@weft/dialect-linalg';
import { arith, math } from '@weft/dialect-standard';
import { AffineMap, Builder, elementOf, Operation, ShapeAnalysis, type OpDefinition, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty } from '../views.ts';

const ELEMENTWISE = new Set<OpDefinition>([...Object.values(arith), ...Object.values(math)]);

export const elementwiseToLinalg: Pass = {
  name: 'convert-elementwise-to-linalg',
  summary: 'Rewrites arith and math operations on tensors as linalg.generic.',
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const tensors = ELEMENTWISE.has(op.definition) ? op.operands.filter(({ type }) => type.kind === 'tensor') : [];
      if (tensors.length === 0) continue;
      const builder = Builder.before(op);
      const type = op.result.tensorType;
      const inputs = tensors.map((value) => ({ value, map: AffineMap.identity(type.shape.length) }));
      const output = buildEmpty(builder, { type, shape: shapes.shapeOf(tensors[0]) });
      const result = LoopNest.buildParallel(builder, inputs, output, (body, elements) => {
        const operands = op.operands.map((value) => elements[tensors.indexOf(value)] ?? value);
        return body.insert(new Operation(op.definition, operands, [elementOf(type)], op.attributes, [], op.location))
          .result;
      });
      op.replaceWith([result]);
    }
  },
};
