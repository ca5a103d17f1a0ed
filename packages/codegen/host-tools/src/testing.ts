// For tests that need a tool.
import { UnsupportedError } from '@weft/ir-core';

/** Gives what `find` does. If that refuses, the test skips with the reason, or in CI fails. */
export async function toolOrSkip<Tool>(
  { skip }: { skip(reason: string): never },
  find: () => Tool | Promise<Tool>,
): Promise<Tool> {
  try {
    return await find();
  } catch (error) {
    if (process.env.CI === 'true' || !(error instanceof UnsupportedError)) throw error;
    return skip(error.diagnostic.message);
  }
}
