// Looks up each token's embedding, and takes their mean.
// One module serves every batch size and length.
!ids = !torch.vtensor<[?,?],si32>
!table = !torch.vtensor<[1000,32],f32>
!rows = !torch.vtensor<[?,?,32],f32>
!means = !torch.vtensor<[?,32],f32>

func.func @main(%ids: !ids, %table: !table) -> !means {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %one = torch.constant.int 1
  %padding = torch.constant.int -1
  %rows = torch.aten.embedding
      %table, %ids, %padding, %false, %false
      : !table, !ids, !torch.int, !torch.bool, !torch.bool -> !rows
  %axes = torch.prim.ListConstruct %one
      : (!torch.int) -> !torch.list<int>
  %means = torch.aten.mean.dim %rows, %axes, %false, %none
      : !rows, !torch.list<int>, !torch.bool, !torch.none -> !means
  return %means : !means
}
