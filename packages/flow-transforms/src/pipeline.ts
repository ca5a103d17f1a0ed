// The flow pipeline, from linalg on tensors to a host program of dispatches.
import { Options, type Capabilities, type Pass } from '@weft/ir-core';
import { canonicalize, cse, symbolDce } from './cleanup.ts';
import { convertToFlowAfter, convertToFlowBefore } from './dispatch/convert-to-flow.ts';
import { deduplicateExecutables } from './dispatch/deduplicate-executables.ts';
import { formDispatchRegions } from './dispatch/form-dispatch-regions.ts';
import { injectDispatchTracing } from './dispatch/inject-dispatch-tracing.ts';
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
import { evaluation, hoisting, isEnabled, stripping, tracing } from './options.ts';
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

/** The passes of each phase, in order. Only the last two depend on the target. */
export type FlowPhases = Record<'preprocessing' | 'global-optimization' | 'dispatch-creation' | 'flow', Pass[]>;

type Choice = (isWanted: boolean, ...passes: Pass[]) => Pass[];

const asWanted: Choice = (isWanted, ...passes) => (isWanted ? passes : []);

/** `when` decides on the optional passes. By default the flags do. */
export function flowPipeline(settings: FlowSettings & Partial<TargetSettings>, when = asWanted): FlowPhases {
  const { options, capabilities = { maxBindings: Infinity }, sharesModule = false } = settings;
  const evaluate = [evaluateConstants(settings.evaluateCompiled), foldGlobals];
  const packs = capabilities.panelWidth !== undefined;
  return {
    preprocessing: [inline, ...when(options.get(stripping), stripAssertions), verifyInputLegality],

    'global-optimization': [
      untilFixedPoint(
        [
          foldGlobals,
          ...when(isEnabled(options, hoisting), hoistIntoGlobals),
          combineInitializers,
          ...when(isEnabled(options, evaluation), ...evaluate),
        ],
        [canonicalize, cse],
      ),
    ],

    'dispatch-creation': [
      // Layout.
      ...when(packs, packWeights(capabilities), combineInitializers),
      ...when(packs && isEnabled(options, evaluation) && !sharesModule, ...evaluate),

      // Normal form.
      limitSorts,
      padToInsert,
      elementwiseToLinalg,
      foldUnitDims,
      interchange,
      resolveDims,
      canonicalize,
      splitRows,

      // Fusion.
      fuseElementwise(capabilities),
      canonicalize,
      cse,

      // Dispatch regions.
      convertToFlowBefore,
      formDispatchRegions(capabilities),
      convertToFlowAfter,
    ],

    flow: [
      outlineDispatchRegions,
      deduplicateExecutables,
      ...when(options.get(tracing), injectDispatchTracing),
      canonicalize,
      cse,
      symbolDce,
    ],
  };
}

export const legalityPipeline = (): Pass[] => [verifyInputLegality];
export const abiPipeline = (): Pass[] => [verifyAbi];
export const preprocessingPipeline = (settings: FlowSettings): Pass[] => flowPipeline(settings).preprocessing;
export const globalOptimizationPipeline = (settings: FlowSettings): Pass[] =>
  flowPipeline(settings)['global-optimization'];
export const dispatchCreationPipeline = (settings: TargetSettings): Pass[] =>
  flowPipeline(settings)['dispatch-creation'];
export const outliningPipeline = (settings: FlowSettings = { options: new Options([]) }): Pass[] =>
  flowPipeline(settings).flow;
