// Self-attention with four heads. Weft recognises the
// product, softmax and product, and fuses them.
!tokens = tensor<64x128xf32>
!weights = tensor<128x4x32xf32>
!heads = tensor<64x4x32xf32>
!scores = tensor<4x64x64xf32>
!rows = tensor<4x64xf32>

func.func @main(
    %x: !tokens loc("x"),
    %wq: !weights loc("wq"),
    %wk: !weights loc("wk"),
    %wv: !weights loc("wv")) -> tensor<4x64x32xf32> {
  %q = stablehlo.dot_general %x, %wq, contracting_dims = [1] x [0]
      : (!tokens, !weights) -> !heads
  %k = stablehlo.dot_general %x, %wk, contracting_dims = [1] x [0]
      : (!tokens, !weights) -> !heads
  %v = stablehlo.dot_general %x, %wv, contracting_dims = [1] x [0]
      : (!tokens, !weights) -> !heads

  %qk = stablehlo.dot_general %q, %k,
      batching_dims = [1] x [1], contracting_dims = [2] x [2]
      : (!heads, !heads) -> !scores
  %scale = stablehlo.constant dense<0.176776695> : !scores
  %scores = stablehlo.multiply %qk, %scale : !scores
  %shares = call @softmax(%scores) : (!scores) -> !scores
  %y = stablehlo.dot_general %shares, %v,
      batching_dims = [0] x [1], contracting_dims = [2] x [0]
      : (!scores, !heads) -> tensor<4x64x32xf32>
  return %y : tensor<4x64x32xf32>
}

func.func private @softmax(%x: !scores) -> !scores {
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %max = stablehlo.reduce(%x init: %least)
      applies stablehlo.maximum across dimensions = [2]
      : (!scores, tensor<f32>) -> !rows
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0, 1]
      : (!rows) -> !scores
  %shifted = stablehlo.subtract %x, %maxes : !scores
  %exp = stablehlo.exponential %shifted : !scores
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%exp init: %zero)
      applies stablehlo.add across dimensions = [2]
      : (!scores, tensor<f32>) -> !rows
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0, 1]
      : (!rows) -> !scores
  %y = stablehlo.divide %exp, %sums : !scores
  return %y : !scores
}
