// Small StableHLO programs, with their exact results. A body takes %a, %b, ... and defines %r, %s, ...; $a is %a's type.

export interface Behaviour {
  readonly name: string;
  readonly body: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

const I32 = 'tensor<i32>';

function reduce(op: string, axes: string): string {
  return `%r = stablehlo.reduce(%a init: %b) applies stablehlo.${op} across dimensions = [${axes}] : ($a, $b) -> $r`;
}

const MATMUL = '%r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : ($a, $b) -> $r';

/** Counts to %a, and on each turn makes (x, y) into (y, x + y). */
const FIBONACCI = `
  %zero = stablehlo.constant dense<0> : ${I32}
  %one = stablehlo.constant dense<1> : ${I32}
  %turns, %r, %s = stablehlo.while(%i = %zero, %x = %b, %y = %c) : ${I32}, $b, $c
  cond {
    %more = stablehlo.compare LT, %i, %a : (${I32}, ${I32}) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : ${I32}
    %sum = stablehlo.add %x, %y : $b
    stablehlo.return %next, %y, %sum : ${I32}, $b, $c
  }`;

const CASE = `%r = "stablehlo.case"(%a) ({
    stablehlo.return %b : $b
  }, {
    %negated = stablehlo.negate %b : $b
    stablehlo.return %negated : $b
  }) : ($a) -> $r`;

export const PROGRAMS: readonly Behaviour[] = [
  {
    name: 'a maximum keeps a NaN, wherever in the row it is',
    body: reduce('maximum', '1'),
    inputs: ['4x5xf32=nan 1 2 3 4 0 1 nan 3 4 0 1 2 3 nan -5 -4 -3 -2 -inf', 'f32=-inf'],
    outputs: ['4xf32=nan nan nan -2'],
  },
  {
    name: 'an empty reduction gives its initial value',
    body: reduce('minimum', '0'),
    inputs: ['0x3xf32', 'f32=inf'],
    outputs: ['3xf32=inf'],
  },
  {
    name: 'a sum of f16 does not stall at 2048',
    body: reduce('add', '0, 1'),
    inputs: ['100x30xf16=1', 'f16=0'],
    outputs: ['f16=3000'],
  },
  {
    name: 'a round trip through bf16 is not optimised away',
    body: `%narrow = stablehlo.convert %a : ($a) -> tensor<2xbf16>
      %r = stablehlo.convert %narrow : (tensor<2xbf16>) -> $r`,
    inputs: ['2xf32=257 1.001'],
    outputs: ['2xf32=256 1'],
  },
  {
    name: 'x - x and x * 0 are not 0 for every x',
    body: `%zero = stablehlo.constant dense<0.0> : $a
      %r = stablehlo.subtract %a, %a : $a
      %s = stablehlo.multiply %a, %zero : $a
      %t = stablehlo.add %a, %zero : $a`,
    inputs: ['4xf32=inf nan -1 -0'],
    outputs: ['4xf32=nan nan 0 0', '4xf32=nan nan -0 -0', '4xf32=inf nan -1 0'],
  },
  {
    name: "a product's NaN and infinities stay in their own rows and columns",
    body: MATMUL,
    inputs: ['3x2xf32=1 2 nan 1 0 1', '2x3xf32=1 inf 3 4 5 6'],
    outputs: ['3x3xf32=9 inf 15 nan nan nan 4 nan 6'],
  },
  { name: 'an empty product is zero', body: MATMUL, inputs: ['2x0xf32', '0x3xf32'], outputs: ['2x3xf32=0'] },
  {
    name: 'a product of bytes is widened before it is summed',
    body: MATMUL,
    inputs: ['1x2xi8=-128 127', '2x2xi8=-128 1 127 -128'],
    outputs: ['1x2xi32=32513 -16384'],
  },
  {
    name: 'a dynamic slice moves back within bounds',
    body: '%r = stablehlo.dynamic_slice %a, %b, %c, sizes = [1, 2] : ($a, $b, $c) -> $r',
    inputs: ['2x3xi32=1 2 3 4 5 6', 'i64=-4294967295', 'i64=4294967296'],
    outputs: ['1x2xi32=2 3'],
  },
  {
    name: 'an update moves back within bounds, and its operand is still there to use',
    body: `%r = stablehlo.dynamic_update_slice %a, %b, %c : ($a, $b, $c) -> $r
      %s = stablehlo.subtract %r, %a : $a`,
    inputs: ['4xf32=1 2 3 4', '2xf32=8 9', 'ui32=4294967295'],
    outputs: ['4xf32=1 2 8 9', '4xf32=0 0 5 5'],
  },
  {
    name: 'gather clamps its indices',
    body: `%r = "stablehlo.gather"(%a, %b) <{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
      offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : ($a, $b) -> $r`,
    inputs: ['3x2xf32=1 2 3 4 5 6', '4xi64=-1 1 3 4294967296'],
    outputs: ['4x2xf32=1 2 3 4 5 6 5 6'],
  },
  {
    name: 'scatter sums repeated indices, and drops those out of bounds',
    body: `%r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
      ^bb0(%old: ${I32}, %new: ${I32}):
        %sum = stablehlo.add %old, %new : ${I32}
        stablehlo.return %sum : ${I32}
      }) : ($a, $b, $c) -> $r`,
    inputs: ['3xi32=100 200 300', '5xi64=2 -1 2 3 4294967296', '5xi32=1 2 4 8 16'],
    outputs: ['3xi32=100 200 305'],
  },
  {
    name: 'padding may be negative and interior',
    body: '%r = stablehlo.pad %a, %b, low = [-1], high = [2], interior = [1] : ($a, $b) -> $r',
    inputs: ['3xi8=1 2 3', 'i8=9'],
    outputs: ['6xi8=9 2 9 3 9 9'],
  },
  {
    name: 'an empty tensor can be padded and joined',
    body: `%r = stablehlo.pad %a, %b, low = [1], high = [1], interior = [3] : ($a, $b) -> $r
      %s = stablehlo.concatenate %a, %r, %a, dim = 0 : ($a, $r, $a) -> $s
      %t = stablehlo.negate %a : $a`,
    inputs: ['0xf32', 'f32=7'],
    outputs: ['2xf32=7', '2xf32=7', '0xf32'],
  },
  {
    name: 'a total order sorts zeros, infinities and NaN, and keeps equal keys in order',
    body: `%r, %s = "stablehlo.sort"(%a, %b) <{dimension = 0 : i64, is_stable = true}> ({
      ^bb0(%x: tensor<f32>, %y: tensor<f32>, %i: ${I32}, %j: ${I32}):
        %less = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
        stablehlo.return %less : tensor<i1>
      }) : ($a, $b) -> ($r, $s)`,
    inputs: ['7xf32=nan 1 0 inf -0 1 -inf', '7xi32=0 1 2 3 4 5 6'],
    outputs: ['7xf32=-inf -0 0 1 1 inf nan', '7xi32=6 4 2 1 5 3 0'],
  },
  {
    name: 'a window takes in its padding',
    body: `%r = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>, padding = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
      ^bb0(%x: ${I32}, %y: ${I32}):
        %greater = stablehlo.maximum %x, %y : ${I32}
        stablehlo.return %greater : ${I32}
      }) : ($a, $b) -> $r`,
    inputs: ['4xi32=7 9 -3 -5', 'i32=-4'],
    outputs: ['4xi32=9 9 -3 -4'],
  },
  {
    name: 'complex numbers multiply, and come apart',
    body: `%r = stablehlo.multiply %a, %b : $a
      %s = stablehlo.imag %r : ($r) -> $s`,
    inputs: ['2xcomplex<f32>=1 2 0 1', '2xcomplex<f32>=3 -4 0 1'],
    outputs: ['2xcomplex<f32>=11 2 -1 0', '2xf32=2 0'],
  },
  {
    name: 'a loop hands its values round',
    body: FIBONACCI,
    inputs: ['i32=10', '2xi64=0 2', '2xi64=1 1'],
    outputs: ['2xi64=55 123', '2xi64=89 199'],
  },
  {
    name: 'a loop may run no times',
    body: FIBONACCI,
    inputs: ['i32=-1', '2xf32=0 2', '2xf32=1 1'],
    outputs: ['2xf32=0 2', '2xf32=1 1'],
  },
  { name: 'a branch may give its argument', body: CASE, inputs: ['i32=0', '2xf32=1 2'], outputs: ['2xf32=1 2'] },
  { name: 'a case out of range takes the last', body: CASE, inputs: ['i32=-7', '2xf32=1 2'], outputs: ['2xf32=-1 -2'] },
];
