// Progress and errors, as the examples show them in a terminal.
import { Presets, SingleBar } from 'cli-progress';

/** Draws on standard error, and only if that is a terminal. */
export function progressBar(title: string, total: number): SingleBar {
  console.error(title);
  const bar = new SingleBar(
    { format: '{bar} {percentage}%', clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return bar;
}

/** `fetch` says only that it failed, and keeps the reason as its error's cause. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error instanceof TypeError && error.cause ? `${error.message} (${describeError(error.cause)})` : error.message;
}

/** Runs a command, and reports its failure in one line. */
export async function runCommand(command: (args: string[]) => Promise<void>): Promise<void> {
  // A reader such as `head` may stop listening.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  try {
    await command(process.argv.slice(2));
  } catch (error) {
    console.error(`error: ${describeError(error)}`);
    process.exitCode = 1;
  }
}
