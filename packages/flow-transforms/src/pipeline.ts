// The flow pipeline, from linalg on tensors to a host program of dispatches.
import type { Capabilities, Options, Pass } from '@weft/ir-core';
import { canonicalize, cse, symbolDce } from './cleanup.ts';
import { convertToFlowAfter, convertToFlowBefore } from './dispatch/convert-to-flow.ts';
import { deduplicateExecutables } from './dispatch/deduplicate-executables.ts';
import { formDispatchRegions } from './dispatch/form-dispatch-regions.ts';
import { outlineDispatchRegions } from './dispatch/outline-dispatch-regions.ts';
import { combineInitializers } from './globals/combine-initializers.ts';
import { evaluateConstants, type ConstantEvaluator } from './globals/evaluate-constants.ts';
import { untilFixedPoint } from './globals/fixed-point.ts';
import { foldGlobals } from './globals/fold-globals.ts';
import { hoistIntoGlobals } from './globals/hoist-into-globals.ts';
import { inline } from './input/inline.ts';
import { stripAssertions } from './input/strip-assertions.ts';
import { verifyAbi } from './input/verify-abi.ts';
import { verifyInputLegality } from './input/verify-input-legality.ts';
import { evaluation, hoisting, isEnabled, stripping } from './options.ts';
import { elementwiseToLinalg } from './tensors/elementwise-to-linalg.ts';
import { foldUnitDims } from './tensors/fold-unit-dims.ts';
import { fuseElementwise } from './tensors/fuse-elementwise.ts';
import { interchange } from './tensors/interchange.ts';
import { limitSorts } from './tensors/limit-sorts.ts';
import { packWeights } from './tensors/pack-weights.ts';
import { padToInsert } from './tensors/pad-to-insert.ts';
import { resolveDims } from './tensors/resolve-dims.ts';
import { splitRows } from './tensors/split-rows.ts';

export interface FlowSettings {
  readonly options: Options;
  /** Runs large constant expressions as compiled kernels. */
  readonly evaluateCompiled?: ConstantEvaluator;
}

export interface TargetSettings extends FlowSettings {
  readonly capabilities: Capabilities;
  /** With other targets in the module, weights are stored once, unpacked, and each target packs them at load. */
  readonly sharesModule: boolean;
}

/** Ends the `input` phase. */
export function legalityPipeline(): Pass[] {
  return [verifyInputLegality];
}

/** The `abi` phase. */
export function abiPipeline(): Pass[] {
  return [verifyAbi];
}

/** The `preprocessing` phase. */
export function preprocessingPipeline({ options }: FlowSettings): Pass[] {
  return [inline, ...(options.get(stripping) ? [stripAssertions] : [])];
}

/** The `global-optimization` phase, which is the same for every target. */
export function globalOptimizationPipeline({ options, evaluateCompiled }: FlowSettings): Pass[] {
  return [
    untilFixedPoint(
      [
        foldGlobals,
        ...(isEnabled(options, hoisting) ? [hoistIntoGlobals] : []),
        combineInitializers,
        ...(isEnabled(options, evaluation) ? [evaluateConstants(evaluateCompiled), foldGlobals] : []),
      ],
      [canonicalize, cse],
    ),
  ];
}

/** The `dispatch-creation` phase. */
export function dispatchCreationPipeline({
  options,
  evaluateCompiled,
  capabilities,
  sharesModule,
}: TargetSettings): Pass[] {
  const packsNow = isEnabled(options, evaluation) && !sharesModule;
  const { panelWidth } = capabilities;
  return [
    ...(panelWidth ? [packWeights(panelWidth), combineInitializers] : []),
    ...(panelWidth && packsNow ? [evaluateConstants(evaluateCompiled), foldGlobals] : []),

    limitSorts,
    padToInsert,
    elementwiseToLinalg,
    foldUnitDims,
    interchange,
    resolveDims,
    canonicalize,
    splitRows,

    fuseElementwise(capabilities),
    canonicalize,
    cse,

    convertToFlowBefore,
    formDispatchRegions(capabilities),
    convertToFlowAfter,
  ];
}

/** The `flow` phase. */
export function outliningPipeline(): Pass[] {
  return [outlineDispatchRegions, deduplicateExecutables, canonicalize, cse, symbolDce];
}
