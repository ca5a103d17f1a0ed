// Times each dispatch of a call.
import { load, type LoadOptions } from '@weft/api';
import { readModule, type ModuleSource, type Tensor } from '@weft/module-format';
import type { TimedCommands } from '@weft/runtime';

/** How to load the module that `profile` times, and how often to call it. */
export interface ProfileOptions extends LoadOptions {
  /** How many calls to time. A fifth as many come first, untimed, and at least one. */
  readonly calls?: number;
}

/** One dispatch of the program. One in a loop runs several times a call. */
export interface DispatchProfile {
  /** Its executable, which dispatches of the same shape and body share. */
  readonly kernel: string;
  /** The line of its root op in the compiled text, and where the exporter says that op came from. */
  readonly line?: number;
  readonly origin?: string;
  /** In one call. */
  readonly runs: number;
  /** Of kernels, in those runs together. On a GPU a run may take several, which are called KERNEL_0, KERNEL_1 and so on. */
  readonly launches: number;
  /** The median, over the calls, of those runs together. */
  readonly ms: number;
  /** Of the time of all rows, from 0 to 1. */
  readonly share: number;
  readonly gflops?: number;
}

/** Where the time of a call goes. */
export interface Profile {
  /** Slowest first. One more row, whose kernel is `(copies)`, has the copies of buffers and the reading of results. */
  readonly dispatches: readonly DispatchProfile[];
  /** The last call, as JSON for chrome://tracing and Perfetto. */
  readonly chromeTrace: string;
}

const COPIES = '(copies)';

/** Kernels run on the calling thread, with their helpers, so that no message to a worker is timed. */
export async function profile(
  module: ModuleSource,
  name: string,
  inputs: readonly Tensor[],
  { calls = 20, ...options }: ProfileOptions = {},
): Promise<Profile> {
  let events: TimedCommands[] = [];
  const model = await load(module, { inline: true, ...options, onCommands: (event) => events.push(event) });
  const { targets } = await readModule(module);
  const kernels = targets.find((target) => target.name === model.target)?.kernels ?? [];
  const kernelOf = ({ dispatch }: TimedCommands): string => (dispatch ? kernels[dispatch.kernel].name : COPIES);
  const executableOf = (kernel: number): string => kernels[kernel].executable ?? kernels[kernel].name;
  const tallies = new Map<object | undefined, Tally>();
  try {
    for (let call = -Math.ceil(calls / 5); call < calls; call++) {
      events = [];
      await model.call(name, ...inputs);
      if (call >= 0) for (const event of events) count(tallies, event, call, calls);
    }
  } finally {
    await model.dispose();
  }
  const rows = [...tallies.values()].map(({ first, runs, launches, flops, times }) => {
    const { line, origin } = first.dispatch?.site ?? {};
    const ms = median(times);
    return {
      kernel: first.dispatch ? executableOf(first.dispatch.kernel) : COPIES,
      line,
      origin,
      runs: runs / calls,
      launches: first.dispatch ? launches / calls : 0,
      ms,
      gflops: flops && ms ? flops / calls / ms / 1e6 : undefined,
    };
  });
  const total = rows.reduce((sum, { ms }) => sum + ms, 0);
  return {
    dispatches: rows.map((row) => ({ ...row, share: total ? row.ms / total : 0 })).sort((a, b) => b.ms - a.ms),
    chromeTrace: chromeTraceOf(events, kernelOf),
  };
}

interface Tally {
  readonly first: TimedCommands;
  readonly times: Float64Array;
  runs: number;
  launches: number;
  flops: number;
}

function count(tallies: Map<object | undefined, Tally>, event: TimedCommands, call: number, calls: number): void {
  const site = event.dispatch?.site;
  const tally = tallies.get(site) ?? { first: event, times: new Float64Array(calls), runs: 0, launches: 0, flops: 0 };
  tallies.set(site, tally);
  tally.times[call] += event.duration;
  tally.launches++;
  if (!event.dispatch?.continues) tally.runs++;
  tally.flops += event.dispatch?.flops ?? 0;
}

function median(values: Float64Array): number {
  const sorted = values.toSorted();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function chromeTraceOf(events: readonly TimedCommands[], kernelOf: (event: TimedCommands) => string): string {
  const traceEvents = events.map((event, at) => {
    const { start, duration, dispatch } = event;
    const isWhole = !events.at(at + 1)?.dispatch?.continues;
    const gflops = isWhole && dispatch?.flops && duration ? dispatch.flops / duration / 1e6 : undefined;
    const args = { line: dispatch?.site?.line, origin: dispatch?.site?.origin, 'GFLOP/s': gflops };
    return {
      name: kernelOf(event),
      cat: dispatch ? 'dispatch' : 'copy',
      ph: 'X',
      ts: 1000 * (start - events[0].start),
      dur: 1000 * duration,
      pid: 0,
      tid: 0,
      args,
    };
  });
  return JSON.stringify({ traceEvents, displayTimeUnit: 'ms' });
}
