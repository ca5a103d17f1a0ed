// Says why a case failed.
import { inspect } from 'node:util';
import { CompileError, InternalError, UsageError } from '@weft/ir-core';
import { WeftError } from '@weft/module-format';

/** A refusal's message; for anything else, the stack too. */
export function describeFailure(error: unknown): string {
  if (error instanceof InternalError) return `${error.message}\n${inspect(error.cause, { depth: 0 })}`;
  const isRefusal = error instanceof CompileError || error instanceof UsageError || error instanceof WeftError;
  return isRefusal ? error.message : inspect(error);
}
