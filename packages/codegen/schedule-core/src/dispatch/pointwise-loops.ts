// The loops of a dispatch whose outputs all have one shape.
import { collapse, type Collapsed } from './collapse.ts';
import type { Dispatch } from './dispatch.ts';
import { sharedExtents } from './shared-loops.ts';
import { probesFor, Survey } from './survey.ts';

/** Merged loops over the outputs, and what a step of them touches. */
export interface PointwiseLoops extends Collapsed {
  /** Of one step. */
  readonly survey: Survey;
}

/** The loops over the outputs' elements, if they all have one shape. */
export function pointwiseLoops(dispatch: Dispatch): PointwiseLoops | undefined {
  const shape = sharedExtents(dispatch);
  if (!shape || dispatch.outputs.some(({ view }) => view.strides.length !== shape.length)) return undefined;
  const probes = probesFor(shape);
  const survey = new Survey(dispatch).outputs(dispatch.outputs, probes);
  return { ...collapse(shape, probes, survey), survey };
}
