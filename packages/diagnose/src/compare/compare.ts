// Runs a target beside the interpreter, and finds where they part.
import { load, requireDriverFor, type CompileOptions, type LoadOptions, type Session } from '@weft/api';
import { UsageError } from '@weft/ir-core';
import type { Signature } from '@weft/module-format';
import { seededInputs } from '../seeded-inputs.ts';
import { narrowToleranceOf } from './agreement.ts';
import type { Call } from './call.ts';
import { DispatchJudge, type DispatchDivergence } from './dispatch-judge.ts';
import { compareResults, type ResultDivergence } from './phases.ts';
import { WatchedTarget } from './watched-target.ts';

/** What `compare` runs, and how closely the results must agree. */
export interface CompareOptions extends CompileOptions, Omit<LoadOptions, 'parameters'> {
  /** By default, `wasm`. */
  readonly target?: string;
  /** Chooses the function and its arguments. By default, the first function gets seeded ones. */
  call?(functions: Readonly<Record<string, Signature>>): Call | Promise<Call>;
  /** Replaces the usual t of each float type. Floats agree within t × (|expected| + the tensor's scale). */
  readonly tolerance?: number;
}

/** The first place where a target and the interpreter disagree. */
export type Divergence = DispatchDivergence | ResultDivergence;

/** What `compare` found. With no `divergence`, all agreed. */
export interface Comparison {
  /** How many dispatches were compared, the one that diverged included. */
  readonly dispatches: number;
  readonly divergence?: Divergence;
}

/** External parameters must be imported, by the session's `--iree-parameter-import`. */
export async function compare(
  session: Session,
  source: string | Uint8Array,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { target: targetName = 'wasm', call = firstFunction, tolerance } = options;
  const target = session.targets.find(({ name }) => name === targetName);
  if (!target) throw new UsageError(`there is no target called ${targetName}`);
  if (session.changedFlag('iree-parameter-export'))
    throw new UsageError('--iree-parameter-export would take the weights that the interpreter needs');
  const unwatched = session.fork({ flags: flagsForOnly(targetName) });
  requireDriverFor(unwatched, options);
  const watched = new WatchedTarget(target);
  const plugins = [{ name: watched.name, targets: [watched] }];
  const module = await session.fork({ plugins, flags: flagsForOnly(watched.name) }).compile(source, options);
  if (!watched.module) throw new UsageError('--compile-to gives no module to compare');

  const judge = new DispatchJudge(watched.module, targetName, tolerance);
  const model = await load(module, {
    trusted: true,
    ...options,
    onTrace(key, values) {
      const watch = watched.watches.get(key);
      if (watch) judge[watch.when](watch.dispatch, values);
      else options.onTrace?.(key, values);
    },
  });
  try {
    const { name, inputs } = await call(model.functions);
    const copies = inputs.map((tensor) => ({ ...tensor, data: tensor.data.slice() }));
    // A wrong number may well fail a check further on.
    const results = await model.call(name, ...copies).catch((error: unknown) => {
      if (judge.divergence) return [];
      throw error;
    });
    const updated = copies.filter((_, index) => model.functions[name].inputs[index].mutable);
    const program = { session: unwatched, source, options, compiled: watched.module, recording: judge.recording };
    const overall = tolerance ?? narrowToleranceOf(watched.module);
    const divergence =
      judge.divergence ?? (await compareResults(program, { name, inputs }, [...results, ...updated], overall));
    return { dispatches: judge.count, divergence };
  } finally {
    await model.dispose();
  }
}

/** Replaces the targets that the session has, by either spelling. */
function flagsForOnly(target: string): string[] {
  return ['--iree-hal-target-device=local', `--iree-hal-target-backends=${target}`];
}

function firstFunction(functions: Readonly<Record<string, Signature>>): Call {
  const [[name, { inputs }]] = Object.entries(functions);
  return { name, inputs: seededInputs(inputs) };
}
