// The torch dialect, as torch-mlir and iree-turbine write it.
!tokens = !torch.vtensor<[16,64],f32>
!weight = !torch.vtensor<[256,64],f32>
!bias = !torch.vtensor<[256],f32>
!hidden = !torch.vtensor<[16,256],f32>

func.func @main(%x: !tokens, %w: !weight, %b: !bias) -> !hidden {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %width = torch.constant.int 64
  %epsilon = torch.constant.float 1.0e-05
  %shape = torch.prim.ListConstruct %width
      : (!torch.int) -> !torch.list<int>
  %normal = torch.aten.layer_norm
      %x, %shape, %none, %none, %epsilon, %false
      : !tokens, !torch.list<int>, !torch.none, !torch.none,
        !torch.float, !torch.bool -> !tokens

  %linear = torch.aten.linear %normal, %w, %b
      : !tokens, !weight, !bias -> !hidden
  %exact = torch.constant.str "none"
  %y = torch.aten.gelu %linear, %exact
      : !hidden, !torch.str -> !hidden
  return %y : !hidden
}
