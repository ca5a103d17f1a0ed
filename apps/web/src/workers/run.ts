// Calls a function of a built module, and profiles it.
import { load } from '@weft/api';
import { profile, type DispatchProfile } from '@weft/diagnose';
import { formatTensor } from '@weft/tensor-io';
import type { Tensor } from '@weft/module-format';
import type { Report } from '../work/messages.ts';
import type { BuiltModule } from './build.ts';
import { makeInputs, type InputChoices } from './inputs.ts';
import { summarise, type Summary } from './summary.ts';

/** Calls are repeated for a steadier time, but only for about as long as a user would not mind. */
const REPEATS = { most: 20, ms: 500 };
/** The first call also plans, and on a GPU builds pipelines, so it is worth a second unless it took longer than this. */
const SLOWEST_REPEATED_MS = 3000;
const TRACES = { most: 200, elements: 32 };

export interface CallRequest {
  readonly module: BuiltModule;
  readonly function: string;
  readonly inputs: InputChoices;
  readonly threads?: number;
}

export interface CallOutcome {
  readonly results: readonly Summary[];
  /** The median of the calls after the first, or the first if it was too slow to repeat. */
  readonly ms: number;
  readonly repeats: number;
  readonly target: string;
  readonly threads: number;
  readonly notes: readonly string[];
  readonly traces: readonly string[];
}

function inputsOf({ module, function: name, inputs }: CallRequest): Promise<Tensor[]> {
  return makeInputs(module.functions.find((each) => each.name === name)?.signature.inputs ?? [], inputs);
}

const repeatsWithin = (ms: number): number => Math.min(REPEATS.most, Math.floor(REPEATS.ms / ms));

export async function run(request: CallRequest, report: Report): Promise<CallOutcome> {
  const { module, function: name } = request;
  const inputs = await inputsOf(request);
  const traces: string[] = [];
  const onTrace = (key: string, values: readonly Tensor[]): void => {
    if (traces.length < TRACES.most)
      traces.push([`=== ${key} ===`, ...values.map((value) => formatTensor(value, TRACES.elements))].join('\n'));
  };

  report({ step: 'Loading the module' });
  const model = await load(module.file, { device: module.target, threads: request.threads, onTrace });
  try {
    const timedCall = async () => {
      const start = performance.now();
      return { tensors: await model.call(name, ...inputs), ms: performance.now() - start };
    };
    report({ step: `Running ${name}` });
    const first = await timedCall();
    const firstTraces = [...traces];
    const times: number[] = [];
    let repeats = first.ms < SLOWEST_REPEATED_MS ? 1 : 0;
    while (times.length < repeats) {
      report({ step: `Timing ${name}`, fraction: times.length / repeats });
      times.push((await timedCall()).ms);
      repeats = repeatsWithin(times[0]);
    }
    const { outputs } = model.functions[name];
    return {
      results: first.tensors.map((tensor, at) => summarise(outputs[at]?.name || `result ${at}`, tensor)),
      ms: times.toSorted((a, b) => a - b).at(times.length >> 1) ?? first.ms,
      repeats: times.length,
      target: model.target,
      threads: model.threads,
      notes: model.notes,
      traces: firstTraces,
    };
  } finally {
    await model.dispose();
  }
}

export interface CallProfile {
  readonly dispatches: readonly DispatchProfile[];
  readonly chromeTrace: Blob;
}

/** `ms` is how long a call took. */
export async function profileCall(request: CallRequest & { readonly ms: number }): Promise<CallProfile> {
  const { module, function: name, ms } = request;
  const options = { device: module.target, calls: Math.max(repeatsWithin(ms), 1), onTrace: () => undefined };
  const { dispatches, chromeTrace } = await profile(module.file, name, await inputsOf(request), options);
  return { dispatches, chromeTrace: new Blob([chromeTrace]) };
}
