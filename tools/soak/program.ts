// The program that is soaked. Its calls are tiny, so that what the runtime does around them is most of what happens.

/** Halves a number until it is under 1, which infinity never is. */
export const HALVE = `func.func @halve(%x: tensor<f32>) -> tensor<f32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %half = stablehlo.constant dense<0.5> : tensor<f32>
  %y = stablehlo.while(%v = %x) : tensor<f32> cond {
    %goes = stablehlo.compare GE, %v, %one : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %goes : tensor<i1>
  } do {
    %next = stablehlo.multiply %v, %half : tensor<f32>
    stablehlo.return %next : tensor<f32>
  }
  return %y : tensor<f32>
}`;

export const PROGRAM = `
// Doubles a matrix, or fails a check.
func.func @main(%x: tensor<?x?xf32>, %holds: i1) -> tensor<?x?xf32> {
  cf.assert %holds, "the check failed"
  %y = stablehlo.add %x, %x : tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

${HALVE}

// Has 1 MiB of weights, so that a model that outlives its disposal shows.
util.global private @weights = #flow.parameter.named<"weights"> : tensor<262144xf32>
func.func @weigh(%x: tensor<f32>) -> tensor<f32> {
  %weights = util.global.load @weights : tensor<262144xf32>
  %sum = stablehlo.reduce(%weights init: %x) applies stablehlo.add across dimensions = [0]
    : (tensor<262144xf32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}`;

export const WEIGHT_COUNT = 262_144;
