// Compiles a program to a module that the Run page can call and offer for download.
import type { Session } from '@weft/compiler';
import { readModule, type Signature } from '@weft/module-format';
import { TARGET_FLAG } from '../program/flag-text.ts';
import type { Report } from '../work/messages.ts';
import {
  browserSession,
  chosenTargets,
  compileProgram,
  SOURCE_TARGETS,
  type Problem,
  type Program,
} from './compilation.ts';

export interface BuiltModule {
  readonly file: Blob;
  /** The one to run. */
  readonly target: string;
  readonly functions: readonly { readonly name: string; readonly signature: Signature }[];
}

export interface Build {
  readonly module?: BuiltModule;
  readonly problems: readonly Problem[];
}

export async function build({ program, target }: { program: Program; target: string }, report: Report): Promise<Build> {
  const configure = (session: Session): void => {
    session.setFlags(...program.flags, '--compile-to=end');
    // Flags that list this target among others ask for a module with them all, but some can't be built here.
    const listed = chosenTargets(session).filter((name) => !SOURCE_TARGETS.some((each) => each.name === name));
    session.setFlags(`--${TARGET_FLAG}=${listed.includes(target) ? listed : target}`);
  };
  const { output, problems } = await compileProgram(browserSession(), program, { configure }, report);
  if (!output) return { problems };
  const [stored] = (await readModule(output)).targets;
  const functions = stored.functions.map(({ name, signature }) => ({ name, signature }));
  return { module: { file: new Blob([output]), target, functions }, problems };
}
