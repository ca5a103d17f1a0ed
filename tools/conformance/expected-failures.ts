// The cases that are known to fail, each with its reason. One that starts to pass must be taken off the list.

const NO_ONNX = 'there is no ONNX frontend';
const NO_TORCH = 'there is no torch frontend';

export const expectedFailures: ReadonlyMap<string, string> = new Map([
  ['edge/f64_keeps_its_precision', NO_ONNX],
  ['edge/reduce_with_negative_axis', NO_ONNX],
  ['edge/resize_clamps_source_index', NO_ONNX],
  ['edge/slice_with_negative_step', NO_ONNX],
  ['edge/tanh_of_large_values', NO_ONNX],
  ['edge/torch_attention_fully_masked_row', NO_TORCH],
  ['edge/torch_floors_division', NO_TORCH],
  ['edge/twelve_operands', NO_ONNX],
  ['edge/unsigned_zero_points', NO_ONNX],
]);
