// A layer and a softmax, on any number of rows. Exported, the weight is packed by an initializer.
func.func @main(%x: tensor<?x4xf32> {weft.name = "features"}) -> (tensor<?x9xf32> {weft.name = "shares"}) {
  %weight = stablehlo.constant dense<[
    [-1.0, -0.375, 0.25, 0.875, -0.625, 0.0, 0.625, -0.875, -0.25],
    [0.375, 1.0, -0.5, 0.125, 0.75, -0.75, -0.125, 0.5, -1.0],
    [-0.375, 0.25, 0.875, -0.625, 0.0, 0.625, -0.875, -0.25, 0.375],
    [1.0, -0.5, 0.125, 0.75, -0.75, -0.125, 0.5, -1.0, -0.375]]> : tensor<4x9xf32>
  %scores = stablehlo.dot_general %x, %weight, contracting_dims = [1] x [0] : (tensor<?x4xf32>, tensor<4x9xf32>) -> tensor<?x9xf32>
  %shares = linalg.softmax dimension(1) ins(%scores : tensor<?x9xf32>) outs(%scores : tensor<?x9xf32>) -> tensor<?x9xf32>
  return %shares : tensor<?x9xf32>
}
