// Whether neighbouring lanes, or threads, should share a reduction's row or each take their own.
import { dims, type Dim } from '@weft/ir-core';
import { collapse } from './collapse.ts';
import type { Dispatch } from './dispatch.ts';
import { probesFor, Survey } from './survey.ts';

/** Lanes that each take a row of their own do better than lanes that share a row shorter than this. */
const SHORT_ROW = 8;

/** Fewer rows would not fill the shortest vector. */
const FEWEST_ROWS = 4;

/** Whether lanes would do better along the last parallel loop than along the last reduced one. */
export function prefersColumns(dispatch: Dispatch, shared: readonly Dim[]): boolean {
  const across = shared.findLastIndex((extent) => extent !== 1);
  if (across < 0 || dims.isAtMost(dims.product(shared), FEWEST_ROWS - 1)) return false;
  return dispatch.nests.every((nest) => {
    if (nest.isParallel) return true;
    const extents = dispatch.extentsOf(nest);
    const probes = probesFor(extents);
    const survey = new Survey(dispatch).step(nest, probes);
    const reduced = collapse(extents.slice(shared.length), probes.slice(shared.length), survey);
    if (dims.isAtMost(reduced.extents.at(-1) ?? 1, SHORT_ROW - 1)) return true;
    const gathersAlong = (probe: Dim): number =>
      survey.readStrides(probe).filter((stride) => stride !== 0 && stride !== 1).length;
    return gathersAlong(probes[across]) < gathersAlong(reduced.probes[reduced.probes.length - 1]);
  });
}
