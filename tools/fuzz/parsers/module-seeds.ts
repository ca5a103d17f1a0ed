// Small modules that between them have every kind of host instruction.

const [VECTOR, FOUR] = ['tensor<?xf32>', 'tensor<4xf32>'];

const PROGRAMS = [
  `func.func @main(%x: ${VECTOR}, %y: ${VECTOR}) -> ${VECTOR} {
    %sum = stablehlo.add %x, %y : ${VECTOR}
    %zero = arith.constant 0 : index
    %size = tensor.dim %sum, %zero : ${VECTOR}
    flow.tensor.trace "sum" = [%sum : ${VECTOR}{%size}]
    return %sum : ${VECTOR}
  }`,
  `func.func @main(%x: ${FOUR}, %count: tensor<i32>) -> ${FOUR} {
    %nine = stablehlo.constant dense<9> : tensor<i32>
    %result:2 = stablehlo.while(%value = %x, %step = %count) : ${FOUR}, tensor<i32> cond {
      %more = stablehlo.compare LT, %step, %nine : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %square = stablehlo.multiply %value, %value : ${FOUR}
      %twice = stablehlo.add %step, %step : tensor<i32>
      stablehlo.return %square, %twice : ${FOUR}, tensor<i32>
    }
    return %result#0 : ${FOUR}
  }`,
  `util.global private @weight = #flow.parameter.named<"weight"> : ${FOUR}
  util.global private @bias = #flow.parameter.named<"bias"> : ${FOUR}
  util.global private mutable @state = dense<[1.0, 2.0, 3.0, 4.0]> : ${FOUR}
  util.initializer {
    %bias = util.global.load @bias : ${FOUR}
    %negated = stablehlo.negate %bias : ${FOUR}
    util.global.store %negated, @state : ${FOUR}
    util.return
  }
  func.func @main(%x: ${FOUR}) -> (${FOUR}, ${FOUR} {weft.mutates = 0 : i64}) {
    %weight = util.global.load @weight : ${FOUR}
    %state = util.global.load @state : ${FOUR}
    %next = stablehlo.add %weight, %x : ${FOUR}
    util.global.store %next, @state : ${FOUR}
    return %state, %next : ${FOUR}, ${FOUR}
  }`,
  `func.func @main(%x: ${VECTOR}, %limit: tensor<f32>) -> ${VECTOR} {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %half = arith.constant 0.5 : f32
    %size = tensor.dim %x, %zero : ${VECTOR}
    %bound = tensor.extract %limit[] : tensor<f32>
    %result = scf.for %at = %zero to %size step %one iter_args(%value = %x) -> ${VECTOR} {
      %isLarge = arith.cmpf ogt, %bound, %half : f32
      %next = scf.if %isLarge -> ${VECTOR} {
        %updated = tensor.insert %bound into %value[%at] : ${VECTOR}
        scf.yield %updated : ${VECTOR}
      } else {
        scf.yield %value : ${VECTOR}
      }
      scf.yield %next : ${VECTOR}
    }
    return %result : ${VECTOR}
  }`,
  `func.func @main(%x: tensor<2x4xi32>, %at: tensor<i32>) -> (tensor<2x2xi32>, tensor<2xi32>) {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %part = stablehlo.dynamic_slice %x, %zero, %at, sizes = [2, 2] : (tensor<2x4xi32>, tensor<i32>, tensor<i32>) -> tensor<2x2xi32>
    %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x4xi32>, tensor<i32>) -> tensor<2xi32>
    return %part, %sums : tensor<2x2xi32>, tensor<2xi32>
  }`,
];

export async function moduleSeeds(target: string): Promise<Uint8Array[]> {
  // The process that reads mutants needs no compiler.
  const { createSession } = await import('@weft/api');
  const session = createSession([`--iree-hal-target-backends=${target}`]);
  return Promise.all(PROGRAMS.map((program) => session.compile(program)));
}
