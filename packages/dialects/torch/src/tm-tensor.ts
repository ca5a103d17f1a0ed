// The tm_tensor dialect, in which torch-mlir writes what linalg can't express. Each op has a twin in iree_linalg_ext.
import { insOutsOp } from '@weft/dialect-linalg';
import { terminatorOp } from '@weft/dialect-standard';
import { attr, f64 } from '@weft/ir-core';

const DIMENSION = '`dimension` `(` $dimension `)`';
const dimension = attr.integer;

export const yieldOp = terminatorOp('tm_tensor.yield');

export const scan = insOutsOp(
  'tm_tensor.scan',
  { dimension, inclusive: attr.boolean },
  `${DIMENSION} \`inclusive\` \`(\` $inclusive \`)\``,
  { inputs: [1], outputs: 2 },
);

export const sort = insOutsOp('tm_tensor.sort', { dimension }, DIMENSION, { inputs: [0] });

export const topk = insOutsOp('tm_tensor.topk', { dimension }, DIMENSION, { inputs: [1, 2], outputs: 2 });

export const scatter = insOutsOp(
  'tm_tensor.scatter',
  { dimension_map: attr.optional(attr.integers), unique_indices: attr.withDefault(attr.boolean, true) },
  '`unique_indices` `(` $unique_indices `)`',
  { inputs: [2], outputs: 1 },
);

/** Of a query, a key, a value and perhaps a mask. The scale is by default one over the root of the head's size. */
export const attention = insOutsOp('tm_tensor.attention', { scale: attr.optional(attr.floatOf(f64)) }, '', {
  inputs: [3, 4],
  outputs: 1,
  hasBody: false,
});
