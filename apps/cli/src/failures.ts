// Turns what a command threw into a message and an exit status.

import { inspect } from 'node:util';
import { CompileError, InternalError, UsageError } from '@weft/ir-core';
import { messageOf, WeftError } from '@weft/module-format';
import { CommanderError } from 'commander';
import type { Terminal } from './terminal.ts';

export const ExitStatus = { success: 0, failure: 1, usage: 2 } as const;

export function reportFailure(terminal: Terminal, error: unknown): number {
  // Commander has printed its own message, and throws even after --help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.success : ExitStatus.usage;
  const isExpected = error instanceof CompileError || error instanceof UsageError || error instanceof WeftError;
  if (error instanceof CompileError) terminal.report(error.message);
  else terminal.report(`error: ${isExpected ? '' : 'internal error: '}${messageOf(error)}`);
  if (!isExpected || error instanceof InternalError) {
    terminal.report(process.env.WEFT_DEBUG ? inspect(error) : 'note: set WEFT_DEBUG=1 to see where it arose');
  }
  return error instanceof UsageError ? ExitStatus.usage : ExitStatus.failure;
}
