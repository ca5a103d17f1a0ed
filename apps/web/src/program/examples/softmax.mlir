// Two reductions and three maps become one kernel.
!rows = tensor<64x1000xf32>
!column = tensor<64xf32>

func.func @main(%x: !rows loc("logits")) -> !rows {
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %least)
      applies stablehlo.maximum across dimensions = [1]
      : (!rows, tensor<f32>) -> !column
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0]
      : (!column) -> !rows
  %shifted = stablehlo.subtract %x, %maxes : !rows
  %exp = stablehlo.exponential %shifted : !rows

  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%exp init: %zero)
      applies stablehlo.add across dimensions = [1]
      : (!rows, tensor<f32>) -> !column
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0]
      : (!column) -> !rows
  %y = stablehlo.divide %exp, %sums : !rows
  return %y : !rows
}
