// What every page's compilation shares: reading the source, telling of progress, and placing the diagnostics.
import { createSession } from '@weft/api';
import { PHASES, Session, type CompileOptions, type Phase } from '@weft/compiler';
import { CompileError, formatDiagnostic, UsageError } from '@weft/ir-core';
import type { Diagnostic, Option, Target } from '@weft/ir-core';
import { messageOf, toByteSource } from '@weft/module-format';
import { cudaSourceTarget } from '@weft/target-cuda';
import { nativeSourceTarget } from '@weft/target-native';
import { rocmSourceTarget } from '@weft/target-rocm';
import type { Report } from '../work/messages.ts';
import { readFile } from './read-file.ts';

export interface Program {
  readonly name: string;
  /** Text from the editor, or a file. */
  readonly source: string | File;
  /** Files that came with the source, such as an ONNX model's external data. */
  readonly companions: readonly File[];
  readonly flags: readonly string[];
}

export interface Problem {
  readonly severity: Diagnostic['severity'];
  readonly message: string;
  /** The message as a terminal shows it, with its place, excerpt and notes. */
  readonly text: string;
  /** Both count from 1, and the column is in UTF-16 units, as an editor's are. */
  readonly place?: { readonly line: number; readonly column: number };
  readonly isInFlags?: boolean;
}

/** These show their targets' source, which a browser has no compiler to build. */
export const SOURCE_TARGETS: readonly Target[] = [nativeSourceTarget, cudaSourceTarget, rocmSourceTarget];

/** Even its source is written by another program. */
const ABSENT_PLUGIN = 'metal-spirv';

/** The declaration of each flag, which includes the list of targets. */
export function describe(): readonly Option[] {
  return browserSession().options;
}

/** The default plugins, with `adapt` applied to each target. A plain session never takes a text for a URL to fetch. */
export function browserSession(adapt: (target: Target) => Target = (target) => target): Session {
  const inBrowser = (target: Target) => adapt(SOURCE_TARGETS.find(({ name }) => name === target.name) ?? target);
  const plugins = createSession().plugins.filter(({ name }) => name !== ABSENT_PLUGIN);
  return new Session(plugins.map((plugin) => ({ ...plugin, targets: plugin.targets?.map(inBrowser) })));
}

/** The targets that a session's flags ask for, or else its default one. */
export function chosenTargets(session: Session): string[] {
  return session.chosenTargets.map(({ name }) => name);
}

export const isPhase = (step: string): step is Phase => (PHASES as readonly string[]).includes(step);

interface Steps extends Pick<CompileOptions, 'onPass' | 'onPrint' | 'onStep' | 'onExecutable'> {
  /** Sets the flags, and may refuse them. */
  configure(session: Session): void;
}

/** Gives no output if the program is refused, and then the last problem says why. */
export async function compileProgram(
  session: Session,
  { name, source, companions }: Program,
  { configure, ...callbacks }: Steps,
  report: Report,
): Promise<{ output?: Uint8Array<ArrayBuffer>; problems: Problem[] }> {
  const problems: Problem[] = [];
  const files = new Map(companions.map((file) => [file.name, file]));
  const open = (path: string): File => {
    // Files that are dropped together have no folders.
    const file = files.get(path.replace(/^.*\//, ''));
    if (file) return file;
    throw new Error(`${path} was not opened with ${name}; choose or drop both files together`);
  };
  let fraction = 0;
  try {
    configure(session);
    report({ step: `Reading ${name}`, fraction });
    const output = await session.compile(typeof source === 'string' ? source : await readFile(source), {
      ...callbacks,
      name,
      files: { open: (path) => toByteSource(open(path)) },
      openParameters: open,
      onDiagnostic: (diagnostic) => problems.push(problemOf(diagnostic)),
      onStep(step) {
        if (isPhase(step)) fraction = PHASES.indexOf(step) / PHASES.length;
        else if (fraction > 0) fraction = (PHASES.length - 1) / PHASES.length;
        report({ step: `Compiling: ${step}`, fraction });
        callbacks.onStep?.(step);
      },
      onPass(moment, pass, print) {
        if (moment === 'before') report({ step: `Compiling: ${pass}`, fraction });
        callbacks.onPass?.(moment, pass, print);
      },
    });
    return { output, problems };
  } catch (error) {
    // A CompileError has been through `onDiagnostic`.
    if (error instanceof CompileError) return { problems };
    const problem = problemOf({ severity: 'error', message: messageOf(error) });
    return { problems: [...problems, { ...problem, isInFlags: error instanceof UsageError }] };
  }
}

function problemOf(diagnostic: Diagnostic): Problem {
  const { severity, message, location } = diagnostic;
  const problem = { severity, message, text: formatDiagnostic(diagnostic) };
  if (!location?.source?.isText) return problem;
  const { source, offset } = location;
  const { line, column } = source.position(offset);
  const before = new TextDecoder().decode(source.bytes.subarray(offset - column + 1, offset));
  return { ...problem, place: { line, column: before.length + 1 } };
}
