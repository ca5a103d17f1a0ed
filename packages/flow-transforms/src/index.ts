// The passes from linalg on tensors to a host program of dispatches.
export { coreDialects } from './dialects.ts';
export type { ConstantEvaluator } from './globals/evaluate-constants.ts';
export { exportParameters } from './globals/export-parameters.ts';
export { importParameters } from './globals/import-parameters.ts';
export { flowPasses, flowTransformationPipeline } from './registration.ts';
export { verifyAbi } from './input/verify-abi.ts';
export { verifyInputLegality } from './input/verify-input-legality.ts';
export { flowOptions } from './options.ts';
export { flowPipeline, type FlowPhases, type FlowSettings, type TargetSettings } from './pipeline.ts';
