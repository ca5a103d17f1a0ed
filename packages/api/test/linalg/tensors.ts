// The ops of tensor and flow.tensor.
import { INDICES, MATRIX, type Program } from './program.ts';

export const TENSORS: Record<string, Program> = {
  'elements that are computed, and a shape made of sizes': {
    inputs: ['!f32=1.5', '!f32=2', '!index=4'],
    body: `${INDICES} %n = arith.mulf %a, %b : f32
      %0 = tensor.from_elements %a, %b, %n, %a : tensor<2x2xf32>
      %shape = tensor.from_elements %c1, %c : tensor<2xindex>
      %r = tensor.reshape %0(%shape) : (tensor<2x2xf32>, tensor<2xindex>) -> $r`,
    outputs: ['?1x4xf32=1.5 2 3 1.5'],
  },
  'a generated tensor of indices': {
    inputs: ['!index=3'],
    body: `%0 = tensor.generate %a { ^bb0(%i: index):
        %n = affine.apply affine_map<(d)[s] -> (d * 2 - s)>(%i)[%a] tensor.yield %n : index } : tensor<?xindex>
      %r = arith.index_cast %0 : tensor<?xindex> to $r
      ${INDICES} %s = tensor.extract %0[%c2] : tensor<?xindex>`,
    outputs: ['?3xi32=-3 -1 1', '!index=1'],
  },
  'a splat, an insertion, an update and a store': {
    inputs: ['!f32=7', '!index=4', '2xf32=1 2'],
    body: `${INDICES} %nine = arith.constant 9.0 : f32
      %r = tensor.splat %a[%b] : $r
      %0 = tensor.insert %nine into %r[%c0] : $r
      %1 = flow.tensor.update %c, %0[%c2] : $c -> %0 as $r{%b}
      %s = flow.tensor.store %nine, %1[%c2] : $r{%b}`,
    outputs: ['?4xf32=7', '?4xf32=9 7 9 2'],
  },
  'a pad that depends on the position': {
    inputs: ['?2xi32=7 8', '!index=2'],
    body: `%r = tensor.pad %a nofold low[%b] high[1] { ^bb0(%i: index):
      %n = arith.index_cast %i : index to i32 tensor.yield %n : i32 } : $a to $r`,
    outputs: ['?5xi32=0 1 7 8 4'],
  },
  'a pad with a float that the host computes': {
    inputs: ['1xf32=7', '!f32=2'],
    body: `%n = math.exp2 %b : f32 %r = tensor.pad %a low[1] high[0] { ^bb0(%i: index): tensor.yield %n : f32 } : $a to $r`,
    outputs: ['2xf32=4 7'],
  },
  'collapsing, and expanding without an output shape': {
    inputs: [`?${MATRIX}`],
    body: `%0 = tensor.collapse_shape %a [[0, 1]] : $a into tensor<?xi32>
      %1 = tensor.expand_shape %0 [[0, 1]] : tensor<?xi32> into tensor<?x2xi32>
      %r = tensor.cast %1 : tensor<?x2xi32> to $r`,
    outputs: ['3x2xi32=1 2 3 4 5 6'],
  },
  'a gather and a scatter of columns': {
    inputs: [MATRIX, '2x1xi64=2 0', '2x3xi32=0'],
    body: `%r = tensor.gather %a[%b] gather_dims([1]) : ($a, $b) -> $r
      %s = tensor.scatter %r into %c[%b] scatter_dims([1]) unique : ($r, $c, $b) -> $c`,
    outputs: ['2x2xi32=3 6 1 4', '2x3xi32=1 0 3 4 0 6'],
  },
  'bitcasts pack the lowest bits first': {
    inputs: ['2xi8=1 -128'],
    body: `%0 = flow.tensor.bitcast %a : $a -> tensor<2x8xi1>
      %r = tensor.extract_slice %0[1, 5] [1, 3] [1, 1] : tensor<2x8xi1> to $r
      %s = flow.tensor.bitcast %0 : tensor<2x8xi1> -> $s`,
    outputs: ['3xi1=0 0 1', '1xi16=-32767'],
  },
  'a flow slice need not be contiguous': {
    inputs: [MATRIX],
    body: `${INDICES} %r = flow.tensor.slice %a[%c0, %c1 for %c2, %c2] : $a -> $r`,
    outputs: ['2x2xi32=2 3 5 6'],
  },
  'packed bits need not fill their last byte': {
    inputs: ['2xi8=-91 -1'],
    body: '%r = flow.tensor.bitcast %a : $a -> $r %s = iree_tensor_ext.bitcast %r : $r -> $s',
    outputs: ['3x3xi1=1 0 1 0 0 1 0 1 1', '2xi8=-91 1'],
  },
  'a bitcast makes complex numbers of pairs': {
    inputs: ['2xf32=1 2'],
    body: `%0 = flow.tensor.bitcast %a : $a -> tensor<complex<f32>>
      %1 = linalg.square ins(%0 : tensor<complex<f32>>) outs(%0 : tensor<complex<f32>>) -> tensor<complex<f32>>
      %r = flow.tensor.bitcast %1 : tensor<complex<f32>> -> $r`,
    outputs: ['2xf32=-3 4'],
  },
  'one condition chooses between tensors of different sizes': {
    inputs: ['!i1=0', '?2xi32=1 2', '?3xi32=3 4 5'],
    body: '%r = arith.select %a, %b, %c : $r',
    outputs: ['?3xi32=3 4 5'],
  },
  "IREE's hints change no value": {
    inputs: ['?2xi32=1 2', '!index=2'],
    body: `%0 = flow.tensor.transfer %a : $a{%b} to #hal.device.promise<@other>
      %1 = iree_encoding.set_encoding %0 : $a -> tensor<?xi32, #iree_encoding.identity>
      %2 = iree_encoding.unset_encoding %1 : tensor<?xi32, #iree_encoding.identity> -> $a{%b}
      %3 = iree_tensor_ext.compute_barrier.start %2 : $a{%b} -> $a
      %r = flow.dispatch.region[%b] -> ($a{%b}) { %4 = arith.addi %3, %3 : $a flow.return %4 : $a
      } count(%n: index) -> (index, index, index) { flow.return %n, %n, %n : index, index, index }
      return %r : $r`,
    outputs: ['?2xi32=2 4'],
  },
  'a size along an axis that is an argument': {
    inputs: [`?${MATRIX}`, '!index=1'],
    body: '%r = tensor.dim %a, %b : $a',
    outputs: ['!index=3'],
  },
  'unsigned tensors': {
    inputs: ['2xui8=200 1'],
    body: `%0 = tensor.bitcast %a : $a to tensor<2xi8> %1 = arith.extui %0 : tensor<2xi8> to tensor<2xi32>
      %r = builtin.unrealized_conversion_cast %1 : tensor<2xi32> to $r`,
    outputs: ['2xui32=200 1'],
  },
  'complex tensors': {
    inputs: ['?1x2xcomplex<f32>=1 2 3 4', '?2x1xcomplex<f32>=0 1 2 0', '?1x1xcomplex<f32>=0 0', '?1x1xf32=0'],
    body: `%k = complex.constant [1.0 : f32, -5.0 : f32] : complex<f32>
      %0 = linalg.fill ins(%k : complex<f32>) outs(%c : $c) -> $c
      %1 = linalg.matmul ins(%a, %b : $a, $b) outs(%0 : $c) -> $c
      %r = tensor.pad %1 low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %k : complex<f32> } : $c to $r
      %s = linalg.map { complex.im } ins(%1 : $c) outs(%d : $d)`,
    outputs: ['?1x2xcomplex<f32>=1 -5 5 4', '?1x1xf32=4'],
  },
};
