// Every program that the tests of linalg input run.
import { EXTENSIONS } from './extensions.ts';
import { generic, SUM } from './program.ts';
import { CONTROL, SCALARS } from './scalars.ts';
import { GENERICS, NAMED } from './structured.ts';
import { TENSORS } from './tensors.ts';

export const PROGRAMS = { ...NAMED, ...GENERICS, ...TENSORS, ...SCALARS, ...CONTROL, ...EXTENSIONS };

/** Programs that compile, but whose sizes disagree when they run: the inputs, the body, and what the call says. */
export const MISMATCHES: readonly (readonly [readonly string[], string, string])[] = [
  [
    ['?2xi32', '?3xi32'],
    `%r = ${generic('p', 'i;i', '%a', '%b', SUM)}`,
    'axis 0 of operand 0 has size 2, but its loop has 3 steps',
  ],
  [['?2xi32', '?2xi32'], `%r = ${generic('p', 'i + 1;i', '%a', '%b', SUM)}`, 'has size 2, but is read from 1 up to 3'],
  [['?2xi32', '?5xi32'], `%r = ${generic('p', '1 - i floordiv 2;i', '%a', '%b', SUM)}`, 'is read from -1 up to 2'],
  [
    ['?2xi32', '?4xi32'],
    `%r = ${generic('p', 'i mod 3;i', '%a', '%b', SUM)}`,
    'has size 2, but is read from 0 up to 3',
  ],
  [
    ['?2xi32', '?3xi32'],
    `%r:2 = "weft.scatter"(%a, %a, %a, %b) ({ ^bb0(%i: index): "weft.yield"(%i) : (index) -> () }, {
      ^bb0(%w: i32, %x: i32, %y: i32, %z: i32): "weft.yield"(%y, %z) : (i32, i32) -> ()
    }) : ($a, $a, $a, $b) -> ($a, $b)`,
    "'weft.scatter' needs the shape [2], but has [3]",
  ],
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
