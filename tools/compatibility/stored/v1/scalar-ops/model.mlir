#map = affine_map<(i) -> (i)>
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xi32>, %d: tensor<4xi32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf64>, tensor<4xf16>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>, tensor<4xi64>, tensor<4xi64>, tensor<4xi8>) {
  %i1 = tensor.empty() : tensor<4xi1>
  %i32 = tensor.empty() : tensor<4xi32>
  %f32 = tensor.empty() : tensor<4xf32>
  %f64 = tensor.empty() : tensor<4xf64>
  %f16 = tensor.empty() : tensor<4xf16>
  %i8 = tensor.empty() : tensor<4xi8>
  %i64 = tensor.empty() : tensor<4xi64>
  %results:67 = linalg.generic {indexing_maps = [#map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map, #map], iterator_types = ["parallel"]}
    ins(%a, %b, %c, %d : tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>)
    outs(%i1, %i1, %i32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %i32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %f32, %i32, %i32, %i32, %i32, %f64, %f16, %i32, %i32, %i8, %f32, %f32, %i64, %i64, %i8 : tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf64>, tensor<4xf16>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>, tensor<4xi64>, tensor<4xi64>, tensor<4xi8>) {
  ^bb0(%x: f32, %y: f32, %i: i32, %j: i32, %unused0: i1, %unused1: i1, %unused2: i32, %unused3: f32, %unused4: f32, %unused5: f32, %unused6: f32, %unused7: f32, %unused8: f32, %unused9: f32, %unused10: f32, %unused11: f32, %unused12: f32, %unused13: i32, %unused14: i32, %unused15: i32, %unused16: i32, %unused17: i32, %unused18: i32, %unused19: i32, %unused20: i32, %unused21: i32, %unused22: i32, %unused23: i32, %unused24: i32, %unused25: i32, %unused26: i32, %unused27: i32, %unused28: i32, %unused29: i32, %unused30: i32, %unused31: f32, %unused32: f32, %unused33: f32, %unused34: f32, %unused35: f32, %unused36: f32, %unused37: f32, %unused38: f32, %unused39: f32, %unused40: f32, %unused41: f32, %unused42: f32, %unused43: f32, %unused44: f32, %unused45: f32, %unused46: f32, %unused47: f32, %unused48: f32, %unused49: f32, %unused50: f32, %unused51: f32, %unused52: f32, %unused53: i32, %unused54: i32, %unused55: i32, %unused56: i32, %unused57: f64, %unused58: f16, %unused59: i32, %unused60: i32, %unused61: i8, %unused62: f32, %unused63: f32, %unused64: i64, %unused65: i64, %unused66: i8):
    %0 = arith.cmpf ogt, %x, %y : f32
    %1 = arith.cmpi sgt, %i, %j : i32
    %2 = arith.select %1, %i, %j : i32
    %3 = arith.addf %x, %y : f32
    %4 = arith.subf %x, %y : f32
    %5 = arith.mulf %x, %y : f32
    %6 = arith.divf %x, %y : f32
    %7 = arith.remf %x, %y : f32
    %8 = arith.maximumf %x, %y : f32
    %9 = arith.minimumf %x, %y : f32
    %10 = arith.maxnumf %x, %y : f32
    %11 = arith.minnumf %x, %y : f32
    %12 = arith.negf %y : f32
    %13 = arith.addi %i, %j : i32
    %14 = arith.subi %i, %j : i32
    %15 = arith.muli %i, %j : i32
    %16 = arith.divsi %i, %j : i32
    %17 = arith.divui %i, %j : i32
    %18 = arith.floordivsi %i, %j : i32
    %19 = arith.remsi %i, %j : i32
    %20 = arith.remui %i, %j : i32
    %21 = arith.andi %i, %j : i32
    %22 = arith.ori %i, %j : i32
    %23 = arith.xori %i, %j : i32
    %24 = arith.maxsi %i, %j : i32
    %25 = arith.maxui %i, %j : i32
    %26 = arith.minsi %i, %j : i32
    %27 = arith.minui %i, %j : i32
    %28 = arith.shli %i, %j : i32
    %29 = arith.shrsi %i, %j : i32
    %30 = arith.shrui %i, %j : i32
    %31 = math.absf %y : f32
    %32 = math.cbrt %y : f32
    %33 = math.ceil %y : f32
    %34 = math.cos %y : f32
    %35 = math.erf %y : f32
    %36 = math.erfc %y : f32
    %37 = math.exp %y : f32
    %38 = math.expm1 %y : f32
    %39 = math.floor %y : f32
    %40 = math.round %y : f32
    %41 = math.roundeven %y : f32
    %42 = math.sin %y : f32
    %43 = math.tan %y : f32
    %44 = math.tanh %y : f32
    %45 = math.trunc %y : f32
    %46 = math.log %x : f32
    %47 = math.log1p %x : f32
    %48 = math.rsqrt %x : f32
    %49 = math.sqrt %x : f32
    %50 = math.atan2 %x, %y : f32
    %51 = math.copysign %x, %y : f32
    %52 = math.powf %x, %y : f32
    %53 = math.absi %i : i32
    %54 = math.ctlz %i : i32
    %55 = math.ctpop %i : i32
    %56 = math.cttz %i : i32
    %57 = arith.extf %x : f32 to f64
    %58 = arith.truncf %x : f32 to f16
    %59 = arith.bitcast %x : f32 to i32
    %60 = arith.fptosi %x : f32 to i32
    %61 = arith.fptoui %x : f32 to i8
    %62 = arith.sitofp %i : i32 to f32
    %63 = arith.uitofp %i : i32 to f32
    %64 = arith.extsi %i : i32 to i64
    %65 = arith.extui %i : i32 to i64
    %66 = arith.trunci %i : i32 to i8
    linalg.yield %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66 : i1, i1, i32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i32, i32, i32, i32, f64, f16, i32, i32, i8, f32, f32, i64, i64, i8
  } -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf64>, tensor<4xf16>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>, tensor<4xi64>, tensor<4xi64>, tensor<4xi8>)
  return %results#0, %results#1, %results#2, %results#3, %results#4, %results#5, %results#6, %results#7, %results#8, %results#9, %results#10, %results#11, %results#12, %results#13, %results#14, %results#15, %results#16, %results#17, %results#18, %results#19, %results#20, %results#21, %results#22, %results#23, %results#24, %results#25, %results#26, %results#27, %results#28, %results#29, %results#30, %results#31, %results#32, %results#33, %results#34, %results#35, %results#36, %results#37, %results#38, %results#39, %results#40, %results#41, %results#42, %results#43, %results#44, %results#45, %results#46, %results#47, %results#48, %results#49, %results#50, %results#51, %results#52, %results#53, %results#54, %results#55, %results#56, %results#57, %results#58, %results#59, %results#60, %results#61, %results#62, %results#63, %results#64, %results#65, %results#66 : tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf64>, tensor<4xf16>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>, tensor<4xi64>, tensor<4xi64>, tensor<4xi8>
}
