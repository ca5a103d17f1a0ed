// What each named op of linalg stands for: a map for each operand, and what its body computes.
import { AffineMap, dims, loop, type Value } from '@weft/ir-core';

/** `linalg.elementwise` has these kinds. Older MLIR has an op for each. */
// prettier-ignore
export const ELEMENTWISE_KINDS = {
  exp: 1, log: 1, abs: 1, ceil: 1, floor: 1, negf: 1, reciprocal: 1, round: 1, sqrt: 1, rsqrt: 1, square: 1, tanh: 1,
  erf: 1, sin: 1, cos: 1, tan: 1, acos: 1, acosh: 1, asin: 1, asinh: 1, atan: 1, atanh: 1, log10: 1, log1p: 1, log2: 1,
  add: 2, sub: 2, mul: 2, div: 2, div_unsigned: 2, max_signed: 2, min_signed: 2, max_unsigned: 2, min_unsigned: 2,
  powf: 2, select: 3,
} as const;

/** A `kind` of `linalg.elementwise`. */
export type ElementwiseKind = keyof typeof ELEMENTWISE_KINDS;

/** Inputs are first converted to the output's element type. */
export type Computation =
  /** Adds the product of two inputs to the output. Two more inputs, if there are any, are subtracted from those first. */
  | { readonly kind: 'product' }
  /** Combines the first input into the output. */
  | { readonly kind: 'window'; readonly combiner: ElementwiseKind }
  | { readonly kind: 'elementwise'; readonly operation: ElementwiseKind }
  | { readonly kind: 'copy' }
  /** A hash of the position and of the third input, scaled to lie between the first two. */
  | { readonly kind: 'random' }
  /** The op's own region says. */
  | { readonly kind: 'region' };

/** A named op, in the terms of a `linalg.generic`. */
export interface NamedStructure {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  /** The loops that no output depends on are reductions. */
  readonly maps: readonly AffineMap[];
  readonly computation: Computation;
  readonly isUnsigned?: boolean;
}

export interface Sliding {
  readonly strides: readonly number[];
  readonly dilations: readonly number[];
}

/**
 * The maps of a formula such as `mk,kn->mn`. The output's loops come first. Where the second operand has `W`, which is a
 * position in a window, the first operand's `w` slides: it is `w * stride + W * dilation`.
 */
export function mapsOf(formula: string, sliding?: Sliding): AffineMap[] {
  const operands = formula.split(/,|->/).map((letters) => [...letters]);
  const letters = [...new Set([...operands[operands.length - 1], ...operands.flat()])];
  const spatial = [...'dhw'].filter((letter) => letters.includes(letter.toUpperCase()));
  const named = (letter: string) => loop(letters.indexOf(letter));
  return operands.map((operand, at) => {
    const results = operand.map((letter) => {
      const axis = at === 0 ? spatial.indexOf(letter) : -1;
      if (axis < 0) return named(letter);
      const steps = [sliding?.strides[axis] ?? 1, sliding?.dilations[axis] ?? 1];
      return dims.weightedSum([named(letter), named(letter.toUpperCase())], steps);
    });
    return AffineMap.of(letters.length, results);
  });
}

export const CONTRACTIONS: Readonly<Record<string, string>> = {
  dot: 'k,k->',
  matvec: 'mk,k->m',
  vecmat: 'k,kn->n',
  matmul: 'mk,kn->mn',
  matmul_transpose_a: 'km,kn->mn',
  matmul_transpose_b: 'mk,nk->mn',
  batch_matvec: 'bmk,bk->bm',
  batch_vecmat: 'bk,bkn->bn',
  batch_matmul: 'bmk,bkn->bmn',
  batch_matmul_transpose_a: 'bkm,bkn->bmn',
  batch_matmul_transpose_b: 'bmk,bnk->bmn',
  batch_reduce_matmul: 'bmk,bkn->mn',
  mmt4d: 'MKmk,NKnk->MNmn',
  batch_mmt4d: 'bMKmk,bNKnk->bMNmn',
  quantized_matmul: 'mk,kn,,->mn',
  quantized_batch_matmul: 'bmk,bkn,,->bmn',
};

// prettier-ignore
export const CONVOLUTIONS = [
  'conv_1d', 'conv_1d_ncw_fcw', 'conv_1d_nwc_wcf',
  'conv_2d', 'conv_2d_nchw_fchw', 'conv_2d_nchw_fchw_q', 'conv_2d_nhwc_fhwc', 'conv_2d_nhwc_fhwc_q',
  'conv_2d_nhwc_hwcf', 'conv_2d_nhwc_hwcf_q', 'conv_2d_ngchw_fgchw', 'conv_2d_ngchw_gfchw', 'conv_2d_ngchw_gfchw_q',
  'conv_2d_nhwgc_gfhwc', 'conv_2d_nhwgc_gfhwc_q',
  'conv_3d', 'conv_3d_ncdhw_fcdhw', 'conv_3d_ndhwc_dhwcf', 'conv_3d_ndhwc_dhwcf_q',
  'depthwise_conv_1d_ncw_cw', 'depthwise_conv_1d_nwc_wc', 'depthwise_conv_1d_nwc_wcm',
  'depthwise_conv_2d_nchw_chw', 'depthwise_conv_2d_nhwc_hwc', 'depthwise_conv_2d_nhwc_hwc_q',
  'depthwise_conv_2d_nhwc_hwcm', 'depthwise_conv_2d_nhwc_hwcm_q',
  'depthwise_conv_3d_ncdhw_cdhw', 'depthwise_conv_3d_ndhwc_dhwc', 'depthwise_conv_3d_ndhwc_dhwcm',
];

const asWindow = (layout: string): string => layout.replace(/[dhw]/g, (letter) => letter.toUpperCase());

/** A convolution's name gives the layouts of its image and its filter, and ends in `_q` if it takes their zero points. */
export function convolutionFormula(name: string): string {
  const [rank, ...layouts] = name.replace(/^.*conv_/, '').split('_');
  const plain = 'dhw'.slice(-parseInt(rank));
  const [image = plain, filter = plain, quantised] = layouts;
  const output = filter.includes('f') ? image.replace('c', 'f') : filter.includes('m') ? `${image}m` : image;
  return `${image},${asWindow(filter)}${quantised ? ',,' : ''}->${output}`;
}

// prettier-ignore
export const POOLINGS = [
  'pooling_ncw_sum', 'pooling_ncw_max', 'pooling_nchw_sum', 'pooling_nchw_max',
  'pooling_nwc_sum', 'pooling_nwc_max', 'pooling_nwc_min', 'pooling_nwc_max_unsigned', 'pooling_nwc_min_unsigned',
  'pooling_nhwc_sum', 'pooling_nhwc_max', 'pooling_nhwc_min', 'pooling_nhwc_max_unsigned', 'pooling_nhwc_min_unsigned',
  'pooling_ndhwc_sum', 'pooling_ndhwc_max', 'pooling_ndhwc_min',
];

/** The second operand gives only the window's shape. */
export function poolingFormula(name: string): { formula: string; combiner: ElementwiseKind } {
  const [, layout, operation, signedness = 'signed'] = name.split('_');
  return {
    formula: `${layout},${asWindow(layout.replace(/[nc]/g, ''))}->${layout}`,
    combiner: operation === 'sum' ? 'add' : (`${operation}_${signedness}` as ElementwiseKind),
  };
}
