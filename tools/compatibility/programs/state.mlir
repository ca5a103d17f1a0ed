// What outlasts a call: globals that start as zeros or as a constant, and arguments that are updated or donated.
util.global private mutable @count = dense<0> : tensor<i32>
util.global private mutable @total = dense<[1.5, -2.0, 4.0]> : tensor<3xf32>

func.func @accumulate(%x: tensor<3xf32>) -> (tensor<3xf32> {weft.name = "before"}, tensor<i32> {weft.name = "count"}) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %count = util.global.load @count : tensor<i32>
  %next = stablehlo.add %count, %one : tensor<i32>
  util.global.store %next, @count : tensor<i32>
  %before = util.global.load @total : tensor<3xf32>
  %after = stablehlo.add %before, %x : tensor<3xf32>
  util.global.store %after, @total : tensor<3xf32>
  return %before, %next : tensor<3xf32>, tensor<i32>
}

func.func @update(%cache: tensor<?xi32>, %entry: tensor<1xi32>, %at: tensor<i32>) -> (tensor<?xi32> {weft.mutates = 0 : i64}) {
  %new = stablehlo.dynamic_update_slice %cache, %entry, %at : (tensor<?xi32>, tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
  return %new : tensor<?xi32>
}

func.func @replace(%cache: tensor<?xi32> {tf.aliasing_output = 0 : i32}, %entry: tensor<1xi32>, %at: tensor<i32>) -> tensor<?xi32> {
  %new = stablehlo.dynamic_update_slice %cache, %entry, %at : (tensor<?xi32>, tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
  return %new : tensor<?xi32>
}
