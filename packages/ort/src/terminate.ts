// The run option `terminate`. As in onnxruntime's C API, setting it ends every run that was given those very options.

/** In milliseconds. A plain property says nothing when it is set, so it has to be looked at. */
const POLLING_PERIOD = 10;

export const terminated = (): Error => new Error("the run was ended by its option 'terminate'");

export interface Termination {
  readonly signal: AbortSignal;
  /** Rejects when the signal aborts. */
  readonly rejection: Promise<never>;
  stopWatching(): void;
}

export function watchTermination(options: { readonly terminate?: unknown }): Termination {
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setInterval(() => options.terminate && controller.abort(terminated()), POLLING_PERIOD);
  const rejection = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  return { signal, rejection, stopWatching: () => clearInterval(timer) };
}
