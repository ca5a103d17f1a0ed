// Runs a target beside the interpreter, and finds where they part.
import { load, type CompileOptions, type LoadOptions, type Session } from '@weft/api';
import { flow } from '@weft/dialect-flow';
import { Interpreter } from '@weft/interpreter';
import { SymbolTable, UsageError, type Location, type Operation } from '@weft/ir-core';
import { WeftError, type Signature, type Tensor } from '@weft/module-format';
import { seededInputs } from '../seeded-inputs.ts';
import { differences, narrowToleranceOf } from './agreement.ts';
import { interpret, type Program } from './interpret.ts';
import { reproducerOf } from './reproducer.ts';
import { withoutEmptyDestinations, withUnsortedTail } from './unspecified.ts';
import { WatchedTarget } from './watched-target.ts';

export interface CompareOptions extends CompileOptions, Omit<LoadOptions, 'parameters' | 'device'> {
  /** By default, `wasm`. */
  readonly target?: string;
  /** Chooses the function and its arguments. By default, the first function gets seeded ones. */
  call?(functions: Readonly<Record<string, Signature>>): Call | Promise<Call>;
  /** Replaces the usual t of each float type. Floats agree within t × (|expected| + the tensor's scale). */
  readonly tolerance?: number;
}

export interface Call {
  readonly name: string;
  readonly inputs: readonly Tensor[];
}

export type Divergence = { readonly differences: readonly string[] } & (
  | {
      /** A kernel disagrees with the interpreter on the very same operands. */
      readonly kind: 'dispatch';
      readonly executable: string;
      readonly location: Location;
      /** A program of that dispatch alone, with its tensors and flags, by file name. */
      readonly reproducer: ReadonlyMap<string, string | Uint8Array>;
    }
  /** Each dispatch agrees, but the interpreter's own results change in this phase. */
  | { readonly kind: 'phase'; readonly phase: string }
  /** Each dispatch and phase agrees, but the results do not. */
  | { readonly kind: 'results' }
);

export interface Comparison {
  /** How many dispatches were compared, the one that diverged included. */
  readonly dispatches: number;
  readonly divergence?: Divergence;
}

const PHASES = ['input', 'preprocessing', 'global-optimization', 'dispatch-creation', 'flow'];

/** External parameters must be imported, by the session's `--iree-parameter-import`. */
export async function compare(
  session: Session,
  source: string | Uint8Array,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { target: targetName = 'wasm', call = firstFunction, tolerance } = options;
  const target = session.targets.find(({ name }) => name === targetName);
  if (!target) throw new UsageError(`there is no target called ${targetName}`);
  const watched = new WatchedTarget(target);
  const plugins = [{ name: watched.name, targets: [watched] }];
  const module = await session
    .fork({ plugins, flags: [`--iree-hal-target-backends=${watched.name}`] })
    .compile(source, options);
  if (!watched.module) throw new UsageError('--compile-to gives no module to compare');

  const judge = new DispatchJudge(watched.module, targetName, tolerance);
  const model = await load(module, {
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
    const program = { session: session.fork({ flags: [`--iree-hal-target-backends=${targetName}`] }), source, options };
    const divergence =
      judge.divergence ??
      (await compareResults(
        program,
        { name, inputs },
        [...results, ...updated],
        tolerance ?? narrowToleranceOf(watched.module),
      ));
    return { dispatches: judge.count, divergence };
  } finally {
    await model.dispose();
  }
}

function firstFunction(functions: Readonly<Record<string, Signature>>): Call {
  const [[name, { inputs }]] = Object.entries(functions);
  return { name, inputs: seededInputs(inputs) };
}

/** Gives the interpreter the operands that each kernel had, so that no earlier rounding is laid at its door. */
class DispatchJudge {
  count = 0;
  divergence: Divergence | undefined;
  private readonly symbols: SymbolTable;
  private readonly interpreter: Interpreter;
  private operands: readonly Tensor[] = [];

  constructor(
    module: Operation,
    private readonly target: string,
    private readonly tolerance: number | undefined,
  ) {
    this.symbols = new SymbolTable(module);
    this.interpreter = new Interpreter(module, { initialize: false });
  }

  before(_: Operation, operands: readonly Tensor[]): void {
    this.operands = operands;
  }

  after(dispatch: Operation, results: readonly Tensor[]): void {
    if (this.divergence) return;
    this.count++;
    const [executable] = flow.dispatch.read(dispatch).entry_point;
    const symbol = this.symbols.get(executable);
    const operands = withoutEmptyDestinations(dispatch, this.operands, results);
    const expected = this.interpreter
      .call(symbol, operands)
      .map((each, at) => withUnsortedTail(symbol, each, results[at]));
    const found = differences(results, expected, this.tolerance);
    if (found.length === 0) return;
    const reproducer = reproducerOf({ executable: symbol, operands, expected }, this.target, this.tolerance);
    this.divergence = { kind: 'dispatch', executable, location: dispatch.location, differences: found, reproducer };
  }
}

/** Compares with the earliest phase that the interpreter can run, and if that differs, looks for the phase to blame. */
async function compareResults(
  program: Program,
  { name, inputs }: Call,
  results: readonly Tensor[],
  tolerance: number | undefined,
): Promise<Divergence | undefined> {
  let reference: Tensor[] | undefined;
  let found: string[] = [];
  for (const phase of PHASES) {
    const interpreted = await interpret(program, phase, name, inputs);
    if (!interpreted) continue;
    if (!reference) {
      reference = interpreted;
      found = differences(results, reference, tolerance);
      if (found.length === 0) return undefined;
    }
    const changes = differences(interpreted, reference, tolerance);
    if (changes.length > 0) return { kind: 'phase', phase, differences: changes };
  }
  if (!reference) throw new WeftError('the interpreter needs the external parameters; import them');
  return { kind: 'results', differences: found };
}
