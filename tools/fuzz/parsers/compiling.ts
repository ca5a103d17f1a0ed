// What the formats of sources share: how far an input is compiled, and which errors are proper refusals.
import { type CompileOptions, createSession, InvalidInputError, UnsupportedError, UsageError } from '@weft/api';
import { LIMITS } from '@weft/ir-core';

export const COMPILER_RULES = {
  diagnostics: [InvalidInputError, UnsupportedError, UsageError],
  largestBuffer: LIMITS.expandedBytes[0],
};

export function compiler(
  flags: readonly string[],
  options?: CompileOptions,
): (input: Uint8Array) => Promise<Uint8Array> {
  const session = createSession(flags);
  return (input) => session.compile(input, options);
}
