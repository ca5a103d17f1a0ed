// A recurrent cell, and a loop that applies it 20 times.
// Both functions are public, so either can be run.
!state = tensor<8x64xf32>
!weights = tensor<64x64xf32>

func.func @main(
    %start: !state loc("state"),
    %w: !weights loc("weights")) -> !state {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %count = stablehlo.constant dense<20> : tensor<i32>
  %end:2 = stablehlo.while(%i = %zero, %h = %start)
      : tensor<i32>, !state
  cond {
    %more = stablehlo.compare LT, %i, %count
        : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %new = func.call @step(%h, %w) : (!state, !weights) -> !state
    stablehlo.return %next, %new : tensor<i32>, !state
  }
  return %end#1 : !state
}

func.func @step(
    %h: !state loc("state"),
    %w: !weights loc("weights")) -> !state {
  %mixed = stablehlo.dot %h, %w : (!state, !weights) -> !state
  %eighth = stablehlo.constant dense<0.125> : !state
  %scaled = stablehlo.multiply %mixed, %eighth : !state
  %sum = stablehlo.add %h, %scaled : !state
  %new = stablehlo.tanh %sum : !state
  return %new : !state
}
