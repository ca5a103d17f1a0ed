// The flow pipeline, from linalg on tensors to a host program of dispatches.
import type { Capabilities, Options, Pass } from '@weft/ir-core';
import { demoteDispensableF64, demoteF32ToF16 } from '@weft/type-conversion';
import { fuseAttention } from './attention/fuse-attention.ts';
import { recogniseAttention } from './attention/recognise-attention.ts';
import { canonicalize, cse, symbolDce } from './cleanup.ts';
import { foldScales } from './contractions/fold-scales.ts';
import { img2col } from './contractions/img2col.ts';
import { padMatmuls } from './contractions/pad-matmuls.ts';
import { pointwiseConvolutionsToMatmul } from './contractions/pointwise-convolutions.ts';
import { countLoops } from './control-flow/count-loops.ts';
import { detensorize } from './control-flow/detensorize.ts';
import { convertToFlowAfter, convertToFlowBefore } from './dispatch/convert-to-flow.ts';
import { deduplicateExecutables } from './dispatch/deduplicate-executables.ts';
import { exportBenchmarkFuncs } from './dispatch/export-benchmark-funcs.ts';
import { formDispatchRegions } from './dispatch/form-dispatch-regions.ts';
import { injectDispatchTracing } from './dispatch/inject-dispatch-tracing.ts';
import { outlineDispatchRegions } from './dispatch/outline-dispatch-regions.ts';
import { applyPatterns } from './globals/apply-patterns.ts';
import { combineInitializers } from './globals/combine-initializers.ts';
import { evaluateConstants, type ConstantEvaluator } from './globals/evaluate-constants.ts';
import { untilFixedPoint } from './globals/fixed-point.ts';
import { foldGlobals } from './globals/fold-globals.ts';
import { hoistIntoGlobals } from './globals/hoist-into-globals.ts';
import { simplifyGlobalAccesses } from './globals/simplify-global-accesses.ts';
import { inline } from './input/inline.ts';
import { stripAssertions } from './input/strip-assertions.ts';
import { verifyInputLegality } from './input/verify-input-legality.ts';
import { channelsLast } from './layout/channels-last.ts';
import {
  benchmarking,
  demoting,
  detensorizing,
  evaluation,
  hoisting,
  isEnabled,
  padding,
  stripping,
  tracing,
  usingImg2col,
} from './options.ts';
import { elementwiseToLinalg } from './tensors/elementwise-to-linalg.ts';
import { foldUnitDims } from './tensors/fold-unit-dims.ts';
import { fuseElementwise } from './tensors/fuse-elementwise.ts';
import { hoistStretches } from './tensors/hoist-stretches.ts';
import { hoistViews } from './tensors/hoist-views.ts';
import { indexConcats } from './tensors/index-concats.ts';
import { interchange } from './tensors/interchange.ts';
import { joinContractions } from './tensors/join-contractions.ts';
import { limitSorts } from './tensors/limit-sorts.ts';
import { narrowToSlices } from './tensors/narrow-to-slices.ts';
import { packWeights } from './tensors/pack-weights.ts';
import { padToInsert } from './tensors/pad-to-insert.ts';
import { reshapeInsertions } from './tensors/reshape-insertions.ts';
import { resolveDims } from './tensors/resolve-dims.ts';
import { sinkBroadcasts } from './tensors/sink-broadcasts.ts';
import { sinkTransposes } from './tensors/sink-transposes.ts';
import { splitLoops } from './tensors/split-loops.ts';

/** What the phases that all targets share depend on. */
export interface FlowSettings {
  readonly options: Options;
  /** Runs large constant expressions as compiled kernels. */
  readonly evaluateCompiled?: ConstantEvaluator;
}

/** What the phases that run once for each target depend on. */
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
    preprocessing: [
      inline,
      ...when(options.get(stripping), stripAssertions),
      hoistStretches,
      narrowToSlices,

      // Convolutions, matrix products and types.
      pointwiseConvolutionsToMatmul,
      ...when(options.get(usingImg2col), img2col),
      ...when(options.get(padding), padMatmuls),
      ...when(options.get(demoting), demoteF32ToF16),
      verifyInputLegality,
    ],

    'global-optimization': [
      untilFixedPoint(
        [
          simplifyGlobalAccesses,
          applyPatterns,
          foldGlobals,
          ...when(isEnabled(options, hoisting), hoistIntoGlobals),
          combineInitializers,
          ...when(isEnabled(options, evaluation), ...evaluate),
        ],
        [canonicalize, cse],
      ),

      // What needs the constants' values, and contractions as the frontends wrote them.
      ...when(isEnabled(options, evaluation), foldScales),
    ],

    'dispatch-creation': [
      ...when(capabilities.lacksF64 === true, demoteDispensableF64),

      // Attention, and the target's layout.
      recogniseAttention,
      ...when(packs, channelsLast(capabilities), packWeights(capabilities), combineInitializers),
      ...when(packs && isEnabled(options, evaluation) && !sharesModule, ...evaluate),

      // Normal form.
      limitSorts,
      indexConcats,
      padToInsert,
      elementwiseToLinalg,
      foldUnitDims,
      joinContractions,
      interchange,
      resolveDims,
      canonicalize,
      sinkBroadcasts,
      hoistViews,

      // Fusion.
      fuseElementwise(capabilities),
      splitLoops(capabilities),
      sinkTransposes,
      reshapeInsertions,
      canonicalize,
      cse,

      // Scalars and loops.
      ...when(options.get(detensorizing), detensorize),
      countLoops,

      // Dispatch regions.
      convertToFlowBefore,
      formDispatchRegions(capabilities),
      fuseAttention(capabilities),
      convertToFlowAfter,
    ],

    flow: [
      outlineDispatchRegions,
      deduplicateExecutables,

      // Instruments, which name the executables that are left.
      ...when(options.get(benchmarking), exportBenchmarkFuncs),
      ...when(options.get(tracing), injectDispatchTracing),

      // Clean-up, inside executables too.
      canonicalize,
      cse,
      symbolDce,
    ],
  };
}
