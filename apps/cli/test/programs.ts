// Small programs that the tests of each target give to the commands.

export const SOURCE = `func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %y = stablehlo.add %x, %x : tensor<3xf32>
  return %y : tensor<3xf32>
}`;

export const CHECKS = `func.func @doubles() {
  %x = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y = stablehlo.add %x, %x : tensor<2xf32>
  check.expect_eq_const(%y, dense<[2.0, 4.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}`;
