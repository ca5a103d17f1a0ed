// Where contestants run: in Node or in Chromium.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { EngineName, Methods } from '../contestants/protocol.ts';

export interface Contestant extends Methods {
  /** When its process was started or its page was asked for, by `performance.now()`. */
  readonly startTime: number;
  /** Where it is a single process. */
  readonly processId?: number;
  /** The most memory that its process has had resident, or NaN where the system does not say. */
  peakMegabytes(): Promise<number>;
  end(): Promise<void>;
}

export interface Host {
  /** With its version. */
  readonly name: string;
  /** `location` is the path of the file that it will be asked to load. */
  start(engine: EngineName, location?: string): Promise<Contestant>;
  close(): void;
}

/** A contestant's script, minified as an application would ship it. The packages in `urls` stay the files that they ship as. */
export function bundleContestant(engine: EngineName, urls: Record<string, string>): Promise<Uint8Array> {
  return bundleScript(new URL(`../contestants/${engine}.ts`, import.meta.url), urls);
}

export async function bundleScript(script: URL, urls: Record<string, string> = {}): Promise<Uint8Array> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(script)],
    conditions: ['weft-source'],
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
    alias: urls,
    external: Object.values(urls),
  });
  return outputFiles[0].contents;
}

/** From Linux's own record. A child's `maxRSS` would not do, since it starts at its parent's. */
export function peakMegabytesOf(processId: number | undefined): number {
  if (process.platform !== 'linux') return NaN;
  const kibibytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${processId}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

/** Whether any thread of the process is running or waiting for a core. Only Linux says. */
export function isBusy(processId: number | undefined): boolean {
  if (process.platform !== 'linux' || processId === undefined) return false;
  const threads = `/proc/${processId}/task`;
  return readdirSync(threads).some((thread) => {
    try {
      return /\) R /.test(readFileSync(`${threads}/${thread}/stat`, 'utf8'));
    } catch {
      // The thread has just ended.
      return false;
    }
  });
}
