// The process that runs cases. It answers each job with the reason it failed, if it did.
import { describeFailure } from './failure.ts';
import { type Job, runCase } from './run-case.ts';

process.on('message', async (job: Job) => {
  process.send?.({ failure: await runCase(job).catch(describeFailure) });
});
