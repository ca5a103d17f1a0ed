// The error for failures that are the user's to fix.

/** A failure whose message says all that a user needs: tools print it without a stack trace. */
export class WeftError extends Error {
  override name = 'WeftError';
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
