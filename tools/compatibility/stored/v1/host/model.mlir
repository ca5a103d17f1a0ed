// What the host works out: integers, sizes, checks and control flow.
func.func @integers(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %a, %b : i32
  %3 = arith.divsi %a, %b : i32
  %4 = arith.remsi %a, %b : i32
  %5 = arith.floordivsi %a, %b : i32
  %6 = arith.divui %a, %b : i32
  %7 = arith.minsi %a, %b : i32
  %8 = arith.maxsi %a, %b : i32
  flow.tensor.trace "arithmetic" = [%0 : i32, %1 : i32, %2 : i32, %3 : i32, %4 : i32, %5 : i32, %6 : i32, %7 : i32, %8 : i32]
  %9 = arith.andi %a, %b : i32
  %10 = arith.ori %a, %b : i32
  %11 = arith.xori %a, %b : i32
  %12 = arith.shli %a, %b : i32
  %13 = arith.shrsi %a, %b : i32
  flow.tensor.trace "bits" = [%9 : i32, %10 : i32, %11 : i32, %12 : i32, %13 : i32]
  %14 = arith.cmpi eq, %a, %b : i32
  %15 = arith.cmpi ne, %a, %b : i32
  %16 = arith.cmpi slt, %a, %b : i32
  %17 = arith.cmpi sle, %a, %b : i32
  %18 = arith.select %16, %0, %1 : i32
  flow.tensor.trace "comparisons" = [%14 : i1, %15 : i1, %16 : i1, %17 : i1, %18 : i32]
  return
}

// The rows from `start` on, of which there are as many as three leaves over.
func.func @sizes(%x: tensor<?x2xi32>, %start: index) -> tensor<?x2xi32> {
  %zero = arith.constant 0 : index
  %rows = tensor.dim %x, %zero : tensor<?x2xi32>
  %three = arith.constant 3 : index
  %count = arith.remsi %rows, %three : index
  %fits = arith.cmpi sle, %start, %three : index
  cf.assert %fits, "start is too large"
  %part = tensor.extract_slice %x[%start, 0] [%count, 2] [1, 1] : tensor<?x2xi32> to tensor<?x2xi32>
  %squares = arith.muli %part, %part : tensor<?x2xi32>
  flow.tensor.trace "part" = [%part : tensor<?x2xi32>{%count}]
  return %squares : tensor<?x2xi32>
}

func.func @add(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %sum = stablehlo.add %a, %b : tensor<?xi32>
  return %sum : tensor<?xi32>
}

// Adds the two and swaps them, `turns` times. Then it doubles the first until it starts with 100 or more.
func.func @control(%a: tensor<3xi32>, %b: tensor<3xi32>, %turns: index, %negates: i1) -> (tensor<3xi32>, tensor<3xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %limit = arith.constant 100 : i32
  %pair:2 = scf.for %turn = %zero to %turns step %one iter_args(%x = %a, %y = %b) -> (tensor<3xi32>, tensor<3xi32>) {
    %sum = arith.addi %x, %y : tensor<3xi32>
    scf.yield %y, %sum : tensor<3xi32>, tensor<3xi32>
  }
  %large = scf.while (%x = %pair#0) : (tensor<3xi32>) -> tensor<3xi32> {
    %first = tensor.extract %x[%zero] : tensor<3xi32>
    %isSmall = arith.cmpi slt, %first, %limit : i32
    scf.condition(%isSmall) %x : tensor<3xi32>
  } do {
  ^bb0(%x: tensor<3xi32>):
    %twice = arith.addi %x, %x : tensor<3xi32>
    flow.tensor.trace "turn" = [%twice : tensor<3xi32>]
    scf.yield %twice : tensor<3xi32>
  }
  %chosen = scf.if %negates -> tensor<3xi32> {
    %difference = arith.subi %a, %pair#1 : tensor<3xi32>
    scf.yield %difference : tensor<3xi32>
  } else {
    scf.yield %pair#1 : tensor<3xi32>
  }
  return %large, %chosen : tensor<3xi32>, tensor<3xi32>
}
