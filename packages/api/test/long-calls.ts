// A program with each kind of call that takes too long, for the tests of aborts.

const VECTOR = 'tensor<?xf32>';

/** Counts up to `%n` on the host, with `%x` carried along as `%v`. */
const counted = (type: string, body: string, result: string) => `
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = arith.index_cast %n : i64 to index
  %y = scf.for %i = %zero to %count step %one iter_args(%v = %x) -> (${type}) {
    ${body}
    scf.yield ${result} : ${type}
  }`;

/** For each element of `%x`, the sum of the sines of its products with all of them: much work in little memory. */
const SINES = `
  %first = arith.constant 0 : index
  %length = tensor.dim %x, %first : ${VECTOR}
  %nought = arith.constant 0.0 : f32
  %empty = tensor.empty(%length) : ${VECTOR}
  %zeros = linalg.fill ins(%nought : f32) outs(%empty : ${VECTOR}) -> ${VECTOR}
  %sums = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x, %x : ${VECTOR}, ${VECTOR}) outs(%zeros : ${VECTOR}) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %sine = math.sin %product : f32
    %next = arith.addf %sum, %sine : f32
    linalg.yield %next : f32
  } -> ${VECTOR}`;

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

export const LONG_CALLS = `
// One kernel.
func.func @sines(%x: ${VECTOR}) -> ${VECTOR} {
  ${SINES}
  return %sums : ${VECTOR}
}

// One table of many short dispatches.
func.func @table(%x: ${VECTOR}, %n: i64) -> ${VECTOR} {
  ${counted(VECTOR, `%next = stablehlo.cosine %v : ${VECTOR}`, '%next')}
  return %y : ${VECTOR}
}

// A loop that gives the device nothing to do.
func.func @host(%x: i64, %n: i64) -> i64 {
  ${counted('i64', '%square = arith.muli %v, %v : i64\n %next = arith.addi %square, %n : i64', '%next')}
  return %y : i64
}

${HALVE}`;
