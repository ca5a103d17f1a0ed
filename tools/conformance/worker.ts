// The process that runs cases. It answers each job with its outcome.
import { describeFailure } from './failure.ts';
import { type Job, type Outcome, runCase } from './run-case.ts';

// The sanitiser is for this process, and would only slow the C compiler down.
delete process.env.LD_PRELOAD;

process.on('message', async (job: Job) => {
  process.send?.(await runCase(job).catch((error: unknown): Outcome => ({ failure: describeFailure(error) })));
});
