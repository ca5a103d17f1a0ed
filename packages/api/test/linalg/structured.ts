// Named ops and generics.
import { generic, INDICES, MATRIX, SUM, type Program } from './program.ts';

export const NAMED: Record<string, Program> = {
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

export const GENERICS: Record<string, Program> = {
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
  'loops in a body count past 2^53, and to the end of their type': {
    inputs: ['2xi8=0 100'],
    body: `%one = arith.constant 1 : i8 %hundred = arith.constant 100 : i8 %end = arith.constant 120 : i8
      %first = arith.constant ${2n ** 60n} : i64 %last = arith.constant ${2n ** 60n + 4n} : i64 %step = arith.constant 1 : i64
      %r = ${generic(
        'p',
        'i;i',
        '%a',
        '%a',
        `^bb0(%x: i8, %o: i8):
        %four = scf.for %k = %first to %last step %step iter_args(%v = %o) -> i8 : i64 { %n = arith.addi %v, %one : i8 scf.yield %n : i8 }
        %sum = scf.for %k = %x to %end step %hundred iter_args(%v = %four) -> i8 : i8 { %n = arith.addi %v, %one : i8 scf.yield %n : i8 }
        linalg.yield %sum : i8`,
      )}`,
    outputs: ['2xi8=6 105'],
  },
  'indices beyond 32 bits are divided and compared exactly': {
    inputs: ['7xi32=0 1 2 3 4 5 6', '2xindex=5000000000 100000', '2xi32=0'],
    body: `%seven = arith.constant 7 : index %factor = arith.constant 100000 : index %none = arith.constant -1 : i32
      %r = ${generic(
        'p',
        'i;i',
        '%b',
        '%c',
        `^bb0(%x: index, %o: i32):
        %product = arith.muli %x, %factor : index %hash = arith.remui %product, %seven : index
        %found = tensor.extract %a[%hash] : $a %grows = arith.cmpi sgt, %product, %x : index
        %y = arith.select %grows, %found, %none : i32 linalg.yield %y : i32`,
      )}`,
    outputs: ['2xi32=3 4'],
  },
  'an index with a remainder reads only part of its period': {
    inputs: ['?3xi32=1 2 3', '?2xi32=10'],
    body: `%r = ${generic('p', '(i + 9) mod 8;i', '%a', '%b', SUM)}`,
    outputs: ['?2xi32=12 13'],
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
