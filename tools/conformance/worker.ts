// The process that runs cases. It answers each job with the reason it failed, if it did.
import { inspect } from 'node:util';
import { CompileError, InternalError, UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';
import { type Job, runCase } from './run-case.ts';

function describe(error: unknown): string {
  if (error instanceof InternalError) return `${error.message}\n${inspect(error.cause, { depth: 0 })}`;
  const isRefusal = error instanceof CompileError || error instanceof UsageError || error instanceof WeftError;
  return isRefusal ? error.message : inspect(error);
}

process.on('message', async (job: Job) => {
  process.send?.({ failure: await runCase(job).catch(describe) });
});
