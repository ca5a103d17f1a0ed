// The ops of iree_linalg_ext.
import { INDICES, type Program } from './program.ts';

const PREFERS = (predicate: string): string =>
  `{ ^bb0(%x: i32, %y: i32): %p = arith.cmpi ${predicate}, %x, %y : i32 iree_linalg_ext.yield %p : i1 }`;
const GREATER = '{ ^bb0(%x: f32, %y: f32): %p = arith.cmpf ogt, %x, %y : f32 iree_linalg_ext.yield %p : i1 }';
const attentionMaps = (...maps: string[]): string => `[${maps.map((map) => `affine_map<(m, d, k, n) -> (${map})>`)}]`;

export const EXTENSIONS: Record<string, Program> = {
  'a gather keeps what is masked out': {
    inputs: ['?3x2xi32=1 2 3 4 5 6', '?2xi32=2 0', '?2xi1=1 0', '?2x2xi32=9'],
    body: '%r = iree_linalg_ext.gather dimension_map = [0] ins(%a, %b, %c : $a, $b, $c) outs(%d : $d) -> $r',
    outputs: ['?2x2xi32=5 6 9 9'],
  },
  'a gather of complex numbers': {
    inputs: ['2x2xf32=1 2 3 4', '2xi32=1 0'],
    globals: '!pairs = tensor<2xcomplex<f32>>',
    body: `%0 = flow.tensor.bitcast %a : $a -> !pairs
      %1 = iree_linalg_ext.gather dimension_map = [0] ins(%0, %b : !pairs, $b) outs(%0 : !pairs) -> !pairs
      %r = flow.tensor.bitcast %1 : !pairs -> $r`,
    outputs: ['2x2xf32=3 4 1 2'],
  },
  'arg_compare takes the first of equals, or with >= the last': {
    inputs: ['?4xi32=-5 -2 -2 -7', 'i32=-9', 'i32=0', '!index=10'],
    body: `%0, %r = iree_linalg_ext.arg_compare dimension(0) ins(%a : $a) outs(%b, %c : $b, $c) ${PREFERS('sgt')} -> $b, $c
      %1, %s = iree_linalg_ext.arg_compare dimension(0) ins(%a : $a) outs(%b, %c : $b, $c) index_base(%d : index) ${PREFERS('sge')} -> $b, $c`,
    outputs: ['i32=1', 'i32=12'],
  },
  'arg_compare goes by position, not by the indices that it is given': {
    inputs: ['4xi32=1 3 3 2', '4xi32=9 7 4 1', 'i32=-9', 'i32=0'],
    body: `%0, %r = iree_linalg_ext.arg_compare dimension(0) ins(%a, %b : $a, $b) outs(%c, %d : $c, $d) ${PREFERS('sgt')} -> $c, $d`,
    outputs: ['i32=7'],
  },
  'a NaN hides no number from topk or arg_compare': {
    inputs: ['6xf32=nan 1 3 nan 5 2', '3xf32=-inf', '3xi32=0', 'f32=-inf', 'i32=0'],
    body: `%r, %s = iree_linalg_ext.topk dimension(0) ins(%a : $a) outs(%b, %c : $b, $c) ${GREATER} -> $b, $c
      %t, %u = iree_linalg_ext.arg_compare dimension(0) ins(%a : $a) outs(%d, %e : $d, $e) ${GREATER} -> $d, $e`,
    outputs: ['3xf32=5 3 2', '3xi32=4 2 5', 'f32=5', 'i32=4'],
  },
  "IREE's generic forms, which group operands in other ways": {
    inputs: ['3xi32=2 9 4', '2xi32=0', 'i32=0', '!index=10'],
    body: `%r = "iree_linalg_ext.sort"(%a, %a) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 1>}> (${PREFERS('slt')}) : ($a, $a) -> $a
      %0, %s = "iree_linalg_ext.topk"(%a, %b, %b) <{dimension = 0 : i64}> (${PREFERS('sgt')}) : ($a, $b, $b) -> ($b, $b)
      %1, %t = "iree_linalg_ext.arg_compare"(%a, %c, %c, %d) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 0, 1, 1, 1>}>
        (${PREFERS('sgt')}) : ($a, $c, $c, index) -> ($c, $c)`,
    outputs: ['3xi32=2 4 9', '2xi32=1 2', 'i32=11'],
  },
  'topk_v2 ignores what its outputs hold': {
    inputs: ['?4xi32=1 7 3 7', '?3xi32=99'],
    body: `%r, %s = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%a : $a) outs(%b, %b : $b, $b) ${PREFERS('sgt')} -> $b, $b`,
    outputs: ['?3xi32=7 7 3', '?3xi32=1 3 2'],
  },
  'a sort by >= keeps equals in order': {
    inputs: ['4xi32=1 7 1 7', '4xi32=0 1 2 3'],
    body: `%0, %r = iree_linalg_ext.sort dimension(0) is_stable(true) ins(%a, %b : $a, $b) outs(%b, %a : $a, $b) {
      ^bb0(%x: i32, %y: i32, %i: i32, %j: i32): %p = arith.cmpi sge, %x, %y : i32 iree_linalg_ext.yield %p : i1 } -> $a, $b`,
    outputs: ['4xi32=1 3 0 2'],
  },
  'so does a sort by not <': {
    inputs: ['4xi32=1 7 1 7', '4xi32=0 1 2 3'],
    body: `%true = arith.constant true
      %0, %r = iree_linalg_ext.sort dimension(0) outs(%a, %b : $a, $b) { ^bb0(%x: i32, %y: i32, %i: i32, %j: i32):
        %p = arith.cmpi slt, %x, %y : i32 %q = arith.xori %p, %true : i1 iree_linalg_ext.yield %q : i1 } -> $a, $b`,
    outputs: ['4xi32=1 3 0 2'],
  },
  'mapped loads pad, and mapped stores mask': {
    inputs: ['3xi32=1 2 3', '3xi32=9'],
    body: `${INDICES} %zero = arith.constant 0 : i32
      %r = iree_linalg_ext.map_load %a into %b { ^bb0(%i: index):
        %j = arith.subi %i, %c1 : index iree_linalg_ext.yield %j, %zero : index, i32 } : $a into $b -> $b
      %s = iree_linalg_ext.map_store %a into %b { ^bb0(%i: index):
        %j = arith.subi %c2, %i : index %p = arith.cmpi ne, %i, %c1 : index iree_linalg_ext.yield %j, %p : index, i1 } : $a into $b -> $b`,
    outputs: ['3xi32=0 1 2', '3xi32=3 9 1'],
  },
  'a mapped load that pads with poison': {
    inputs: ['3xi32=1 2 3'],
    body: `${INDICES} %r = iree_linalg_ext.map_load %a into %a { ^bb0(%i: index):
      %j = arith.subi %c2, %i : index %none = ub.poison : i32 iree_linalg_ext.yield %j, %none : index, i32 } : $a into $a -> $a`,
    outputs: ['3xi32=3 2 1'],
  },
  'two stages make an FFT of four, from bit-reversed order': {
    inputs: ['4xf32=1 3 2 4', '4xf32=0', '2xf32=1 0', '2xf32=0 -1'],
    body: `${INDICES} %0, %1 = iree_linalg_ext.fft ins(%c1 : index) outs(%a, %b : $a, $b) : $a, $b
      %r, %s = iree_linalg_ext.fft ins(%c2, %c, %d : index, $c, $d) outs(%0, %1 : $a, $b) : $a, $b`,
    outputs: ['4xf32=10 -2 -2 -2', '4xf32=0 2 0 -2'],
  },
  'online attention goes on from its outputs': {
    inputs: ['1x1xf32=1', '2x1xf32=0 0', '2x1xf32=3 5', '!f32=1', '1x1xf32=10', '1xf32=1', '1xf32=4'],
    body: `%r, %s, %t = iree_linalg_ext.online_attention <indexing_maps = ${attentionMaps('m, d', 'k, d', 'k, n', '', 'm, n', 'm', 'm')}>
      ins(%a, %b, %c, %d : $a, $b, $c, f32) outs(%e, %f, %g : $e, $f, $g) { ^bb0(%x: f32): iree_linalg_ext.yield %x : f32 } -> $e, $f, $g`,
    outputs: ['1x1xf32=14', '1xf32=1', '1xf32=5'],
  },
  'attention in f16, with two axes of keys and a mask that is added': {
    inputs: ['?1x1xf16=1', '?2x2x1xf16=0', '?2x2x1xf16=1 2 4 8', '!f16=1', '?2x2xf16=0 -inf -inf 0'],
    body: `%r = iree_linalg_ext.attention {indexing_maps = [${['m, d', 'k, l, d', 'l, k, n', '', 'k, l', 'm, n'].map((map) => `affine_map<(m, d, k, l, n) -> (${map})>`)}]}
      ins(%a, %b, %c, %d, %e : $a, $b, $c, f16, $e) outs(%a : $a) { ^bb0(%x: f16): %y = arith.negf %x : f16 iree_linalg_ext.yield %y : f16 } -> $a`,
    outputs: ['?1x1xf16=4.5'],
  },
  "attention's body sees scores in powers of two": {
    inputs: ['1x1xf32=1', '2x1xf32=0 9', '2x1xf32=3 6', '!f32=1'],
    body: `%one = arith.constant 1.0 : f32
      %r = iree_linalg_ext.attention {indexing_maps = ${attentionMaps('m, d', 'k, d', 'k, n', '', 'm, n')}}
      ins(%a, %b, %c, %d : $a, $b, $c, f32) outs(%a : $a) { ^bb0(%x: f32): %y = arith.minimumf %x, %one : f32 iree_linalg_ext.yield %y : f32 } -> $a`,
    outputs: ['1x1xf32=5'],
  },
  "attention's body masks by position": {
    inputs: ['?3x1xf32=0', '?3x1xf32=2 4 12', '!f32=1'],
    body: `%never = arith.constant 0xFF800000 : f32
      %r = iree_linalg_ext.attention {indexing_maps = ${attentionMaps('m, d', 'k, d', 'k, n', '', 'm, n')}}
      ins(%a, %a, %b, %c : $a, $a, $b, f32) outs(%a : $a) { ^bb0(%x: f32):
        %row = iree_linalg_ext.index 0 : index %key = iree_linalg_ext.index 2 : index
        %p = arith.cmpi sle, %key, %row : index %y = arith.select %p, %x, %never : f32 iree_linalg_ext.yield %y : f32 } -> $a`,
    outputs: ['?3x1xf32=2 3 6'],
  },
  'an exp_reduction rescales only the outputs that it lists': {
    inputs: ['?3xf32=1 3 2', 'f32=1', 'f32=8'],
    body: `%r, %s, %t = iree_linalg_ext.exp_reduction {indexing_maps = [affine_map<(i) -> (i)>, ${Array(3).fill('affine_map<(i) -> ()>')}],
        iterator_types = [#iree_linalg_ext.iterator_type<reduction>], exp_reduced_operands = [1]}
      ins(%a : $a) outs(%b, %c, %c : $b, $c, $c) { ^bb0(%x: f32, %peak: f32, %y: f32, %z: f32):
        %0 = arith.addf %x, %y : f32 %1 = arith.addf %x, %z : f32 iree_linalg_ext.yield %peak, %0, %1 : f32, f32, f32 } -> $r, $s, $t`,
    outputs: ['f32=3', 'f32=3.75', 'f32=9.75'],
  },
  "Winograd's three steps make a convolution": {
    inputs: [
      `1x8x8x1xf32=${Array.from({ length: 64 }, (_, at) => at)}`,
      '3x3x1x1xf32=0 0 0 0 0 2 0 0 0',
      '8x8x1x1x1x1xf32=0',
      '8x8x1x1xf32=0',
      '1x6x6x1xf32=0',
    ],
    body: `%0 = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%a : $a) outs(%c : $c) -> $c
      %1 = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1]) ins(%b : $b) outs(%d : $d) -> $d
      %2 = flow.tensor.reshape %1 : $d -> $c %3 = arith.mulf %0, %2 : $c
      %4 = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%3 : $c) outs(%e : $e) -> $e
      %r = tensor.extract_slice %4[0, 0, 0, 0] [1, 2, 2, 1] [1, 5, 5, 1] : $e to $r`,
    outputs: ['2x2xf32=20 30 100 110'],
  },
  'a custom op is its body': {
    inputs: ['2xi32=1 2', '2xi32=0'],
    body: `%r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(d)[s] -> (s)>, affine_map<(d)[s] -> (d)>]} attributes {note}
      ins(%a : $a) outs(%b : $b) { ^bb0(%x: tensor<?xi32>, %o: tensor<?xi32>):
        %0 = linalg.add ins(%x, %x : tensor<?xi32>, tensor<?xi32>) outs(%o : tensor<?xi32>) -> tensor<?xi32>
        iree_linalg_ext.yield %0 : tensor<?xi32> } -> $b`,
    outputs: ['2xi32=2 4'],
  },
  'im2col with a stride and a dilation': {
    inputs: ['1x5x1xi32=1 2 3 4 5', '1x2x2xi32=0'],
    body: `%r = iree_linalg_ext.im2col strides = [1] dilations = [3] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2] ins(%a : $a) outs(%b : $b) -> $b`,
    outputs: ['1x2x2xi32=1 4 2 5'],
  },
  'im2col pads its input and its output, by dynamic amounts': {
    inputs: ['?1x3x1xi32=1 2 3', '?1x4x2xi32=0', '!index=1', '!i32=9'],
    body: `%r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[%c], [3], [2, %c]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      input_pad_low = [0, %c, 0] input_pad_high = [0, 0, 0] output_pad_low = [0, 0, 0] output_pad_high = [0, %c, 0]
      pad_value(%d : i32) ins(%a : $a) outs(%b : $b) -> $b`,
    outputs: ['?1x4x2xi32=9 1 1 2 2 3 9 9'],
  },
  'im2col takes the places of a window in the order of m_pos': {
    inputs: ['2x2x1xi32=1 2 3 4', '1x4xi32=0'],
    body: `%r = iree_linalg_ext.im2col strides = [1, 1] dilations = [1, 1] kernel_size = [2, 2] offsets = [0, 0] output_sizes = [[1, 1], [2, 2, 1]]
      batch_pos = [] m_pos = [1, 0] k_pos = [2] input_k_perm = [0, 1, 2] output_perm = [0, 1] ins(%a : $a) outs(%b : $b) -> $b`,
    outputs: ['1x4xi32=1 3 2 4'],
  },
  'quantising clamps, and dequantising reads unsigned codes': {
    inputs: ['3xf32=1.25 -9 900', '!f32=0.5', '!i64=3', '3xi8=0'],
    body: `%0 = iree_linalg_ext.quantize_affine <indexing_maps = #maps, quant_min = 0, quant_max = 255, storage_unsigned>
        ins(%a, %b, %c : $a, f32, i64) outs(%d : $d) -> $d
      %r = iree_linalg_ext.dequantize_affine <indexing_maps = #maps, input_unsigned> ins(%0, %b, %c : $d, f32, i64) outs(%a : $a) -> $a`,
    globals: '#maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>]',
    outputs: ['3xf32=1 -1.5 126'],
  },
};
