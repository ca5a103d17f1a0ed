func.func @main(%x0: tensor<2xf8E3M4>, %x1: tensor<2xf8E4M3>, %x2: tensor<2xf8E4M3B11FNUZ>) -> (tensor<4xf8E3M4>, tensor<2xf32>, tensor<4xf8E4M3>, tensor<2xf32>, tensor<4xf8E4M3B11FNUZ>, tensor<2xf32>) {
  %constant0 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E3M4>
  %joined0 = stablehlo.concatenate %x0, %constant0, dim = 0 : (tensor<2xf8E3M4>, tensor<2xf8E3M4>) -> tensor<4xf8E3M4>
  %float0 = stablehlo.convert %x0 : (tensor<2xf8E3M4>) -> tensor<2xf32>
  %constant1 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3>
  %joined1 = stablehlo.concatenate %x1, %constant1, dim = 0 : (tensor<2xf8E4M3>, tensor<2xf8E4M3>) -> tensor<4xf8E4M3>
  %float1 = stablehlo.convert %x1 : (tensor<2xf8E4M3>) -> tensor<2xf32>
  %constant2 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3B11FNUZ>
  %joined2 = stablehlo.concatenate %x2, %constant2, dim = 0 : (tensor<2xf8E4M3B11FNUZ>, tensor<2xf8E4M3B11FNUZ>) -> tensor<4xf8E4M3B11FNUZ>
  %float2 = stablehlo.convert %x2 : (tensor<2xf8E4M3B11FNUZ>) -> tensor<2xf32>
  return %joined0, %float0, %joined1, %float1, %joined2, %float2 : tensor<4xf8E3M4>, tensor<2xf32>, tensor<4xf8E4M3>, tensor<2xf32>, tensor<4xf8E4M3B11FNUZ>, tensor<2xf32>
}
