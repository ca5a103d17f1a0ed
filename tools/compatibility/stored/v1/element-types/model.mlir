func.func @main(%x0: tensor<2xi1>, %x1: tensor<2xi2>, %x2: tensor<2xi4>, %x3: tensor<2xi8>, %x4: tensor<2xi16>, %x5: tensor<2xi32>, %x6: tensor<2xi64>, %x7: tensor<2xui2>, %x8: tensor<2xui4>, %x9: tensor<2xui8>, %x10: tensor<2xui16>, %x11: tensor<2xui32>, %x12: tensor<2xui64>, %x13: tensor<2xf8E3M4>, %x14: tensor<2xf8E4M3>, %x15: tensor<2xf8E4M3FN>, %x16: tensor<2xf8E4M3FNUZ>, %x17: tensor<2xf8E4M3B11FNUZ>, %x18: tensor<2xf8E5M2>, %x19: tensor<2xf8E5M2FNUZ>, %x20: tensor<2xf8E8M0FNU>, %x21: tensor<2xf6E2M3FN>, %x22: tensor<2xf6E3M2FN>, %x23: tensor<2xf4E2M1FN>, %x24: tensor<2xf16>, %x25: tensor<2xbf16>, %x26: tensor<2xf32>, %x27: tensor<2xf64>, %x28: tensor<2xcomplex<f32>>, %x29: tensor<2xcomplex<f64>>) -> (tensor<4xi1>, tensor<4xi2>, tensor<2xf32>, tensor<4xi4>, tensor<2xf32>, tensor<4xi8>, tensor<4xi16>, tensor<4xi32>, tensor<4xi64>, tensor<4xui2>, tensor<2xf32>, tensor<4xui4>, tensor<2xf32>, tensor<4xui8>, tensor<4xui16>, tensor<4xui32>, tensor<4xui64>, tensor<4xf8E3M4>, tensor<2xf32>, tensor<4xf8E4M3>, tensor<2xf32>, tensor<4xf8E4M3FN>, tensor<2xf32>, tensor<4xf8E4M3FNUZ>, tensor<2xf32>, tensor<4xf8E4M3B11FNUZ>, tensor<2xf32>, tensor<4xf8E5M2>, tensor<2xf32>, tensor<4xf8E5M2FNUZ>, tensor<2xf32>, tensor<4xf8E8M0FNU>, tensor<2xf32>, tensor<4xf6E2M3FN>, tensor<2xf32>, tensor<4xf6E3M2FN>, tensor<2xf32>, tensor<4xf4E2M1FN>, tensor<2xf32>, tensor<4xf16>, tensor<2xf32>, tensor<4xbf16>, tensor<2xf32>, tensor<4xf32>, tensor<4xf64>, tensor<4xcomplex<f32>>, tensor<4xcomplex<f64>>) {
  %constant0 = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %joined0 = stablehlo.concatenate %x0, %constant0, dim = 0 : (tensor<2xi1>, tensor<2xi1>) -> tensor<4xi1>
  %constant1 = stablehlo.constant dense<[-2, 1]> : tensor<2xi2>
  %joined1 = stablehlo.concatenate %x1, %constant1, dim = 0 : (tensor<2xi2>, tensor<2xi2>) -> tensor<4xi2>
  %float1 = stablehlo.convert %x1 : (tensor<2xi2>) -> tensor<2xf32>
  %constant2 = stablehlo.constant dense<[-2, 1]> : tensor<2xi4>
  %joined2 = stablehlo.concatenate %x2, %constant2, dim = 0 : (tensor<2xi4>, tensor<2xi4>) -> tensor<4xi4>
  %float2 = stablehlo.convert %x2 : (tensor<2xi4>) -> tensor<2xf32>
  %constant3 = stablehlo.constant dense<[-2, 1]> : tensor<2xi8>
  %joined3 = stablehlo.concatenate %x3, %constant3, dim = 0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>
  %constant4 = stablehlo.constant dense<[-2, 1]> : tensor<2xi16>
  %joined4 = stablehlo.concatenate %x4, %constant4, dim = 0 : (tensor<2xi16>, tensor<2xi16>) -> tensor<4xi16>
  %constant5 = stablehlo.constant dense<[-2, 1]> : tensor<2xi32>
  %joined5 = stablehlo.concatenate %x5, %constant5, dim = 0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  %constant6 = stablehlo.constant dense<[-2, 1]> : tensor<2xi64>
  %joined6 = stablehlo.concatenate %x6, %constant6, dim = 0 : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %constant7 = stablehlo.constant dense<[3, 1]> : tensor<2xui2>
  %joined7 = stablehlo.concatenate %x7, %constant7, dim = 0 : (tensor<2xui2>, tensor<2xui2>) -> tensor<4xui2>
  %float7 = stablehlo.convert %x7 : (tensor<2xui2>) -> tensor<2xf32>
  %constant8 = stablehlo.constant dense<[3, 1]> : tensor<2xui4>
  %joined8 = stablehlo.concatenate %x8, %constant8, dim = 0 : (tensor<2xui4>, tensor<2xui4>) -> tensor<4xui4>
  %float8 = stablehlo.convert %x8 : (tensor<2xui4>) -> tensor<2xf32>
  %constant9 = stablehlo.constant dense<[3, 1]> : tensor<2xui8>
  %joined9 = stablehlo.concatenate %x9, %constant9, dim = 0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<4xui8>
  %constant10 = stablehlo.constant dense<[3, 1]> : tensor<2xui16>
  %joined10 = stablehlo.concatenate %x10, %constant10, dim = 0 : (tensor<2xui16>, tensor<2xui16>) -> tensor<4xui16>
  %constant11 = stablehlo.constant dense<[3, 1]> : tensor<2xui32>
  %joined11 = stablehlo.concatenate %x11, %constant11, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
  %constant12 = stablehlo.constant dense<[3, 1]> : tensor<2xui64>
  %joined12 = stablehlo.concatenate %x12, %constant12, dim = 0 : (tensor<2xui64>, tensor<2xui64>) -> tensor<4xui64>
  %constant13 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E3M4>
  %joined13 = stablehlo.concatenate %x13, %constant13, dim = 0 : (tensor<2xf8E3M4>, tensor<2xf8E3M4>) -> tensor<4xf8E3M4>
  %float13 = stablehlo.convert %x13 : (tensor<2xf8E3M4>) -> tensor<2xf32>
  %constant14 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3>
  %joined14 = stablehlo.concatenate %x14, %constant14, dim = 0 : (tensor<2xf8E4M3>, tensor<2xf8E4M3>) -> tensor<4xf8E4M3>
  %float14 = stablehlo.convert %x14 : (tensor<2xf8E4M3>) -> tensor<2xf32>
  %constant15 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3FN>
  %joined15 = stablehlo.concatenate %x15, %constant15, dim = 0 : (tensor<2xf8E4M3FN>, tensor<2xf8E4M3FN>) -> tensor<4xf8E4M3FN>
  %float15 = stablehlo.convert %x15 : (tensor<2xf8E4M3FN>) -> tensor<2xf32>
  %constant16 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3FNUZ>
  %joined16 = stablehlo.concatenate %x16, %constant16, dim = 0 : (tensor<2xf8E4M3FNUZ>, tensor<2xf8E4M3FNUZ>) -> tensor<4xf8E4M3FNUZ>
  %float16 = stablehlo.convert %x16 : (tensor<2xf8E4M3FNUZ>) -> tensor<2xf32>
  %constant17 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E4M3B11FNUZ>
  %joined17 = stablehlo.concatenate %x17, %constant17, dim = 0 : (tensor<2xf8E4M3B11FNUZ>, tensor<2xf8E4M3B11FNUZ>) -> tensor<4xf8E4M3B11FNUZ>
  %float17 = stablehlo.convert %x17 : (tensor<2xf8E4M3B11FNUZ>) -> tensor<2xf32>
  %constant18 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E5M2>
  %joined18 = stablehlo.concatenate %x18, %constant18, dim = 0 : (tensor<2xf8E5M2>, tensor<2xf8E5M2>) -> tensor<4xf8E5M2>
  %float18 = stablehlo.convert %x18 : (tensor<2xf8E5M2>) -> tensor<2xf32>
  %constant19 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E5M2FNUZ>
  %joined19 = stablehlo.concatenate %x19, %constant19, dim = 0 : (tensor<2xf8E5M2FNUZ>, tensor<2xf8E5M2FNUZ>) -> tensor<4xf8E5M2FNUZ>
  %float19 = stablehlo.convert %x19 : (tensor<2xf8E5M2FNUZ>) -> tensor<2xf32>
  %constant20 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf8E8M0FNU>
  %joined20 = stablehlo.concatenate %x20, %constant20, dim = 0 : (tensor<2xf8E8M0FNU>, tensor<2xf8E8M0FNU>) -> tensor<4xf8E8M0FNU>
  %float20 = stablehlo.convert %x20 : (tensor<2xf8E8M0FNU>) -> tensor<2xf32>
  %constant21 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf6E2M3FN>
  %joined21 = stablehlo.concatenate %x21, %constant21, dim = 0 : (tensor<2xf6E2M3FN>, tensor<2xf6E2M3FN>) -> tensor<4xf6E2M3FN>
  %float21 = stablehlo.convert %x21 : (tensor<2xf6E2M3FN>) -> tensor<2xf32>
  %constant22 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf6E3M2FN>
  %joined22 = stablehlo.concatenate %x22, %constant22, dim = 0 : (tensor<2xf6E3M2FN>, tensor<2xf6E3M2FN>) -> tensor<4xf6E3M2FN>
  %float22 = stablehlo.convert %x22 : (tensor<2xf6E3M2FN>) -> tensor<2xf32>
  %constant23 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf4E2M1FN>
  %joined23 = stablehlo.concatenate %x23, %constant23, dim = 0 : (tensor<2xf4E2M1FN>, tensor<2xf4E2M1FN>) -> tensor<4xf4E2M1FN>
  %float23 = stablehlo.convert %x23 : (tensor<2xf4E2M1FN>) -> tensor<2xf32>
  %constant24 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf16>
  %joined24 = stablehlo.concatenate %x24, %constant24, dim = 0 : (tensor<2xf16>, tensor<2xf16>) -> tensor<4xf16>
  %float24 = stablehlo.convert %x24 : (tensor<2xf16>) -> tensor<2xf32>
  %constant25 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xbf16>
  %joined25 = stablehlo.concatenate %x25, %constant25, dim = 0 : (tensor<2xbf16>, tensor<2xbf16>) -> tensor<4xbf16>
  %float25 = stablehlo.convert %x25 : (tensor<2xbf16>) -> tensor<2xf32>
  %constant26 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %joined26 = stablehlo.concatenate %x26, %constant26, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %constant27 = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf64>
  %joined27 = stablehlo.concatenate %x27, %constant27, dim = 0 : (tensor<2xf64>, tensor<2xf64>) -> tensor<4xf64>
  %constant28 = stablehlo.constant dense<[(1.0, -2.0), (0.5, 3.0)]> : tensor<2xcomplex<f32>>
  %joined28 = stablehlo.concatenate %x28, %constant28, dim = 0 : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  %constant29 = stablehlo.constant dense<[(1.0, -2.0), (0.5, 3.0)]> : tensor<2xcomplex<f64>>
  %joined29 = stablehlo.concatenate %x29, %constant29, dim = 0 : (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> tensor<4xcomplex<f64>>
  return %joined0, %joined1, %float1, %joined2, %float2, %joined3, %joined4, %joined5, %joined6, %joined7, %float7, %joined8, %float8, %joined9, %joined10, %joined11, %joined12, %joined13, %float13, %joined14, %float14, %joined15, %float15, %joined16, %float16, %joined17, %float17, %joined18, %float18, %joined19, %float19, %joined20, %float20, %joined21, %float21, %joined22, %float22, %joined23, %float23, %joined24, %float24, %joined25, %float25, %joined26, %joined27, %joined28, %joined29 : tensor<4xi1>, tensor<4xi2>, tensor<2xf32>, tensor<4xi4>, tensor<2xf32>, tensor<4xi8>, tensor<4xi16>, tensor<4xi32>, tensor<4xi64>, tensor<4xui2>, tensor<2xf32>, tensor<4xui4>, tensor<2xf32>, tensor<4xui8>, tensor<4xui16>, tensor<4xui32>, tensor<4xui64>, tensor<4xf8E3M4>, tensor<2xf32>, tensor<4xf8E4M3>, tensor<2xf32>, tensor<4xf8E4M3FN>, tensor<2xf32>, tensor<4xf8E4M3FNUZ>, tensor<2xf32>, tensor<4xf8E4M3B11FNUZ>, tensor<2xf32>, tensor<4xf8E5M2>, tensor<2xf32>, tensor<4xf8E5M2FNUZ>, tensor<2xf32>, tensor<4xf8E8M0FNU>, tensor<2xf32>, tensor<4xf6E2M3FN>, tensor<2xf32>, tensor<4xf6E3M2FN>, tensor<2xf32>, tensor<4xf4E2M1FN>, tensor<2xf32>, tensor<4xf16>, tensor<2xf32>, tensor<4xbf16>, tensor<2xf32>, tensor<4xf32>, tensor<4xf64>, tensor<4xcomplex<f32>>, tensor<4xcomplex<f64>>
}
