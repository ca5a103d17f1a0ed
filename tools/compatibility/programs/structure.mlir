// The ops that shape a kernel, as against those that compute its elements.
func.func @main(%x: tensor<2x5xf32>, %places: tensor<2x1xi32>) -> (tensor<2x5xf32>, tensor<2x5xf32>, tensor<2x5xf32>, tensor<2x5xf32>, tensor<4x7xf32>, tensor<2x10xf32>, tensor<2x2xf32>, tensor<1x2x5x1xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %isLess = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %isLess : tensor<i1>
  }) {dimension = 1 : i64, is_stable = true} : (tensor<2x5xf32>) -> tensor<2x5xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 1, 5>, padding = dense<[[0, 0], [4, 0]]> : tensor<2x2xi64>} : (tensor<2x5xf32>, tensor<f32>) -> tensor<2x5xf32>
  %scattered = "stablehlo.scatter"(%x, %places, %sorted) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2x5xf32>, tensor<2x1xi32>, tensor<2x5xf32>) -> tensor<2x5xf32>
  %gathered = "stablehlo.gather"(%x, %places) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>} : (tensor<2x5xf32>, tensor<2x1xi32>) -> tensor<2x5xf32>
  %padded = stablehlo.pad %x, %zero, low = [1, 2], high = [1, 0], interior = [0, 0] : (tensor<2x5xf32>, tensor<f32>) -> tensor<4x7xf32>
  %joined = stablehlo.concatenate %x, %sums, dim = 1 : (tensor<2x5xf32>, tensor<2x5xf32>) -> tensor<2x10xf32>
  %sliced = stablehlo.slice %x [0:2, 1:5:2] : (tensor<2x5xf32>) -> tensor<2x2xf32>
  %image = stablehlo.reshape %x : (tensor<2x5xf32>) -> tensor<1x2x5x1xf32>
  %taps = stablehlo.constant dense<[[[[1.0]], [[-2.0]], [[0.5]]]]> : tensor<1x3x1x1xf32>
  %filtered = stablehlo.convolution(%image, %taps) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[0, 0], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x5x1xf32>, tensor<1x3x1x1xf32>) -> tensor<1x2x5x1xf32>
  return %sorted, %sums, %scattered, %gathered, %padded, %joined, %sliced, %filtered : tensor<2x5xf32>, tensor<2x5xf32>, tensor<2x5xf32>, tensor<2x5xf32>, tensor<4x7xf32>, tensor<2x10xf32>, tensor<2x2xf32>, tensor<1x2x5x1xf32>
}
