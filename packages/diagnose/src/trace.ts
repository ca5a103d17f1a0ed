// The op by which these tools see a program's values.
import { flowTensor } from '@weft/dialect-flow';
import { indexConstant, tensor } from '@weft/dialect-standard';
import { DYNAMIC, type Builder, type Value } from '@weft/ir-core';

export function buildTrace(builder: Builder, key: string, values: readonly Value[]): void {
  flowTensor.trace.build(builder, { key, values, valueSizes: values.flatMap((value) => dynamicSizes(builder, value)) });
}

function dynamicSizes(builder: Builder, source: Value): Value[] {
  const shape = source.type.kind === 'tensor' ? source.type.shape : [];
  return shape.flatMap((size, axis) =>
    size === DYNAMIC ? tensor.dim.build(builder, { source, axis: indexConstant(builder, axis) }).result : [],
  );
}
