// A 3x3 convolution, whose kernel also does the ReLU,
// and then 2x2 max pooling.
!image = tensor<1x32x32x8xf32>
!filter = tensor<3x3x8x16xf32>
!features = tensor<1x32x32x16xf32>
!pooled = tensor<1x16x16x16xf32>

func.func @main(
    %image: !image loc("image"),
    %filter: !filter loc("filter")) -> !pooled {
  %sums = stablehlo.convolution(%image, %filter)
      dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {pad = [[1, 1], [1, 1]]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (!image, !filter) -> !features
  %zeros = stablehlo.constant dense<0.0> : !features
  %relu = stablehlo.maximum %sums, %zeros : !features

  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %pooled = "stablehlo.reduce_window"(%relu, %least) <{
    window_dimensions = array<i64: 1, 2, 2, 1>,
    window_strides = array<i64: 1, 2, 2, 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %max = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %max : tensor<f32>
  }) : (!features, tensor<f32>) -> !pooled
  return %pooled : !pooled
}
