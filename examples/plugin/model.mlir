// Doubles its argument, and keeps the result between -5 and 5.
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.add %x, %x : tensor<?xf32>
  %1 = example.softcap %0 {limit = 5.0} : tensor<?xf32>
  return %1 : tensor<?xf32>
}
