// Scalars, and control flow.
import { INDICES, type Program } from './program.ts';

export const SCALARS: Record<string, Program> = {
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

export const CONTROL: Record<string, Program> = {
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
  'a complex number goes to a block that only some paths reach': {
    inputs: ['!i1=1', '!f32=2'],
    body: `%z = complex.create %b, %b : complex<f32> cf.cond_br %a, ^first, ^second
    ^first: cf.cond_br %a, ^join(%z : complex<f32>), ^end
    ^second: cf.br ^join(%z : complex<f32>)
    ^join(%w: complex<f32>): %real = complex.re %w : complex<f32> %twice = arith.addf %real, %b : f32 return %twice : f32
    ^end: return %b : f32`,
    outputs: ['!f32=4'],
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
  'index constants past 2^53 keep their low bits': {
    inputs: ['!index=3'],
    body: `%greatest = arith.constant 9223372036854775807 : index
      %odd = arith.constant 1152921504606846977 : index %even = arith.constant 1152921504606846976 : index
      %r = arith.minsi %a, %greatest : index
      %s = affine.min affine_map<(i) -> (i, 9223372036854775807)>(%a)
      %0 = arith.addi %a, %odd : index %t = arith.subi %0, %even : index`,
    outputs: ['!index=3', '!index=3', '!index=4'],
  },
  'a size divided by zero is as any other integer': {
    inputs: ['?3xi32=0'],
    body: `${INDICES} %0 = tensor.dim %a, %c0 : $a
      %r = arith.remsi %0, %c0 : index %s = arith.floordivsi %0, %c0 : index`,
    outputs: ['!index=3', '!index=-1'],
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
