// The process that runs cases. It answers each job with the reason it failed, if it did.
import { describeFailure } from './failure.ts';
import { type Job, runCase } from './run-case.ts';

// The sanitiser is for this process, and would only slow the C compiler down.
delete process.env.LD_PRELOAD;

process.on('message', async (job: Job) => {
  process.send?.({ failure: await runCase(job).catch(describeFailure) });
});
