// Small programs in upstream's dialects, with their right results. In a body, `$a` stands for the type of `%a`.

export interface Program {
  /** `%a`, `%b`, ..., as `--input` takes them. A leading `?` makes every size dynamic, and `!` makes a scalar. */
  readonly inputs: readonly string[];
  /** Defines `%r`, `%s`, ..., or returns by itself. */
  readonly body: string;
  readonly outputs: readonly string[];
  /** What comes before `@main`. */
  readonly globals?: string;
}

/** A generic over the loops `i` and `j`, or as many as `iterators` has letters: `p` for parallel, `r` for reduction. */
export function generic(iterators: string, maps: string, inputs: string, outputs: string, body: string): string {
  const loops = [...'ij'].slice(0, iterators.length);
  const kinds = [...iterators].map((kind) => (kind === 'p' ? '"parallel"' : '"reduction"'));
  const typesOf = (names: string): string => names.replaceAll('%', '$');
  const texts = maps.split(';').map((results) => `affine_map<(${loops}) -> (${results})>`);
  return `linalg.generic {indexing_maps = [${texts}], iterator_types = [${kinds}]}
    ${inputs && `ins(${inputs} : ${typesOf(inputs)})`} outs(${outputs} : ${typesOf(outputs)}) { ${body} } -> (${typesOf(outputs)})`;
}

const SUM = '^bb0(%x: i32, %o: i32): %n = arith.addi %o, %x : i32 linalg.yield %n : i32';
const INDICES = '%c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %c2 = arith.constant 2 : index';
const PREFERS = (predicate: string): string =>
  `{ ^bb0(%x: i32, %y: i32): %p = arith.cmpi ${predicate}, %x, %y : i32 iree_linalg_ext.yield %p : i1 }`;
const GREATER = '{ ^bb0(%x: f32, %y: f32): %p = arith.cmpf ogt, %x, %y : f32 iree_linalg_ext.yield %p : i1 }';
const MATRIX = '2x3xi32=1 2 3 4 5 6';

const NAMED: Record<string, Program> = {
  'a matmul adds to its output, and extends by sign': {
    inputs: ['?1x2xi8=-1 2', '?2x2xi8=1 2 3 4', '?1x2xi32=10 20'],
    body: '%r = linalg.matmul ins(%a, %b : $a, $b) outs(%c : $c) -> $r',
    outputs: ['?1x2xi32=15 26'],
  },
  'a matmul with its own maps and an unsigned cast': {
    inputs: ['1x2xi8=-1 2', '2x2xi8=1 2 3 4', '1x2xi32=0'],
    body: `%r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
      affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : $a, $b) outs(%c : $c) -> $r`,
    outputs: ['1x2xi32=259 773'],
  },
  'a quantised matmul subtracts zero points': {
    inputs: ['1x2xi8=3 4', '2x1xi8=5 6', '!i32=1', '!i32=2', '1x1xi32=0'],
    body: '%r = linalg.quantized_matmul ins(%a, %b, %c, %d : $a, $b, $c, $d) outs(%e : $e) -> $r',
    outputs: ['1x1xi32=18'],
  },
  'a convolution with a stride and a dilation': {
    inputs: ['?1x5x1xf32=1 2 3 4 5', '?2x1x1xf32=1 10', '?1x2x1xf32=0'],
    body: `%r = linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>, dilations = dense<2> : vector<1xi64>}
      ins(%a, %b : $a, $b) outs(%c : $c) -> $r`,
    outputs: ['?1x2x1xf32=31 53'],
  },
  'an unsigned pooling': {
    inputs: ['1x3x1xi8=1 -1 2', '2xi8=0', '1x2x1xi8=0'],
    body: '%r = linalg.pooling_nwc_max_unsigned ins(%a, %b : $a, $b) outs(%c : $c) -> $r',
    outputs: ['1x2x1xi8=-1 -1'],
  },
  'a reduction whose payload takes the accumulator first': {
    inputs: [MATRIX, '2xi32=100'],
    body: '%r = linalg.reduce { arith.subi } ins(%a : $a) outs(%b : $b) dimensions = [1]',
    outputs: ['2xi32=94 85'],
  },
  'a map with a body, a transpose and a broadcast': {
    inputs: ['?3xi32=1 2 3', '?3x2xi32=0', '?2x3xi32=0'],
    body: `%0 = linalg.map ins(%a : $a) outs(%a : $a) (%x: i32) { %n = arith.muli %x, %x : i32 linalg.yield %n : i32 }
      %1 = linalg.broadcast ins(%0 : $a) outs(%b : $b) dimensions = [1]
      %r = linalg.transpose ins(%1 : $b) outs(%c : $c) permutation = [1, 0]`,
    outputs: ['?2x3xi32=1 4 9 1 4 9'],
  },
  'a softmax along the first axis': {
    inputs: ['?2x2xf32=1000 0 1000 -inf'],
    body: '%r = linalg.softmax dimension(0) ins(%a : $a) outs(%a : $a) -> $r',
    outputs: ['?2x2xf32=0.5 1 0.5 0'],
  },
  'a fill converts its value': {
    inputs: ['!f32=-2.5', '2xi32=0'],
    body: '%r = linalg.fill ins(%a : f32) outs(%b : $b) -> $r',
    outputs: ['2xi32=-2'],
  },
  "fill_rng_2d gives upstream's numbers": {
    inputs: ['!f64=-1', '!f64=3', '!i32=42', '1x2xf32=0'],
    body: '%r = linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%d : $d) -> $r',
    outputs: ['1x2xf32=0.0396 1.0674'],
  },
  'packing pads, and unpacking undoes it': {
    inputs: [`?${MATRIX}`, '?2x2x2xi32=0', '!i32=9', '!index=2'],
    body: `%r = linalg.pack %a padding_value(%c : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%d] into %b : $a -> $b
      %s = linalg.unpack %r outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%d] into %a : $b -> $a`,
    outputs: ['?2x2x2xi32=1 2 4 5 3 9 6 9', `?${MATRIX}`],
  },
};

