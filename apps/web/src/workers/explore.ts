// Compiles a program for one target, and keeps all that the Explore page shows of it.
import type { Session } from '@weft/compiler';
import type { Target } from '@weft/ir-core';
import { TARGET_FLAG } from '../program/flag-text.ts';
import type { Report } from '../work/messages.ts';
import { browserSession, chosenTargets, compileProgram, isPhase, type Problem, type Program } from './compilation.ts';
import { dispatchGraphs, type DispatchGraph } from './dispatch-graph.ts';
import { StageRecorder, type Stage } from './stages.ts';

const ELIDE_WEIGHTS = '--mlir-elide-elementsattrs-if-larger=16';
const MOST_PRINTED = 16 << 20;

export interface Kernel {
  readonly name: string;
  /** The executable that it computes, perhaps with others. A shared routine, or an initializer's kernel, has none. */
  readonly executable?: string;
  /** The schedule that made it, such as `gemm`. */
  readonly template?: string;
  /** Its forms, by the extension of their dumps, such as `subgroups.wgsl`. The kernel IR is first, and then the plainest code. */
  readonly sources: { readonly extension: string; readonly text: Blob }[];
}

export interface Exploration {
  readonly stages: readonly Stage[];
  readonly graphs: readonly DispatchGraph[];
  readonly kernels: readonly Kernel[];
  /** What `--mlir-timing` and the like printed. */
  readonly printed?: Blob;
  readonly problems: readonly Problem[];
  readonly isRefused: boolean;
  readonly ms: number;
}

export async function explore(program: Program, report: Report): Promise<Exploration> {
  const start = performance.now();
  const [recorder, kernels, printed] = [new StageRecorder(), new Map<string, Kernel>(), new Array<string>()];
  let graphs: DispatchGraph[] = [];
  let printedLength = 0;
  const watched = (target: Target): Target => ({
    ...target,
    compile(module, context) {
      // The evaluator of constants compiles for a target too, but asks for no dumps.
      if (context.dumpSource) graphs = dispatchGraphs(module);
      return target.compile(module, context);
    },
  });
  const configure = (session: Session): void => {
    session.setFlags(ELIDE_WEIGHTS, ...program.flags);
    session.setFlags(`--${TARGET_FLAG}=${chosenTargets(session)[0]}`);
  };
  const { output, problems } = await compileProgram(
    browserSession(watched),
    program,
    {
      configure,
      onStep: (step) => isPhase(step) && recorder.beginPhase(step),
      onPass: (moment, pass, print) =>
        moment === 'before' ? recorder.beforePass(print) : recorder.afterPass(pass, print),
      onExecutable: (file, text) => addSource(kernels, file, text),
      onPrint(text) {
        if (printedLength > MOST_PRINTED) return;
        printedLength += text.length;
        printed.push(printedLength > MOST_PRINTED ? '// The rest is too long to show.' : text, '\n');
      },
    },
    report,
  );
  return {
    stages: recorder.stages,
    graphs,
    kernels: withExecutables([...kernels.values()], graphs),
    printed: printed.length > 0 ? new Blob(printed) : undefined,
    problems,
    isRefused: !output,
    ms: performance.now() - start,
  };
}

function addSource(kernels: Map<string, Kernel>, file: string, text: string): void {
  // A function's name, and so its kernels', may hold dots too.
  const stems = [/(\.\w+){3}$/, /(\.\w+){2}$/].map((ending) => file.replace(ending, ''));
  const name = stems.find((stem) => kernels.has(stem)) ?? file.replace(/\.\w+$/, '');
  const extension = file.slice(name.length + 1);
  const template = extension === 'kernel' ? /^\/\/ (.*)/.exec(text)?.[1] : undefined;
  const kernel = kernels.get(name) ?? { name, template, sources: [] };
  kernel.sources.push({ extension, text: new Blob([text]) });
  kernel.sources.sort((a, b) => a.extension.split('.').length - b.extension.split('.').length);
  kernels.set(name, kernel);
}

/** A kernel has its executable's name, with a number after it where the executable takes several. */
function withExecutables(kernels: readonly Kernel[], graphs: readonly DispatchGraph[]): Kernel[] {
  const dispatches = graphs.flatMap(({ nodes }) => nodes).filter(({ kind }) => kind === 'dispatch');
  const names = new Set(dispatches.map(({ name }) => name));
  return kernels.map((kernel) => ({
    ...kernel,
    executable: [kernel.name, kernel.name.replace(/_\d+$/, '')].find((name) => names.has(name)),
  }));
}
