// The process that runs cases. It answers each job with its outcome.
import { vulkanObstacle } from '@weft/driver-vulkan/testing';
import { describeFailure } from './failure.ts';
import { type Job, type Outcome, runCase } from './run-case.ts';

// The sanitiser is for this process, and would only slow the C compiler down.
delete process.env.LD_PRELOAD;

process.on('message', async (job: Job) => {
  // This keeps the layer and the system's driver loaded from one case to the next.
  if (job.target === 'vulkan-spirv') vulkanObstacle();
  process.send?.(await runCase(job).catch((error: unknown): Outcome => ({ failure: describeFailure(error) })));
});
