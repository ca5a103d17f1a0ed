// The composite ops that the decomposition pass keeps whole, because they are lowered better so. They are IREE's.

export const BACKEND_LEGAL_OPS: readonly string[] = [
  'aten.adaptive_avg_pool1d',
  'aten.adaptive_avg_pool2d',
  'aten.adaptive_max_pool1d',
  'aten.argmax',
  'aten.argmin',
  'aten.convolution_backward',
  'aten.fft_rfft',
  'aten.flatten.using_ints',
  'aten.scaled_dot_product_attention',
  'aten.unflatten.int',
];
