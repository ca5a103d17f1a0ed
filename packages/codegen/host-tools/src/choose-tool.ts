// Chooses among the tools that are installed, by trying them.
import { UnsupportedError } from '@weft/ir-core';
import { node, USE_WASM } from './node.ts';
import { ToolFailure } from './run-program.ts';

export interface ToolSearch<Tool> {
  /** Best first. */
  readonly paths: readonly string[];
  /** Whatever else the outcome of `attempt` depends on. */
  readonly purpose: string;
  /** Rejects with a `ToolFailure` if the tool at this path won't do. */
  attempt(path: string): Promise<Tool>;
  /** The error's message if none will do, and how to get one. */
  readonly fault: string;
  readonly advice: readonly string[];
}

/** Remembers the tools that worked for as long as their files are unchanged, since a trial can outlast a small build. */
export class ToolChooser<Tool> {
  readonly #working = new Map<string, Tool>();

  /** The first that works. If none does, the error shows what each of them printed. */
  async choose({ paths, purpose, attempt, fault, advice }: ToolSearch<Tool>): Promise<Tool> {
    const { fs } = node();
    const [faults, seen] = [[] as string[], new Set<string>()];
    for (const path of paths) {
      const { dev, ino, size, mtimeMs } = fs.statSync(path, { throwIfNoEntry: false }) ?? {};
      // One file often has several names.
      const file = ino ? `${dev} ${ino}` : path;
      if (seen.has(file)) continue;
      seen.add(file);
      const key = JSON.stringify([path, size, mtimeMs, purpose]);
      try {
        const tool = this.#working.get(key) ?? (await attempt(path));
        this.#working.set(key, tool);
        return tool;
      } catch (error) {
        if (!(error instanceof ToolFailure)) throw error;
        faults.push(`${path} does not work: ${error.message}`);
      }
    }
    throw new UnsupportedError(fault, undefined, [...faults, ...advice, USE_WASM]);
  }
}