const GENERICS: Record<string, Program> = {
  'a parallel generic reads its output': {
    inputs: ['?3xi32=1 2 3', '?3xi32=10 20 30'],
    body: `%r = ${generic('p', 'i;i', '%a', '%b', SUM)} %s = arith.addi %b, %b : $b`,
    outputs: ['?3xi32=11 22 33', '?3xi32=20 40 60'],
  },
  'a scalar operand': {
    inputs: ['!i32=5', '2xi32=1 2'],
    body: `%r = ${generic('p', ';i', '%a', '%b', SUM)}`,
    outputs: ['2xi32=6 7'],
  },
  'an output with a constant index keeps the rest': {
    inputs: [`?${MATRIX}`, '?2x2xi32=10 20 30 40'],
    body: `%r = ${generic('pr', 'i, j;i, 1', '%a', '%b', SUM)}`,
    outputs: ['?2x2xi32=10 26 30 55'],
  },
  'an output on a diagonal': {
    inputs: ['2xi32=1 2', '2x2xi32=9'],
    body: `%r = ${generic('p', 'i;i, i', '%a', '%b', '^bb0(%x: i32, %o: i32): linalg.yield %x : i32')}`,
    outputs: ['2x2xi32=1 9 9 2'],
  },
  'an output whose windows overlap': {
    inputs: [MATRIX, '4xi32=100'],
    body: `%r = ${generic('pp', 'i, j;i + j', '%a', '%b', SUM)}`,
    outputs: ['4xi32=101 106 108 106'],
  },
  'outputs in different orders': {
    inputs: [MATRIX, '3x2xi32=0'],
    body: `%r, %s = ${generic('pp', 'i, j;j, i;i, j', '%a', '%b, %a', '^bb0(%x: i32, %o: i32, %p: i32): %n = arith.addi %x, %p : i32 linalg.yield %x, %n : i32, i32')}`,
    outputs: ['3x2xi32=1 4 2 5 3 6', '2x3xi32=2 4 6 8 10 12'],
  },
  'one output that is reduced and one that is not': {
    inputs: [MATRIX, '2xi32=0'],
    body: `%r, %s = ${generic('pr', 'i, j;i;i, j', '%a', '%b, %a', '^bb0(%x: i32, %o: i32, %p: i32): %m = arith.muli %x, %x : i32 %n = arith.addi %o, %m : i32 linalg.yield %n, %m : i32, i32')}`,
    outputs: ['2xi32=14 77', '2x3xi32=1 4 9 16 25 36'],
  },
  'an input with a quotient and a remainder': {
    inputs: [MATRIX, '6xi32=0'],
    body: `%r = ${generic('p', 'i mod 2, i floordiv 2;i', '%a', '%b', SUM)}`,
    outputs: ['6xi32=1 4 2 5 3 6'],
  },
  'loops in a body, whose lengths depend on the element': {
    inputs: ['?4xi32=0 1 2 3', '?4xi32=100'],
    body: `%zero = arith.constant 0 : i32 %one = arith.constant 1 : i32
      %r = ${generic(
        'p',
        'i;i',
        '%a',
        '%b',
        `^bb0(%x: i32, %o: i32):
        %sum = scf.for %k = %zero to %x step %one iter_args(%outer = %o) -> i32 : i32 {
          %next = scf.for %l = %k to %x step %one iter_args(%inner = %outer) -> i32 : i32 {
            %n = arith.addi %inner, %one : i32 scf.yield %n : i32 }
          scf.yield %next : i32 }
        %twice = scf.for %k = %o to %sum step %one iter_args(%v = %sum) -> i32 : i32 { %n = arith.addi %v, %one : i32 scf.yield %n : i32 }
        linalg.yield %twice : i32`,
      )}`,
    outputs: ['?4xi32=100 102 106 112'],
  },
  'a loop in a reduction, which would not end where its branch is not taken': {
    inputs: ['2x2xi32=8 0 1 5', '2xi32=10'],
    body: `%zero = arith.constant 0 : i32 %one = arith.constant 1 : i32
      %r = ${generic(
        'pr',
        'i, j;i',
        '%a',
        '%b',
        `^bb0(%x: i32, %o: i32):
        %isZero = arith.cmpi eq, %x, %zero : i32
        %bits = scf.if %isZero -> i32 { scf.yield %zero : i32 } else {
          %w:2 = scf.while (%v = %x, %n = %zero) : (i32, i32) -> (i32, i32) {
            %p = arith.cmpi ne, %v, %one : i32 scf.condition(%p) %v, %n : i32, i32
          } do { ^bb0(%v: i32, %n: i32): %h = arith.shrui %v, %one : i32 %m = arith.addi %n, %one : i32 scf.yield %h, %m : i32, i32 }
          scf.yield %w#1 : i32 }
        %sum = arith.addi %o, %bits : i32 linalg.yield %sum : i32`,
      )}`,
    outputs: ['2xi32=13 12'],
  },
  'indices that are used as numbers have 64 bits': {
    inputs: ['3xi64=5000000000 -5000000000 0'],
    body: `%factor = arith.constant 2000000011 : index %modulus = arith.constant 1000 : index
      %r = ${generic(
        'p',
        'i;i',
        '%a',
        '%a',
        `^bb0(%x: i64, %o: i64):
        %i = linalg.index 0 : index %0 = arith.muli %i, %factor : index %1 = arith.remsi %0, %modulus : index
        %2 = arith.index_cast %x : i64 to index %3 = arith.addi %1, %2 : index
        %4 = arith.index_cast %3 : index to i64 linalg.yield %4 : i64`,
      )}`,
    outputs: ['3xi64=5000000000 -4999999989 22'],
  },
  'a body reads a global': {
    inputs: ['2xi32=1 2'],
    globals: 'util.global private mutable @step = 5 : i32',
    body: `%r = ${generic('p', 'i', '', '%a', '^bb0(%x: i32): %0 = util.global.load @step : i32 %1 = arith.addi %x, %0 : i32 linalg.yield %1 : i32')}`,
    outputs: ['2xi32=6 7'],
  },
  'a body with a call, a branch and a loop': {
    globals: 'func.func private @twice(%x: f32) -> f32 { %0 = arith.addf %x, %x : f32 return %0 : f32 }',
    inputs: ['2xf32=1 -1'],
    body: `${INDICES} %zero = arith.constant 0.0 : f32 %r = ${generic(
      'p',
      'i;i',
      '%a',
      '%a',
      `^bb0(%x: f32, %o: f32): %p = arith.cmpf "ogt", %x, %zero : f32
      %n = scf.if %p -> f32 {
        %l = scf.for %k = %c0 to %c2 step %c1 iter_args(%v = %x) -> f32 { %w = func.call @twice(%v) : (f32) -> f32 scf.yield %w : f32 }
        scf.yield %l : f32
      } else { scf.yield %x : f32 }
      linalg.yield %n : f32`,
    )}`,
    outputs: ['2xf32=4 -1'],
  },
};

const TENSORS: Record<string, Program> = {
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

const SCALARS: Record<string, Program> = {
  'quotients round up': {
    inputs: ['4xi8=7 -7 -128 6', '4xi8=2 2 -3 -3', '!index=7'],
    body: `${INDICES} %r = arith.ceildivsi %a, %b : $a %s = arith.ceildivui %a, %b : $a %t = arith.ceildivsi %c, %c2 : index`,
    outputs: ['4xi8=4 -3 43 -2', '4xi8=4 125 1 1', '!index=4'],
  },
  'extended products and sums': {
    inputs: ['1xi64=-2', '1xi64=3'],
    body: `%0, %r = arith.mulsi_extended %a, %b : $a %1, %s = arith.mului_extended %a, %b : $a
      %2, %t = arith.addui_extended %a, %b : $a, $t`,
    outputs: ['1xi64=-1', '1xi64=2', '1xi1=1'],
  },
  'whole logarithms and powers are exact': {
    inputs: ['2xf32=8 1024', '2xf32=1000 0.01', '2xf32=-1 -2', '2xi32=16777217 -2'],
    body: '%r = math.log2 %a : $a %s = math.log10 %b : $b %t = math.fpowi %c, %d : $c, $d',
    outputs: ['2xf32=3 10', '2xf32=3 -2', '2xf32=-1 0.25'],
  },
  'indices in a basis': {
    inputs: ['!index=23', '!index=5'],
    body: `%r, %s, %t = affine.delinearize_index %a into (%b, 2) : index, index, index
      %0 = affine.linearize_index disjoint [%r, %s, %t] by (9, %b, 2) : index
      %u = affine.max affine_map<()[s] -> (s + 1, 7)>()[%0]`,
    outputs: ['!index=2', '!index=1', '!index=1', '!index=24'],
  },
  'floats steer a loop on the host': {
    inputs: ['!f32=100'],
    body: `%one = arith.constant 1.0 : f32 %half = arith.constant 0.5 : f32 %i0 = arith.constant 0 : i32 %i1 = arith.constant 1 : i32
      %r, %s = scf.while (%x = %a, %n = %i0) : (f32, i32) -> (f32, i32) {
        %p = arith.cmpf ogt, %x, %one : f32 scf.condition(%p) %x, %n : f32, i32
      } do { ^bb0(%x: f32, %n: i32):
        %y = arith.mulf %x, %half : f32 %m = arith.addi %n, %i1 : i32 scf.yield %y, %m : f32, i32 }
      %t = math.ctpop %s : i32`,
    outputs: ['!f32=0.78125', '!i32=7', '!i32=3'],
  },
  'a wide integer crosses the signature whole': {
    inputs: ['!i64=9007199254740993'],
    body: '%one = arith.constant 2 : i64 %r = arith.addi %a, %one : i64',
    outputs: ['!i64=9007199254740995'],
  },
  'scalar globals, and a public function that is also called': {
    globals: `util.global private mutable @scale = 2.5 : f32
      ml_program.global private mutable @count(3 : index) : index
      func.func @scaled(%n: index) -> f32 {
        %0 = arith.index_cast %n : index to i32 %1 = arith.sitofp %0 : i32 to f32
        %2 = util.global.load @scale : f32 %3 = arith.mulf %1, %2 : f32 return %3 : f32 }`,
    inputs: ['!f32=4'],
    body: `%n = ml_program.global_load @count : index %r = call @scaled(%n) : (index) -> f32
      util.global.store %a, @scale : f32 %s = call @scaled(%n) : (index) -> f32`,
    outputs: ['!f32=7.5', '!f32=12'],
  },
};

const CONTROL: Record<string, Program> = {
  'branches that loop, with a way out of the middle': {
    inputs: ['!index=6', '?1xi32=1'],
    body: `${INDICES} cf.br ^head(%a, %b, %c0 : index, $b, index)
    ^head(%n: index, %x: $b, %steps: index):
      %y = tensor.concat dim(0) %x, %b : ($b, $b) -> $b
      %done = arith.cmpi eq, %n, %c1 : index
      cf.cond_br %done, ^end, ^test
    ^test:
      %rest = arith.remui %n, %c2 : index %next = arith.addi %steps, %c1 : index
      %odd = arith.cmpi eq, %rest, %c1 : index
      cf.cond_br %odd, ^early, ^even
    ^even:
      %half = arith.divui %n, %c2 : index
      cf.br ^head(%half, %y, %next : index, $b, index)
    ^early:
      return %x, %next : $b, index
    ^end:
      return %y, %steps : $b, index`,
    outputs: ['?2xi32=1', '!index=2'],
  },
  'a loop over i64 grows a tensor from nothing': {
    inputs: ['!i64=3'],
    body: `%zero = arith.constant 0 : i64 %one = arith.constant 1 : i64
      %0 = flow.tensor.dynamic_constant dense<> : tensor<0xi64> -> $r
      %r = scf.for %i = %zero to %a step %one iter_args(%x = %0) -> $r : i64 {
        %1 = tensor.empty() : tensor<1xi64> %2 = linalg.fill ins(%i : i64) outs(%1 : tensor<1xi64>) -> tensor<1xi64>
        %3 = tensor.concat dim(0) %x, %2 : ($r, tensor<1xi64>) -> $r scf.yield %3 : $r }`,
    outputs: ['?3xi64=0 1 2'],
  },
  'nested loops of branches': {
    inputs: ['!index=4'],
    body: `${INDICES} cf.br ^outer(%c0, %c0 : index, index)
    ^outer(%i: index, %sum: index):
      %p = arith.cmpi slt, %i, %a : index
      cf.cond_br %p, ^inner(%c0, %sum : index, index), ^end
    ^inner(%j: index, %s: index):
      %t = arith.addi %s, %j : index %k = arith.addi %j, %c1 : index %q = arith.cmpi sle, %k, %i : index
      cf.cond_br %q, ^inner(%k, %t : index, index), ^outer(%k, %t : index, index)
    ^end:
      return %sum : index`,
    outputs: ['!index=10'],
  },
  'a switch between blocks': {
    inputs: ['!i32=-1', '!i32=7', '!i32=3'],
    globals: `func.func private @pick(%x: i32) -> i32 {
      %one = arith.constant 1 : i32 %two = arith.constant 2 : i32
      cf.switch %x : i32, [default: ^end(%x : i32), 7: ^end(%one : i32), -1: ^other]
      ^other: return %two : i32
      ^end(%y: i32): return %y : i32 }`,
    body: ['%r = func.call @pick(%a)', '%s = func.call @pick(%b)', '%t = func.call @pick(%c)']
      .map((call) => `${call} : (i32) -> i32`)
      .join('\n'),
    outputs: ['!i32=2', '!i32=1', '!i32=3'],
  },
  'an unsigned loop counts past the top bit': {
    inputs: ['!i8=126', '!i8=-126', '!i32=0'],
    body: `%one = arith.constant 1 : i8
      %r = scf.for unsigned %i = %a to %b step %one iter_args(%sum = %c) -> i32 : i8 {
        %0 = arith.extui %i : i8 to i32 %1 = arith.addi %sum, %0 : i32 scf.yield %1 : i32 }`,
    outputs: ['!i32=510'],
  },
  'a forall writes tiles into two outputs': {
    inputs: ['?2x4xi32=1 2 3 4 5 6 7 8', '?2x4xi32=0', '!index=2'],
    body: `%r, %s = scf.forall (%i, %j) = (0, 0) to (%c, 4) step (1, 2) shared_outs(%x = %a, %y = %b) -> ($r, $s) {
        %0 = tensor.extract_slice %x[%i, %j] [1, 2] [1, 1] : $a to tensor<2xi32>
        %1 = arith.muli %0, %0 : tensor<2xi32>
        %2 = affine.apply affine_map<(j) -> (2 - j)>(%j)
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %0 into %y[%i, %2] [1, 2] [1, 1] : tensor<2xi32> into $b
          tensor.parallel_insert_slice %1 into %x[%i, %j] [1, 2] [1, 1] : tensor<2xi32> into $a
        }
      }
      scf.forall (%i) in (%c) {}`,
    outputs: ['?2x4xi32=1 4 9 16 25 36 49 64', '?2x4xi32=3 4 1 2 7 8 5 6'],
  },
  'a switch, and a region whose two branches meet': {
    inputs: ['!index=5', '!i1=0'],
    body: `${INDICES} %r = scf.index_switch %a -> index case 2 { scf.yield %c0 : index } case 5 { scf.yield %c1 : index }
        default { scf.yield %c2 : index }
      %s = scf.execute_region -> index { cf.cond_br %b, ^end(%c0 : index), ^end(%a : index) ^end(%v: index): scf.yield %v : index }`,
    outputs: ['!index=1', '!index=5'],
  },
};

const attentionMaps = (...maps: string[]): string => `[${maps.map((map) => `affine_map<(m, d, k, n) -> (${map})>`)}]`;

const EXTENSIONS: Record<string, Program> = {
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

export const PROGRAMS = { ...NAMED, ...GENERICS, ...TENSORS, ...SCALARS, ...CONTROL, ...EXTENSIONS };

/** Programs that compile, but whose sizes disagree when they run: the inputs, the body, and what the call says. */
export const MISMATCHES: readonly (readonly [readonly string[], string, string])[] = [
  [
    ['?2xi32', '?3xi32'],
    `%r = ${generic('p', 'i;i', '%a', '%b', SUM)}`,
    'axis 0 of operand 0 has size 2, but its loop has 3 steps',
  ],
  [['?2xi32', '?2xi32'], `%r = ${generic('p', 'i + 1;i', '%a', '%b', SUM)}`, 'has size 2, but is read from 1 up to 3'],
  [['?2xi32', '?3xi32'], '%r = arith.addi %a, %b : $a', 'needs the shape [2], but has [3]'],
  [['?2x3xf32', '?2x2xf32'], '%r = linalg.matmul ins(%a, %b : $a, $b) outs(%b : $b) -> $b', 'but its loop has'],
  [
    ['?2xi32', '!index=1'],
    '%r = tensor.extract_slice %a[%b] [2] [1] : $a to tensor<2xi32>',
    "doesn't fit in the shape [2]",
  ],
  [
    ['?2xi32', '?3xi32', '!index=1'],
    '%r = tensor.insert_slice %a into %b[0] [%c] [1] : $a into $b',
    'needs the shape [1], but has [2]',
  ],
  [['?2x2xi32', '?2x3xi32'], '%r = tensor.concat dim(0) %a, %b : ($a, $b) -> $a', 'but has [2, 3]'],
  [
    ['?5xi32', '!index=2'],
    '%r = tensor.expand_shape %a [[0, 1]] output_shape [%b, 2] : $a into tensor<?x2xi32>',
    "can't be expanded to [2, 2]",
  ],
  [['3xi32', '!index=1'], '%r = flow.tensor.slice %a[%b for %b] : $a -> $a', "a slice of [1] can't have the shape [3]"],
  [['!index=-1'], '%r = tensor.empty(%a) : tensor<?xf32>', 'has a negative size'],
  [
    ['?3xi32', '?2x2xi32'],
    '%r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : $a -> $b',
    'expected the shape [4], but found [3]',
  ],
];
