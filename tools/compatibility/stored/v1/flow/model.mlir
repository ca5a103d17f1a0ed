// Instructions that the compiler seldom chooses: floats on the host, and `mod` in a kernel's count of items. So this is at the phase `flow`.
#map = affine_map<(d0) -> (d0)>
module {
  flow.executable private @count {
    module {
      func.func @count(%size: index) -> tensor<?xi32> {
        %zero = arith.constant 0 : index
        %seven = arith.constant 7 : index
        %natural = arith.maxsi %size, %zero : index
        %left = arith.remui %natural, %seven : index
        %empty = tensor.empty(%left) : tensor<?xi32>
        %counted = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%empty : tensor<?xi32>) {
        ^bb0(%unused: i32):
          %place = linalg.index 0 : index
          %length = tensor.dim %empty, %zero : tensor<?xi32>
          %sum = arith.addi %place, %length : index
          %number = arith.index_castui %sum : index to i32
          linalg.yield %number : i32
        } -> tensor<?xi32>
        func.return %counted : tensor<?xi32>
      }
    }
  }
  func.func @main(%x: tensor<?xi8> {weft.dim_names = ["length"]}) -> tensor<?xi32> {
    %zero = arith.constant 0 : index
    %seven = arith.constant 7 : index
    %size = tensor.dim %x, %zero : tensor<?xi8>
    %left = arith.remui %size, %seven : index
    %counted = flow.dispatch @count::@count(%size) : (index) -> tensor<?xi32>{%left}
    func.return %counted : tensor<?xi32>
  }
  func.func @floats(%first: tensor<f32>, %second: tensor<f32>, %wide: tensor<f64>) {
    %a = flow.tensor.load %first : tensor<f32>
    %b = flow.tensor.load %second : tensor<f32>
    %c = flow.tensor.load %wide : tensor<f64>
    %0 = arith.addf %a, %b : f32
    %1 = arith.subf %0, %a : f32
    %2 = arith.mulf %1, %0 : f32
    %3 = arith.divf %2, %a : f32
    %4 = arith.minimumf %a, %b : f32
    %5 = arith.maximumf %a, %b : f32
    %6 = arith.mulf %c, %c : f64
    %7 = arith.bitcast %3 : f32 to i32
    %8 = arith.bitcast %4 : f32 to i32
    %9 = arith.bitcast %5 : f32 to i32
    %10 = arith.bitcast %6 : f64 to i64
    %11 = arith.cmpf oeq, %a, %b : f32
    %12 = arith.cmpf olt, %a, %b : f32
    flow.tensor.trace "floats" = [%7 : i32, %8 : i32, %9 : i32, %10 : i64, %11 : i1, %12 : i1]
    return
  }
  func.func @widths(%wide: tensor<i64>, %short: tensor<i16>, %byte: tensor<i8>) {
    %0 = flow.tensor.load %wide : tensor<i64>
    %1 = flow.tensor.load %short : tensor<i16>
    %2 = flow.tensor.load %byte : tensor<i8>
    flow.tensor.trace "widths" = [%0 : i64, %1 : i16, %2 : i8]
    return
  }
}
