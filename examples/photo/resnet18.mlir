// Written by export.py.
module attributes {mhlo.num_partitions = 1 : i32} {
  util.global private @p0 = #flow.parameter.named<"conv1.weight"> : tensor<64x3x7x7xf32>
  util.global private @p1 = #flow.parameter.named<"bn1.weight"> : tensor<64xf32>
  util.global private @p2 = #flow.parameter.named<"bn1.bias"> : tensor<64xf32>
  util.global private @p3 = #flow.parameter.named<"bn1.running_mean"> : tensor<64xf32>
  util.global private @p4 = #flow.parameter.named<"bn1.running_var"> : tensor<64xf32>
  util.global private @p5 = #flow.parameter.named<"layer1.0.conv1.weight"> : tensor<64x64x3x3xf32>
  util.global private @p6 = #flow.parameter.named<"layer1.0.bn1.weight"> : tensor<64xf32>
  util.global private @p7 = #flow.parameter.named<"layer1.0.bn1.bias"> : tensor<64xf32>
  util.global private @p8 = #flow.parameter.named<"layer1.0.bn1.running_mean"> : tensor<64xf32>
  util.global private @p9 = #flow.parameter.named<"layer1.0.bn1.running_var"> : tensor<64xf32>
  util.global private @p10 = #flow.parameter.named<"layer1.0.conv2.weight"> : tensor<64x64x3x3xf32>
  util.global private @p11 = #flow.parameter.named<"layer1.0.bn2.weight"> : tensor<64xf32>
  util.global private @p12 = #flow.parameter.named<"layer1.0.bn2.bias"> : tensor<64xf32>
  util.global private @p13 = #flow.parameter.named<"layer1.0.bn2.running_mean"> : tensor<64xf32>
  util.global private @p14 = #flow.parameter.named<"layer1.0.bn2.running_var"> : tensor<64xf32>
  util.global private @p15 = #flow.parameter.named<"layer1.1.conv1.weight"> : tensor<64x64x3x3xf32>
  util.global private @p16 = #flow.parameter.named<"layer1.1.bn1.weight"> : tensor<64xf32>
  util.global private @p17 = #flow.parameter.named<"layer1.1.bn1.bias"> : tensor<64xf32>
  util.global private @p18 = #flow.parameter.named<"layer1.1.bn1.running_mean"> : tensor<64xf32>
  util.global private @p19 = #flow.parameter.named<"layer1.1.bn1.running_var"> : tensor<64xf32>
  util.global private @p20 = #flow.parameter.named<"layer1.1.conv2.weight"> : tensor<64x64x3x3xf32>
  util.global private @p21 = #flow.parameter.named<"layer1.1.bn2.weight"> : tensor<64xf32>
  util.global private @p22 = #flow.parameter.named<"layer1.1.bn2.bias"> : tensor<64xf32>
  util.global private @p23 = #flow.parameter.named<"layer1.1.bn2.running_mean"> : tensor<64xf32>
  util.global private @p24 = #flow.parameter.named<"layer1.1.bn2.running_var"> : tensor<64xf32>
  util.global private @p25 = #flow.parameter.named<"layer2.0.conv1.weight"> : tensor<128x64x3x3xf32>
  util.global private @p26 = #flow.parameter.named<"layer2.0.bn1.weight"> : tensor<128xf32>
  util.global private @p27 = #flow.parameter.named<"layer2.0.bn1.bias"> : tensor<128xf32>
  util.global private @p28 = #flow.parameter.named<"layer2.0.bn1.running_mean"> : tensor<128xf32>
  util.global private @p29 = #flow.parameter.named<"layer2.0.bn1.running_var"> : tensor<128xf32>
  util.global private @p30 = #flow.parameter.named<"layer2.0.conv2.weight"> : tensor<128x128x3x3xf32>
  util.global private @p31 = #flow.parameter.named<"layer2.0.bn2.weight"> : tensor<128xf32>
  util.global private @p32 = #flow.parameter.named<"layer2.0.bn2.bias"> : tensor<128xf32>
  util.global private @p33 = #flow.parameter.named<"layer2.0.bn2.running_mean"> : tensor<128xf32>
  util.global private @p34 = #flow.parameter.named<"layer2.0.bn2.running_var"> : tensor<128xf32>
  util.global private @p35 = #flow.parameter.named<"layer2.0.downsample.0.weight"> : tensor<128x64x1x1xf32>
  util.global private @p36 = #flow.parameter.named<"layer2.0.downsample.1.weight"> : tensor<128xf32>
  util.global private @p37 = #flow.parameter.named<"layer2.0.downsample.1.bias"> : tensor<128xf32>
  util.global private @p38 = #flow.parameter.named<"layer2.0.downsample.1.running_mean"> : tensor<128xf32>
  util.global private @p39 = #flow.parameter.named<"layer2.0.downsample.1.running_var"> : tensor<128xf32>
  util.global private @p40 = #flow.parameter.named<"layer2.1.conv1.weight"> : tensor<128x128x3x3xf32>
  util.global private @p41 = #flow.parameter.named<"layer2.1.bn1.weight"> : tensor<128xf32>
  util.global private @p42 = #flow.parameter.named<"layer2.1.bn1.bias"> : tensor<128xf32>
  util.global private @p43 = #flow.parameter.named<"layer2.1.bn1.running_mean"> : tensor<128xf32>
  util.global private @p44 = #flow.parameter.named<"layer2.1.bn1.running_var"> : tensor<128xf32>
  util.global private @p45 = #flow.parameter.named<"layer2.1.conv2.weight"> : tensor<128x128x3x3xf32>
  util.global private @p46 = #flow.parameter.named<"layer2.1.bn2.weight"> : tensor<128xf32>
  util.global private @p47 = #flow.parameter.named<"layer2.1.bn2.bias"> : tensor<128xf32>
  util.global private @p48 = #flow.parameter.named<"layer2.1.bn2.running_mean"> : tensor<128xf32>
  util.global private @p49 = #flow.parameter.named<"layer2.1.bn2.running_var"> : tensor<128xf32>
  util.global private @p50 = #flow.parameter.named<"layer3.0.conv1.weight"> : tensor<256x128x3x3xf32>
  util.global private @p51 = #flow.parameter.named<"layer3.0.bn1.weight"> : tensor<256xf32>
  util.global private @p52 = #flow.parameter.named<"layer3.0.bn1.bias"> : tensor<256xf32>
  util.global private @p53 = #flow.parameter.named<"layer3.0.bn1.running_mean"> : tensor<256xf32>
  util.global private @p54 = #flow.parameter.named<"layer3.0.bn1.running_var"> : tensor<256xf32>
  util.global private @p55 = #flow.parameter.named<"layer3.0.conv2.weight"> : tensor<256x256x3x3xf32>
  util.global private @p56 = #flow.parameter.named<"layer3.0.bn2.weight"> : tensor<256xf32>
  util.global private @p57 = #flow.parameter.named<"layer3.0.bn2.bias"> : tensor<256xf32>
  util.global private @p58 = #flow.parameter.named<"layer3.0.bn2.running_mean"> : tensor<256xf32>
  util.global private @p59 = #flow.parameter.named<"layer3.0.bn2.running_var"> : tensor<256xf32>
  util.global private @p60 = #flow.parameter.named<"layer3.0.downsample.0.weight"> : tensor<256x128x1x1xf32>
  util.global private @p61 = #flow.parameter.named<"layer3.0.downsample.1.weight"> : tensor<256xf32>
  util.global private @p62 = #flow.parameter.named<"layer3.0.downsample.1.bias"> : tensor<256xf32>
  util.global private @p63 = #flow.parameter.named<"layer3.0.downsample.1.running_mean"> : tensor<256xf32>
  util.global private @p64 = #flow.parameter.named<"layer3.0.downsample.1.running_var"> : tensor<256xf32>
  util.global private @p65 = #flow.parameter.named<"layer3.1.conv1.weight"> : tensor<256x256x3x3xf32>
  util.global private @p66 = #flow.parameter.named<"layer3.1.bn1.weight"> : tensor<256xf32>
  util.global private @p67 = #flow.parameter.named<"layer3.1.bn1.bias"> : tensor<256xf32>
  util.global private @p68 = #flow.parameter.named<"layer3.1.bn1.running_mean"> : tensor<256xf32>
  util.global private @p69 = #flow.parameter.named<"layer3.1.bn1.running_var"> : tensor<256xf32>
  util.global private @p70 = #flow.parameter.named<"layer3.1.conv2.weight"> : tensor<256x256x3x3xf32>
  util.global private @p71 = #flow.parameter.named<"layer3.1.bn2.weight"> : tensor<256xf32>
  util.global private @p72 = #flow.parameter.named<"layer3.1.bn2.bias"> : tensor<256xf32>
  util.global private @p73 = #flow.parameter.named<"layer3.1.bn2.running_mean"> : tensor<256xf32>
  util.global private @p74 = #flow.parameter.named<"layer3.1.bn2.running_var"> : tensor<256xf32>
  util.global private @p75 = #flow.parameter.named<"layer4.0.conv1.weight"> : tensor<512x256x3x3xf32>
  util.global private @p76 = #flow.parameter.named<"layer4.0.bn1.weight"> : tensor<512xf32>
  util.global private @p77 = #flow.parameter.named<"layer4.0.bn1.bias"> : tensor<512xf32>
  util.global private @p78 = #flow.parameter.named<"layer4.0.bn1.running_mean"> : tensor<512xf32>
  util.global private @p79 = #flow.parameter.named<"layer4.0.bn1.running_var"> : tensor<512xf32>
  util.global private @p80 = #flow.parameter.named<"layer4.0.conv2.weight"> : tensor<512x512x3x3xf32>
  util.global private @p81 = #flow.parameter.named<"layer4.0.bn2.weight"> : tensor<512xf32>
  util.global private @p82 = #flow.parameter.named<"layer4.0.bn2.bias"> : tensor<512xf32>
  util.global private @p83 = #flow.parameter.named<"layer4.0.bn2.running_mean"> : tensor<512xf32>
  util.global private @p84 = #flow.parameter.named<"layer4.0.bn2.running_var"> : tensor<512xf32>
  util.global private @p85 = #flow.parameter.named<"layer4.0.downsample.0.weight"> : tensor<512x256x1x1xf32>
  util.global private @p86 = #flow.parameter.named<"layer4.0.downsample.1.weight"> : tensor<512xf32>
  util.global private @p87 = #flow.parameter.named<"layer4.0.downsample.1.bias"> : tensor<512xf32>
  util.global private @p88 = #flow.parameter.named<"layer4.0.downsample.1.running_mean"> : tensor<512xf32>
  util.global private @p89 = #flow.parameter.named<"layer4.0.downsample.1.running_var"> : tensor<512xf32>
  util.global private @p90 = #flow.parameter.named<"layer4.1.conv1.weight"> : tensor<512x512x3x3xf32>
  util.global private @p91 = #flow.parameter.named<"layer4.1.bn1.weight"> : tensor<512xf32>
  util.global private @p92 = #flow.parameter.named<"layer4.1.bn1.bias"> : tensor<512xf32>
  util.global private @p93 = #flow.parameter.named<"layer4.1.bn1.running_mean"> : tensor<512xf32>
  util.global private @p94 = #flow.parameter.named<"layer4.1.bn1.running_var"> : tensor<512xf32>
  util.global private @p95 = #flow.parameter.named<"layer4.1.conv2.weight"> : tensor<512x512x3x3xf32>
  util.global private @p96 = #flow.parameter.named<"layer4.1.bn2.weight"> : tensor<512xf32>
  util.global private @p97 = #flow.parameter.named<"layer4.1.bn2.bias"> : tensor<512xf32>
  util.global private @p98 = #flow.parameter.named<"layer4.1.bn2.running_mean"> : tensor<512xf32>
  util.global private @p99 = #flow.parameter.named<"layer4.1.bn2.running_var"> : tensor<512xf32>
  util.global private @p100 = #flow.parameter.named<"fc.weight"> : tensor<1000x512xf32>
  util.global private @p101 = #flow.parameter.named<"fc.bias"> : tensor<1000xf32>
  func.func public @main(%arg0: tensor<224x224x4xui8> loc("pixels")) -> (tensor<1000xf32> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<4.900000e+01> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_2 = stablehlo.constant dense<2.550000e+02> : tensor<f32>
    %cst_3 = stablehlo.constant dense<[4.850000e-01, 4.560000e-01, 4.060000e-01]> : tensor<3xf32>
    %cst_4 = stablehlo.constant dense<[2.290000e-01, 2.240000e-01, 2.250000e-01]> : tensor<3xf32>
    %0 = stablehlo.slice %arg0 [0:224, 0:224, 0:3] : (tensor<224x224x4xui8>) -> tensor<224x224x3xui8>
    %1 = stablehlo.broadcast_in_dim %0, dims = [1, 2, 3] : (tensor<224x224x3xui8>) -> tensor<1x224x224x3xui8>
    %2 = stablehlo.convert %1 : (tensor<1x224x224x3xui8>) -> tensor<1x224x224x3xf32>
    %3 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<1x224x224x3xf32>
    %4 = stablehlo.divide %2, %3 : tensor<1x224x224x3xf32>
    %5 = stablehlo.broadcast_in_dim %cst_3, dims = [3] : (tensor<3xf32>) -> tensor<1x1x1x3xf32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1, 2, 3] : (tensor<1x1x1x3xf32>) -> tensor<1x224x224x3xf32>
    %7 = stablehlo.subtract %4, %6 : tensor<1x224x224x3xf32>
    %8 = stablehlo.broadcast_in_dim %cst_4, dims = [3] : (tensor<3xf32>) -> tensor<1x1x1x3xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2, 3] : (tensor<1x1x1x3xf32>) -> tensor<1x224x224x3xf32>
    %10 = stablehlo.divide %7, %9 : tensor<1x224x224x3xf32>
    %11 = util.global.load @p0 : tensor<64x3x7x7xf32>
    %12 = stablehlo.convolution(%10, %11) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[3, 3], [3, 3]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x224x224x3xf32>, tensor<64x3x7x7xf32>) -> tensor<1x112x112x64xf32>
    %13 = util.global.load @p1 : tensor<64xf32>
    %14 = util.global.load @p2 : tensor<64xf32>
    %15 = util.global.load @p3 : tensor<64xf32>
    %16 = util.global.load @p4 : tensor<64xf32>
    %17 = call @normalise(%12, %13, %14, %15, %16) : (tensor<1x112x112x64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<1x112x112x64xf32>
    %18 = call @relu(%17) : (tensor<1x112x112x64xf32>) -> tensor<1x112x112x64xf32>
    %19 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<f32>
    %20 = "stablehlo.reduce_window"(%18, %19) <{padding = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %198 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %198 : tensor<f32>
    }) : (tensor<1x112x112x64xf32>, tensor<f32>) -> tensor<1x56x56x64xf32>
    %21 = util.global.load @p5 : tensor<64x64x3x3xf32>
    %22 = stablehlo.convolution(%20, %21) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<64x64x3x3xf32>) -> tensor<1x56x56x64xf32>
    %23 = util.global.load @p6 : tensor<64xf32>
    %24 = util.global.load @p7 : tensor<64xf32>
    %25 = util.global.load @p8 : tensor<64xf32>
    %26 = util.global.load @p9 : tensor<64xf32>
    %27 = call @normalise_0(%22, %23, %24, %25, %26) : (tensor<1x56x56x64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<1x56x56x64xf32>
    %28 = call @relu_1(%27) : (tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
    %29 = util.global.load @p10 : tensor<64x64x3x3xf32>
    %30 = stablehlo.convolution(%28, %29) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<64x64x3x3xf32>) -> tensor<1x56x56x64xf32>
    %31 = util.global.load @p11 : tensor<64xf32>
    %32 = util.global.load @p12 : tensor<64xf32>
    %33 = util.global.load @p13 : tensor<64xf32>
    %34 = util.global.load @p14 : tensor<64xf32>
    %35 = call @normalise_0(%30, %31, %32, %33, %34) : (tensor<1x56x56x64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<1x56x56x64xf32>
    %36 = stablehlo.add %20, %35 : tensor<1x56x56x64xf32>
    %37 = call @relu_1(%36) : (tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
    %38 = util.global.load @p15 : tensor<64x64x3x3xf32>
    %39 = stablehlo.convolution(%37, %38) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<64x64x3x3xf32>) -> tensor<1x56x56x64xf32>
    %40 = util.global.load @p16 : tensor<64xf32>
    %41 = util.global.load @p17 : tensor<64xf32>
    %42 = util.global.load @p18 : tensor<64xf32>
    %43 = util.global.load @p19 : tensor<64xf32>
    %44 = call @normalise_0(%39, %40, %41, %42, %43) : (tensor<1x56x56x64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<1x56x56x64xf32>
    %45 = call @relu_1(%44) : (tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
    %46 = util.global.load @p20 : tensor<64x64x3x3xf32>
    %47 = stablehlo.convolution(%45, %46) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<64x64x3x3xf32>) -> tensor<1x56x56x64xf32>
    %48 = util.global.load @p21 : tensor<64xf32>
    %49 = util.global.load @p22 : tensor<64xf32>
    %50 = util.global.load @p23 : tensor<64xf32>
    %51 = util.global.load @p24 : tensor<64xf32>
    %52 = call @normalise_0(%47, %48, %49, %50, %51) : (tensor<1x56x56x64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<1x56x56x64xf32>
    %53 = stablehlo.add %37, %52 : tensor<1x56x56x64xf32>
    %54 = call @relu_1(%53) : (tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
    %55 = util.global.load @p25 : tensor<128x64x3x3xf32>
    %56 = stablehlo.convolution(%54, %55) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<128x64x3x3xf32>) -> tensor<1x28x28x128xf32>
    %57 = util.global.load @p26 : tensor<128xf32>
    %58 = util.global.load @p27 : tensor<128xf32>
    %59 = util.global.load @p28 : tensor<128xf32>
    %60 = util.global.load @p29 : tensor<128xf32>
    %61 = call @normalise_2(%56, %57, %58, %59, %60) : (tensor<1x28x28x128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>) -> tensor<1x28x28x128xf32>
    %62 = call @relu_3(%61) : (tensor<1x28x28x128xf32>) -> tensor<1x28x28x128xf32>
    %63 = util.global.load @p30 : tensor<128x128x3x3xf32>
    %64 = stablehlo.convolution(%62, %63) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x28x28x128xf32>, tensor<128x128x3x3xf32>) -> tensor<1x28x28x128xf32>
    %65 = util.global.load @p31 : tensor<128xf32>
    %66 = util.global.load @p32 : tensor<128xf32>
    %67 = util.global.load @p33 : tensor<128xf32>
    %68 = util.global.load @p34 : tensor<128xf32>
    %69 = call @normalise_2(%64, %65, %66, %67, %68) : (tensor<1x28x28x128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>) -> tensor<1x28x28x128xf32>
    %70 = util.global.load @p35 : tensor<128x64x1x1xf32>
    %71 = stablehlo.convolution(%54, %70) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x56x56x64xf32>, tensor<128x64x1x1xf32>) -> tensor<1x28x28x128xf32>
    %72 = util.global.load @p36 : tensor<128xf32>
    %73 = util.global.load @p37 : tensor<128xf32>
    %74 = util.global.load @p38 : tensor<128xf32>
    %75 = util.global.load @p39 : tensor<128xf32>
    %76 = call @normalise_2(%71, %72, %73, %74, %75) : (tensor<1x28x28x128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>) -> tensor<1x28x28x128xf32>
    %77 = stablehlo.add %76, %69 : tensor<1x28x28x128xf32>
    %78 = call @relu_3(%77) : (tensor<1x28x28x128xf32>) -> tensor<1x28x28x128xf32>
    %79 = util.global.load @p40 : tensor<128x128x3x3xf32>
    %80 = stablehlo.convolution(%78, %79) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x28x28x128xf32>, tensor<128x128x3x3xf32>) -> tensor<1x28x28x128xf32>
    %81 = util.global.load @p41 : tensor<128xf32>
    %82 = util.global.load @p42 : tensor<128xf32>
    %83 = util.global.load @p43 : tensor<128xf32>
    %84 = util.global.load @p44 : tensor<128xf32>
    %85 = call @normalise_2(%80, %81, %82, %83, %84) : (tensor<1x28x28x128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>) -> tensor<1x28x28x128xf32>
    %86 = call @relu_3(%85) : (tensor<1x28x28x128xf32>) -> tensor<1x28x28x128xf32>
    %87 = util.global.load @p45 : tensor<128x128x3x3xf32>
    %88 = stablehlo.convolution(%86, %87) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x28x28x128xf32>, tensor<128x128x3x3xf32>) -> tensor<1x28x28x128xf32>
    %89 = util.global.load @p46 : tensor<128xf32>
    %90 = util.global.load @p47 : tensor<128xf32>
    %91 = util.global.load @p48 : tensor<128xf32>
    %92 = util.global.load @p49 : tensor<128xf32>
    %93 = call @normalise_2(%88, %89, %90, %91, %92) : (tensor<1x28x28x128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>, tensor<128xf32>) -> tensor<1x28x28x128xf32>
    %94 = stablehlo.add %78, %93 : tensor<1x28x28x128xf32>
    %95 = call @relu_3(%94) : (tensor<1x28x28x128xf32>) -> tensor<1x28x28x128xf32>
    %96 = util.global.load @p50 : tensor<256x128x3x3xf32>
    %97 = stablehlo.convolution(%95, %96) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x28x28x128xf32>, tensor<256x128x3x3xf32>) -> tensor<1x14x14x256xf32>
    %98 = util.global.load @p51 : tensor<256xf32>
    %99 = util.global.load @p52 : tensor<256xf32>
    %100 = util.global.load @p53 : tensor<256xf32>
    %101 = util.global.load @p54 : tensor<256xf32>
    %102 = call @normalise_4(%97, %98, %99, %100, %101) : (tensor<1x14x14x256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<1x14x14x256xf32>
    %103 = call @relu_5(%102) : (tensor<1x14x14x256xf32>) -> tensor<1x14x14x256xf32>
    %104 = util.global.load @p55 : tensor<256x256x3x3xf32>
    %105 = stablehlo.convolution(%103, %104) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x256xf32>, tensor<256x256x3x3xf32>) -> tensor<1x14x14x256xf32>
    %106 = util.global.load @p56 : tensor<256xf32>
    %107 = util.global.load @p57 : tensor<256xf32>
    %108 = util.global.load @p58 : tensor<256xf32>
    %109 = util.global.load @p59 : tensor<256xf32>
    %110 = call @normalise_4(%105, %106, %107, %108, %109) : (tensor<1x14x14x256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<1x14x14x256xf32>
    %111 = util.global.load @p60 : tensor<256x128x1x1xf32>
    %112 = stablehlo.convolution(%95, %111) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x28x28x128xf32>, tensor<256x128x1x1xf32>) -> tensor<1x14x14x256xf32>
    %113 = util.global.load @p61 : tensor<256xf32>
    %114 = util.global.load @p62 : tensor<256xf32>
    %115 = util.global.load @p63 : tensor<256xf32>
    %116 = util.global.load @p64 : tensor<256xf32>
    %117 = call @normalise_4(%112, %113, %114, %115, %116) : (tensor<1x14x14x256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<1x14x14x256xf32>
    %118 = stablehlo.add %117, %110 : tensor<1x14x14x256xf32>
    %119 = call @relu_5(%118) : (tensor<1x14x14x256xf32>) -> tensor<1x14x14x256xf32>
    %120 = util.global.load @p65 : tensor<256x256x3x3xf32>
    %121 = stablehlo.convolution(%119, %120) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x256xf32>, tensor<256x256x3x3xf32>) -> tensor<1x14x14x256xf32>
    %122 = util.global.load @p66 : tensor<256xf32>
    %123 = util.global.load @p67 : tensor<256xf32>
    %124 = util.global.load @p68 : tensor<256xf32>
    %125 = util.global.load @p69 : tensor<256xf32>
    %126 = call @normalise_4(%121, %122, %123, %124, %125) : (tensor<1x14x14x256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<1x14x14x256xf32>
    %127 = call @relu_5(%126) : (tensor<1x14x14x256xf32>) -> tensor<1x14x14x256xf32>
    %128 = util.global.load @p70 : tensor<256x256x3x3xf32>
    %129 = stablehlo.convolution(%127, %128) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x256xf32>, tensor<256x256x3x3xf32>) -> tensor<1x14x14x256xf32>
    %130 = util.global.load @p71 : tensor<256xf32>
    %131 = util.global.load @p72 : tensor<256xf32>
    %132 = util.global.load @p73 : tensor<256xf32>
    %133 = util.global.load @p74 : tensor<256xf32>
    %134 = call @normalise_4(%129, %130, %131, %132, %133) : (tensor<1x14x14x256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<1x14x14x256xf32>
    %135 = stablehlo.add %119, %134 : tensor<1x14x14x256xf32>
    %136 = call @relu_5(%135) : (tensor<1x14x14x256xf32>) -> tensor<1x14x14x256xf32>
    %137 = util.global.load @p75 : tensor<512x256x3x3xf32>
    %138 = stablehlo.convolution(%136, %137) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x256xf32>, tensor<512x256x3x3xf32>) -> tensor<1x7x7x512xf32>
    %139 = util.global.load @p76 : tensor<512xf32>
    %140 = util.global.load @p77 : tensor<512xf32>
    %141 = util.global.load @p78 : tensor<512xf32>
    %142 = util.global.load @p79 : tensor<512xf32>
    %143 = call @normalise_6(%138, %139, %140, %141, %142) : (tensor<1x7x7x512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>) -> tensor<1x7x7x512xf32>
    %144 = call @relu_7(%143) : (tensor<1x7x7x512xf32>) -> tensor<1x7x7x512xf32>
    %145 = util.global.load @p80 : tensor<512x512x3x3xf32>
    %146 = stablehlo.convolution(%144, %145) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x7x7x512xf32>, tensor<512x512x3x3xf32>) -> tensor<1x7x7x512xf32>
    %147 = util.global.load @p81 : tensor<512xf32>
    %148 = util.global.load @p82 : tensor<512xf32>
    %149 = util.global.load @p83 : tensor<512xf32>
    %150 = util.global.load @p84 : tensor<512xf32>
    %151 = call @normalise_6(%146, %147, %148, %149, %150) : (tensor<1x7x7x512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>) -> tensor<1x7x7x512xf32>
    %152 = util.global.load @p85 : tensor<512x256x1x1xf32>
    %153 = stablehlo.convolution(%136, %152) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x14x14x256xf32>, tensor<512x256x1x1xf32>) -> tensor<1x7x7x512xf32>
    %154 = util.global.load @p86 : tensor<512xf32>
    %155 = util.global.load @p87 : tensor<512xf32>
    %156 = util.global.load @p88 : tensor<512xf32>
    %157 = util.global.load @p89 : tensor<512xf32>
    %158 = call @normalise_6(%153, %154, %155, %156, %157) : (tensor<1x7x7x512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>) -> tensor<1x7x7x512xf32>
    %159 = stablehlo.add %158, %151 : tensor<1x7x7x512xf32>
    %160 = call @relu_7(%159) : (tensor<1x7x7x512xf32>) -> tensor<1x7x7x512xf32>
    %161 = util.global.load @p90 : tensor<512x512x3x3xf32>
    %162 = stablehlo.convolution(%160, %161) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x7x7x512xf32>, tensor<512x512x3x3xf32>) -> tensor<1x7x7x512xf32>
    %163 = util.global.load @p91 : tensor<512xf32>
    %164 = util.global.load @p92 : tensor<512xf32>
    %165 = util.global.load @p93 : tensor<512xf32>
    %166 = util.global.load @p94 : tensor<512xf32>
    %167 = call @normalise_6(%162, %163, %164, %165, %166) : (tensor<1x7x7x512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>) -> tensor<1x7x7x512xf32>
    %168 = call @relu_7(%167) : (tensor<1x7x7x512xf32>) -> tensor<1x7x7x512xf32>
    %169 = util.global.load @p95 : tensor<512x512x3x3xf32>
    %170 = stablehlo.convolution(%168, %169) dim_numbers = [b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x7x7x512xf32>, tensor<512x512x3x3xf32>) -> tensor<1x7x7x512xf32>
    %171 = util.global.load @p96 : tensor<512xf32>
    %172 = util.global.load @p97 : tensor<512xf32>
    %173 = util.global.load @p98 : tensor<512xf32>
    %174 = util.global.load @p99 : tensor<512xf32>
    %175 = call @normalise_6(%170, %171, %172, %173, %174) : (tensor<1x7x7x512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>, tensor<512xf32>) -> tensor<1x7x7x512xf32>
    %176 = stablehlo.add %160, %175 : tensor<1x7x7x512xf32>
    %177 = call @relu_7(%176) : (tensor<1x7x7x512xf32>) -> tensor<1x7x7x512xf32>
    %178 = stablehlo.reduce(%177 init: %cst_0) applies stablehlo.add across dimensions = [1, 2] : (tensor<1x7x7x512xf32>, tensor<f32>) -> tensor<1x512xf32>
    %179 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x512xf32>
    %180 = stablehlo.divide %178, %179 : tensor<1x512xf32>
    %181 = util.global.load @p100 : tensor<1000x512xf32>
    %182 = stablehlo.transpose %181, dims = [1, 0] : (tensor<1000x512xf32>) -> tensor<512x1000xf32>
    %183 = stablehlo.dot_general %180, %182, contracting_dims = [1] x [0] : (tensor<1x512xf32>, tensor<512x1000xf32>) -> tensor<1x1000xf32>
    %184 = util.global.load @p101 : tensor<1000xf32>
    %185 = stablehlo.broadcast_in_dim %184, dims = [1] : (tensor<1000xf32>) -> tensor<1x1000xf32>
    %186 = stablehlo.add %183, %185 : tensor<1x1000xf32>
    %187 = stablehlo.reshape %186 : (tensor<1x1000xf32>) -> tensor<1000xf32>
    %188 = stablehlo.reduce(%187 init: %cst_1) applies stablehlo.maximum across dimensions = [0] : (tensor<1000xf32>, tensor<f32>) -> tensor<f32>
    %189 = stablehlo.maximum %cst_1, %188 : tensor<f32>
    %190 = stablehlo.broadcast_in_dim %189, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %191 = stablehlo.broadcast_in_dim %190, dims = [0] : (tensor<1xf32>) -> tensor<1000xf32>
    %192 = stablehlo.subtract %187, %191 : tensor<1000xf32>
    %193 = stablehlo.exponential %192 : tensor<1000xf32>
    %194 = stablehlo.reduce(%193 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<1000xf32>, tensor<f32>) -> tensor<f32>
    %195 = stablehlo.broadcast_in_dim %194, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %196 = stablehlo.broadcast_in_dim %195, dims = [0] : (tensor<1xf32>) -> tensor<1000xf32>
    %197 = stablehlo.divide %193, %196 : tensor<1000xf32>
    return %197 : tensor<1000xf32>
  }
  func.func private @normalise(%arg0: tensor<1x112x112x64xf32>, %arg1: tensor<64xf32>, %arg2: tensor<64xf32>, %arg3: tensor<64xf32>, %arg4: tensor<64xf32>) -> tensor<1x112x112x64xf32> {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x112x112x64xf32>
    %2 = stablehlo.subtract %arg0, %1 : tensor<1x112x112x64xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %4 = stablehlo.add %arg4, %3 : tensor<64xf32>
    %5 = stablehlo.rsqrt %4 : tensor<64xf32>
    %6 = stablehlo.multiply %arg1, %5 : tensor<64xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x112x112x64xf32>
    %9 = stablehlo.multiply %2, %8 : tensor<1x112x112x64xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x112x112x64xf32>
    %12 = stablehlo.add %9, %11 : tensor<1x112x112x64xf32>
    return %12 : tensor<1x112x112x64xf32>
  }
  func.func private @relu(%arg0: tensor<1x112x112x64xf32>) -> tensor<1x112x112x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x112x112x64xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1x112x112x64xf32>
    return %1 : tensor<1x112x112x64xf32>
  }
  func.func private @normalise_0(%arg0: tensor<1x56x56x64xf32>, %arg1: tensor<64xf32>, %arg2: tensor<64xf32>, %arg3: tensor<64xf32>, %arg4: tensor<64xf32>) -> tensor<1x56x56x64xf32> {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x56x56x64xf32>
    %2 = stablehlo.subtract %arg0, %1 : tensor<1x56x56x64xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %4 = stablehlo.add %arg4, %3 : tensor<64xf32>
    %5 = stablehlo.rsqrt %4 : tensor<64xf32>
    %6 = stablehlo.multiply %arg1, %5 : tensor<64xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x56x56x64xf32>
    %9 = stablehlo.multiply %2, %8 : tensor<1x56x56x64xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<1x56x56x64xf32>
    %12 = stablehlo.add %9, %11 : tensor<1x56x56x64xf32>
    return %12 : tensor<1x56x56x64xf32>
  }
  func.func private @relu_1(%arg0: tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x56x56x64xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1x56x56x64xf32>
    return %1 : tensor<1x56x56x64xf32>
  }
  func.func private @normalise_2(%arg0: tensor<1x28x28x128xf32>, %arg1: tensor<128xf32>, %arg2: tensor<128xf32>, %arg3: tensor<128xf32>, %arg4: tensor<128xf32>) -> tensor<1x28x28x128xf32> {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<128xf32>) -> tensor<1x1x1x128xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2, 3] : (tensor<1x1x1x128xf32>) -> tensor<1x28x28x128xf32>
    %2 = stablehlo.subtract %arg0, %1 : tensor<1x28x28x128xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128xf32>
    %4 = stablehlo.add %arg4, %3 : tensor<128xf32>
    %5 = stablehlo.rsqrt %4 : tensor<128xf32>
    %6 = stablehlo.multiply %arg1, %5 : tensor<128xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [3] : (tensor<128xf32>) -> tensor<1x1x1x128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x128xf32>) -> tensor<1x28x28x128xf32>
    %9 = stablehlo.multiply %2, %8 : tensor<1x28x28x128xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<128xf32>) -> tensor<1x1x1x128xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x128xf32>) -> tensor<1x28x28x128xf32>
    %12 = stablehlo.add %9, %11 : tensor<1x28x28x128xf32>
    return %12 : tensor<1x28x28x128xf32>
  }
  func.func private @relu_3(%arg0: tensor<1x28x28x128xf32>) -> tensor<1x28x28x128xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x28x28x128xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1x28x28x128xf32>
    return %1 : tensor<1x28x28x128xf32>
  }
  func.func private @normalise_4(%arg0: tensor<1x14x14x256xf32>, %arg1: tensor<256xf32>, %arg2: tensor<256xf32>, %arg3: tensor<256xf32>, %arg4: tensor<256xf32>) -> tensor<1x14x14x256xf32> {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<256xf32>) -> tensor<1x1x1x256xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2, 3] : (tensor<1x1x1x256xf32>) -> tensor<1x14x14x256xf32>
    %2 = stablehlo.subtract %arg0, %1 : tensor<1x14x14x256xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<256xf32>
    %4 = stablehlo.add %arg4, %3 : tensor<256xf32>
    %5 = stablehlo.rsqrt %4 : tensor<256xf32>
    %6 = stablehlo.multiply %arg1, %5 : tensor<256xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [3] : (tensor<256xf32>) -> tensor<1x1x1x256xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x256xf32>) -> tensor<1x14x14x256xf32>
    %9 = stablehlo.multiply %2, %8 : tensor<1x14x14x256xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<256xf32>) -> tensor<1x1x1x256xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x256xf32>) -> tensor<1x14x14x256xf32>
    %12 = stablehlo.add %9, %11 : tensor<1x14x14x256xf32>
    return %12 : tensor<1x14x14x256xf32>
  }
  func.func private @relu_5(%arg0: tensor<1x14x14x256xf32>) -> tensor<1x14x14x256xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x14x14x256xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1x14x14x256xf32>
    return %1 : tensor<1x14x14x256xf32>
  }
  func.func private @normalise_6(%arg0: tensor<1x7x7x512xf32>, %arg1: tensor<512xf32>, %arg2: tensor<512xf32>, %arg3: tensor<512xf32>, %arg4: tensor<512xf32>) -> tensor<1x7x7x512xf32> {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<512xf32>) -> tensor<1x1x1x512xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2, 3] : (tensor<1x1x1x512xf32>) -> tensor<1x7x7x512xf32>
    %2 = stablehlo.subtract %arg0, %1 : tensor<1x7x7x512xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %4 = stablehlo.add %arg4, %3 : tensor<512xf32>
    %5 = stablehlo.rsqrt %4 : tensor<512xf32>
    %6 = stablehlo.multiply %arg1, %5 : tensor<512xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [3] : (tensor<512xf32>) -> tensor<1x1x1x512xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x512xf32>) -> tensor<1x7x7x512xf32>
    %9 = stablehlo.multiply %2, %8 : tensor<1x7x7x512xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<512xf32>) -> tensor<1x1x1x512xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x512xf32>) -> tensor<1x7x7x512xf32>
    %12 = stablehlo.add %9, %11 : tensor<1x7x7x512xf32>
    return %12 : tensor<1x7x7x512xf32>
  }
  func.func private @relu_7(%arg0: tensor<1x7x7x512xf32>) -> tensor<1x7x7x512xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x7x7x512xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<1x7x7x512xf32>
    return %1 : tensor<1x7x7x512xf32>
  }
}
