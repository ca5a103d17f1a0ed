export { coreDialects } from './dialects.ts';
export type { ConstantEvaluator } from './globals/evaluate-constants.ts';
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
