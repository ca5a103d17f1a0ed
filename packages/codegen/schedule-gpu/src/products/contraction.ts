// The template for contractions: chooses between tiles and streaming, at each call if the rows are dynamic.
import { dims } from '@weft/ir-core';
import type { Dispatch } from '@weft/schedule-core';
import type { Plan, Template } from '../plan.ts';
import { least } from '../sizes.ts';
import { gemm } from './gemm.ts';
import { gemv } from './gemv.ts';
import { Product } from './product.ts';

/** Up to this many rows, most of any tile would be padding. */
export const FEW_ROWS = 8;

/** With fewer columns, or no more depth, a plain reduction does as well, and needs less code. */
const PLAIN = { columns: 4, depth: 3 };

/** Likewise with no more multiply-adds than this in each matrix. */
const TINY_PRODUCT = 1024;

export const contraction: Template = (dispatch, plan) => planContraction(dispatch, plan, false);

/** `hasFewRows` says that the rows are known to be few whenever the plan runs. */
export function planContraction(dispatch: Dispatch, plan: Plan, hasFewRows: boolean): boolean {
  const product = Product.of(dispatch, plan.gpu.panelWidth);
  if (!product) return false;
  const [{ rows, columns }, { depth }] = [product.result, product];
  const isTiny = dims.isAtMost(dims.product([rows.size, columns.size, depth.size]), TINY_PRODUCT);
  if (isTiny || dims.isAtMost(columns.size, PLAIN.columns - 1) || dims.isAtMost(depth.size, PLAIN.depth)) return false;
  plan.lengths.add(depth.size);
  // Dynamic rows are some multiple of a static count, and rarely a few unless that is.
  const isFew = hasFewRows ? 1 : least(rows.size) > FEW_ROWS ? 0 : dims.less(rows.size, FEW_ROWS + 1);
  return plan.either(
    isFew,
    () => gemv(product, plan),
    () => gemm(product, plan),
  );
}
