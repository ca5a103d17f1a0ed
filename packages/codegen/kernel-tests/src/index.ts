// The tests that every CPU target runs, and what they are written in.

export { moduleOfLaunch } from './emitter/launch-module.ts';
export { mapLanes } from './emitter/map-lanes.ts';
export { testGpuDoubles } from './emitter/gpu-doubles.ts';
export { testGpuMaths } from './emitter/gpu-maths.ts';
export { testGpuOperations } from './emitter/gpu-operations.ts';
export { sampleKernel } from './emitter/gpu-sampler.ts';
export type { GpuLaunch, GpuProcessor } from './emitter/map-threads.ts';
export { testMaths } from './emitter/maths.ts';
export { testFolding, testOperations } from './emitter/operations.ts';
export { testStatements } from './emitter/statements.ts';
export { launch, type Image, type Processor } from './processor.ts';
export { sampleTests } from './sample-tests.ts';
export { testGpuSchedules, testGpuTensorCores, testSchedules } from './schedules/all.ts';
export { dispatchChecks } from './schedules/check-dispatch.ts';
export { inputsFor } from './schedules/checks.ts';
export { DispatchWriter } from './schedules/dispatch-writer.ts';
export { product, PRODUCT_SIZES } from './schedules/products.ts';
export { testSimulator } from './simulator/faults.ts';
export { simulatedGpu } from './simulator/simulator.ts';
