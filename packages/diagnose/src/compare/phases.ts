// Compares a call's results with the interpreter's on the IR of the phases.
import { PHASES, type CompileOptions, type Phase, type Session } from '@weft/api';
import { func } from '@weft/dialect-standard';
import { coreDialects } from '@weft/flow-transforms';
import { Interpreter } from '@weft/interpreter';
import { parse, SourceFile, SymbolTable, type FunctionType, type Operation } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { differences, referenceTo, type Reference } from './agreement.ts';
import { resultsOf, type Call } from './call.ts';
import type { Recording } from './replay.ts';

export interface Program {
  readonly session: Session;
  readonly source: string | Uint8Array;
  readonly options: CompileOptions;
  /** Its IR as the target took it. */
  readonly compiled: Operation;
  /** The dispatches that the target ran. */
  readonly recording: Recording;
}

export type ResultDivergence =
  /** Each dispatch agrees, but the interpreter's own results change in this phase. */
  | { readonly kind: 'phase'; readonly differences: readonly string[]; readonly phase: Phase }
  /** Each dispatch and phase agrees, but the results do not: by a fault between dispatches, or as their roundings add up. */
  | { readonly kind: 'host' | 'rounding'; readonly differences: readonly string[] };

/** Compares with the earliest phase that the interpreter can run, and if that differs, looks for the phase to blame. */
export async function compareResults(
  program: Program,
  call: Call,
  results: readonly Tensor[],
  tolerance: number | undefined,
): Promise<ResultDivergence | undefined> {
  let references: Reference[] | undefined;
  let found: string[] = [];
  for (const phase of phasesOf(program.session)) {
    const interpreted = await interpret(program, phase, call);
    if (!interpreted) continue;
    if (!references) {
      references = interpreted.map((tensor) => referenceTo(tensor, tolerance));
      found = differences(results, references);
      if (found.length === 0) return undefined;
    }
    const changes = differences(interpreted, references);
    if (changes.length > 0) return { kind: 'phase', phase, differences: changes };
  }
  const isRounding = program.recording.leadsTo(results, program.compiled, call);
  return { kind: isRounding ? 'rounding' : 'host', differences: found };
}

/** Those that the source has still to pass, and in which imported parameters have their values. */
function phasesOf(session: Session): Phase[] {
  const starts = [
    'input',
    session.changedFlag('compile-from'),
    session.changedFlag('iree-parameter-import') && 'global-optimization',
  ];
  return PHASES.slice(
    PHASES.findLastIndex((phase) => starts.includes(phase)),
    -1,
  );
}

/** Undefined if a flag has yet to add the function, or to change its types. */
async function interpret(
  { session, source, options, compiled }: Program,
  phase: Phase,
  call: Call,
): Promise<Tensor[] | undefined> {
  const flags = [`--compile-to=${phase}`, '--mlir-elide-elementsattrs-if-larger=-1'];
  const { name: sourceName, files, openParameters } = options;
  const text = await session.fork({ flags }).compile(source, { name: sourceName, files, openParameters });
  const module = parse(new SourceFile(phase, text), coreDialects);
  if (typeOf(module, call.name) !== typeOf(compiled, call.name)) return undefined;
  return resultsOf(new Interpreter(module), module, call);
}

function typeOf(module: Operation, name: string): FunctionType | undefined {
  return func.func.match(new SymbolTable(module).find(name))?.function_type;
}
