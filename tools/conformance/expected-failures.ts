// The cases that are known to fail, each with its reason. One that starts to pass must be taken off the list.

const AVERAGE_POOL = 'averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True';

const TINY_LOG_PROBABILITIES = ['float16', 'float32', 'float64'].flatMap((type) =>
  ['-1', '0', '1'].flatMap((axis) =>
    ['expanded', 'expanded_ver18'].map((form) => `logsoftmax_small_log_probability_${type}_axis_${axis}_${form}`),
  ),
);

function onnxTests(suite: string, reason: string, ...names: string[]): [string, string][] {
  return names.map((name) => [`${suite}/test_${name}`, reason]);
}

export const expectedFailures: ReadonlyMap<string, string> = new Map([
  ...onnxTests('onnx-ops', "the flag file's shapes disagree with the signature", 'scan_sum'),
  ...onnxTests(
    'onnx-ops',
    'the expected values wrap, where the specification saturates',
    'qlinearmatmul_2D_int8_float16',
    'qlinearmatmul_2D_int8_float32',
    'qlinearmatmul_3D_int8_float32',
  ),
  ...['onnx-ops', 'onnx-node'].flatMap((suite) =>
    onnxTests(suite, 'the expected values are stale: onnxruntime disagrees with them too', AVERAGE_POOL),
  ),
  ...onnxTests(
    'onnx-node',
    'it contradicts the earlier test of the same name in onnx-ops, which Weft follows',
    'maxunpool_export_with_output_shape',
    'resize_downsample_scales_cubic_align_corners',
    'resize_downsample_scales_linear_align_corners',
  ),
  ...onnxTests(
    'onnx-node',
    "the expanded graph takes the logarithm of a sum that rounds to 1, so it cannot give the op's results",
    ...TINY_LOG_PROBABILITIES,
  ),
  ...onnxTests(
    'onnx-node',
    "it expects the rounding error of NumPy's FFT, 2e-7 where the exact result is 0, and allows 1e-7",
    'dft_inverse',
    'dft_inverse_opset19',
  ),
  ...onnxTests('onnx-node', 'two f16 results are 2 ulps off, and it allows 1', 'attention_4d_causal_fp16_expanded'),
  ...onnxTests(
    'onnx-node',
    'the ai.onnx.ml domain is not supported',
    'ai_onnx_ml_array_feature_extractor',
    'ai_onnx_ml_binarizer',
    'ai_onnx_ml_tree_ensemble_set_membership',
    'ai_onnx_ml_tree_ensemble_single_tree',
  ),
  ['dynamic/conv_general_dilated_1d_stride_2_even_dynamic', 'it gives two strides for one spatial dim'],
  ['stablehlo_ops/rng_normal', "it expects the very numbers of IREE's own generator"],
  ['stablehlo_ops/rng_uniform', "it expects the very numbers of IREE's own generator"],
  ['stablehlo_ops/shape_assertion', "it asserts something false, which Weft checks and IREE doesn't"],
  ['linalg/large_linalg_matmul', 'it expects the error of summing in f16, and Weft sums in f32'],
  [
    'linalg_ext_ops/topk_v2',
    "one function expects equal values in the order that IREE's unstable sort leaves them; Weft gives the lower index first",
  ],
]);

/** Those that fail on one target alone, by its name. */
const failuresByTarget: Readonly<Partial<Record<string, ReadonlyMap<string, string>>>> = {
  webgpu: new Map(
    onnxTests('onnx-node', 'it expects zeros within 1e-7 beside values of 1,000, which takes f64', 'stft'),
  ),
};

export function expectedFailureOf(name: string, target: string): string | undefined {
  return expectedFailures.get(name) ?? failuresByTarget[target]?.get(name);
}
