// Linalg on tensors, to which every frontend is lowered.
#each = affine_map<(row, column) -> (row, column)>
#column = affine_map<(row, column) -> (column)>
!matrix = tensor<256x256xf32>
!vector = tensor<256xf32>

func.func @main(%a: !matrix, %b: !matrix, %bias: !vector) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %zeros = linalg.fill ins(%zero : f32)
      outs(%empty : !matrix) -> !matrix
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix)
      outs(%zeros : !matrix) -> !matrix

  %y = linalg.generic {
    indexing_maps = [#each, #column, #each],
    iterator_types = ["parallel", "parallel"]
  } ins(%product, %bias : !matrix, !vector) outs(%empty : !matrix) {
  ^bb0(%sum: f32, %shift: f32, %unused: f32):
    %shifted = arith.addf %sum, %shift : f32
    linalg.yield %shifted : f32
  } -> !matrix
  return %y : !matrix
}
