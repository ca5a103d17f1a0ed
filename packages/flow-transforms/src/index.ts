export { coreDialects } from './dialects.ts';
export type { ConstantEvaluator } from './globals/evaluate-constants.ts';
export { exportParameters } from './globals/export-parameters.ts';
export { importParameters } from './globals/import-parameters.ts';
export { flowPasses, flowTransformationPipeline } from './registration.ts';
export { flowOptions } from './options.ts';
export {
  abiPipeline,
  dispatchCreationPipeline,
  globalOptimizationPipeline,
  legalityPipeline,
  outliningPipeline,
  preprocessingPipeline,
  type FlowSettings,
  type TargetSettings,
} from './pipeline.ts';
