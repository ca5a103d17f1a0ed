// Shows the host what each dispatch reads and writes. It follows deduplication, so the keys name the kernels that run.
import { flow, flowTensor } from '@weft/dialect-flow';
import { DimEmitter } from '@weft/dialect-standard';
import { Builder, ShapeAnalysis, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { dynamicSizes, shapedOf } from '../views.ts';

export const injectDispatchTracing: Pass = {
  name: 'iree-flow-inject-dispatch-tracing',
  summary: 'Traces the tensors that go into and come out of each dispatch.',
  run(module) {
    const shapes = new ShapeAnalysis();
    const trace = (builder: Builder, key: string, candidates: readonly Value[]): void => {
      const emitter = new DimEmitter(builder);
      const values = candidates.filter(({ type }) => type.kind === 'tensor');
      const valueSizes = values.flatMap((value) => dynamicSizes(emitter, shapedOf(shapes, value)));
      flowTensor.trace.build(builder, { key, values, valueSizes });
    };
    for (const op of hostOps(module)) {
      const name = flow.dispatch.match(op)?.entry_point.join('::');
      if (name === undefined || !op.block) continue;
      trace(Builder.before(op), `${name} inputs`, op.operands);
      trace(new Builder(op.block, op.location, op.next), `${name} outputs`, op.results);
    }
  },
};
