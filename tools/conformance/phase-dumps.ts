// Holds the IR of each phase to what its users rely on: it reads back, prints the same, and resumes to the same dispatches.
import { spawnSync } from 'node:child_process';
import type { Session } from '@weft/api';
import { countDispatches, readModule, WeftError } from '@weft/module-format';

const PHASES = ['input', 'abi', 'preprocessing', 'global-optimization', 'dispatch-creation', 'flow'];

/** The module that each phase's dump resumes to, by phase. `whole` was compiled in one go. */
export async function resumeFromEachPhase(
  session: Session,
  model: string,
  whole: Uint8Array,
): Promise<Map<string, Uint8Array>> {
  const compile = (source: string | Uint8Array, ...flags: string[]) => session.fork({ flags }).compile(source);
  const modules = new Map<string, Uint8Array>();
  for (const phase of PHASES) {
    const [from, to] = [`--compile-from=${phase}`, `--compile-to=${phase}`];
    const dump = await compile(model, to);
    if (Buffer.compare(dump, await compile(dump, from, to)) !== 0) {
      throw new WeftError(`the dump of ${phase} prints differently once it is read back`);
    }
    const resumed = await compile(dump, from);
    const [expected, actual] = [await dispatchCounts(whole), await dispatchCounts(resumed)];
    if (actual !== expected) throw new WeftError(`resumed from ${phase}, it has ${actual}, and not ${expected}`);
    modules.set(phase, resumed);
  }
  return modules;
}

async function dispatchCounts(module: Uint8Array): Promise<string> {
  const [{ functions, initializer, kernels }] = (await readModule(module)).targets;
  const counts = [...functions.map(({ program }) => program), ...(initializer ? [initializer] : [])].map(
    countDispatches,
  );
  return `${counts.join(' + ')} dispatches of ${kernels.length} kernels`;
}

/** IREE's own tool must parse and verify the `input` dump. Only the `weft.*` ops are unknown to it. */
export async function checkWithIreeOpt(session: Session, model: string, ireeOpt: string): Promise<void> {
  const input = await session.fork({ flags: ['--compile-to=input'] }).compile(model);
  const flags = Buffer.from(input).includes('"weft.') ? ['--allow-unregistered-dialect'] : [];
  const { status, stderr, error } = spawnSync(ireeOpt, flags, { input, stdio: ['pipe', 'ignore', 'pipe'] });
  if (status !== 0) throw new WeftError(`${ireeOpt} refuses the input dump: ${stderr ?? error}`);
}
