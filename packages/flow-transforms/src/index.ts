export { coreDialects } from './dialects.ts';
export type { ConstantEvaluator } from './globals/evaluate-constants.ts';
export {
  abiPipeline,
  dispatchCreationPipeline,
  flowOptions,
  globalOptimizationPipeline,
  legalityPipeline,
  outliningPipeline,
  preprocessingPipeline,
  type FlowSettings,
  type TargetSettings,
} from './pipeline.ts';
