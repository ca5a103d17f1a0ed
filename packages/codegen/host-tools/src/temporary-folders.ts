// Removes temporary folders even if the process is interrupted while they are in use.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Signals belong to the whole process, and so does this list. */
const inUse = new Set<string>();

/** With all that is in it, if it exists. */
export function removeFolder(folder: string): void {
  // A tool that has not yet noticed the interruption may still be adding files.
  process.getBuiltinModule('fs').rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

function removeAll(): void {
  inUse.forEach(removeFolder);
}

/** It runs first and once, so any other listener decides as if there had been none here. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 0) return;
  removeAll();
  process.kill(process.pid, signal);
}

/** Runs `use`, and removes `folder` when that ends or the process does. Only SIGKILL leaves it. */
export async function removeAfter<T>(folder: string, use: () => Promise<T>): Promise<T> {
  if (inUse.size === 0) {
    for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);
    process.on('exit', removeAll);
  }
  inUse.add(folder);
  try {
    return await use();
  } finally {
    // A signal that has been caught, but not yet handed over, would be lost with its listener. Two turns span one poll.
    await new Promise((resume) => setImmediate(() => setImmediate(resume)));
    inUse.delete(folder);
    if (inUse.size === 0) {
      for (const signal of SIGNALS) process.off(signal, onSignal);
      process.off('exit', removeAll);
    }
    removeFolder(folder);
  }
}
