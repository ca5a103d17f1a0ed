// The files that are raced: .onnx files, exported once and kept, and the modules that this run compiles from them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSession } from '@weft/api';
import { WeftError } from '@weft/module-format';
import type { Entrant } from '../race.ts';
import type { Dims, TimedModel } from './catalogue.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export class Library {
  readonly #cases: string;
  readonly #scratch: string;

  constructor(cases: string, scratch: string) {
    this.#cases = resolve(cases);
    this.#scratch = scratch;
  }

  exportMissing(models: readonly TimedModel[]): void {
    const names = [...new Set(models.filter((model) => !existsSync(this.#fileOf(model))).map(({ name }) => name))];
    if (names.length === 0) return;
    const taken = names.map((name) => join(this.#cases, name)).find((folder) => existsSync(folder));
    if (taken) throw new WeftError(`${taken} has no model.onnx; remove it, and it will be exported again`);
    const python = process.env.PYTHON ?? 'python3';
    const args = ['-m', 'tools.models.write_speed_cases', this.#cases, ...names];
    if (spawnSync(python, args, { cwd: ROOT, stdio: ['ignore', 2, 2] }).status === 0) return;
    throw new WeftError(`${python} could not export the models; set PYTHON to one that has tools/requirements.txt`);
  }

  megabytesOf(model: TimedModel): number {
    return statSync(this.#fileOf(model)).size / 1e6;
  }

  /** The operations of its products and convolutions at batch 1, as they are defined and not as any engine does them. */
  flopsOf({ name }: TimedModel): number {
    return Number(readFileSync(join(this.#cases, name, 'flops.txt'), 'utf8'));
  }

  /** The path of its module, compiled with no flag but the dims. */
  async moduleOf(model: TimedModel, dims: Dims = {}): Promise<string> {
    const flags = Object.entries(dims).map(([name, size]) => `--dim=${name}=${size}`);
    return this.compile([model.name, ...Object.values(dims)].join('-'), () => readFileSync(this.#fileOf(model)), flags);
  }

  /** The path of a module, which is compiled only the first time that its name is asked for. */
  async compile(name: string, source: () => Uint8Array, flags: readonly string[] = []): Promise<string> {
    const path = join(this.#scratch, `${name}.weft`);
    // Flushed, so that the system is not still writing it while something is timed.
    if (!existsSync(path)) writeFileSync(path, await createSession(flags).compile(source()), { flush: true });
    return path;
  }

  async weft(model: TimedModel, threads: number, dims?: Dims): Promise<Entrant> {
    return { engine: 'weft', location: await this.moduleOf(model, dims), threads };
  }

  /** Weft and then the peer, from the same file and told the same dims. */
  async rivals(model: TimedModel, threads: number, dims?: Dims): Promise<Entrant[]> {
    return [await this.weft(model, threads, dims), { engine: 'peer', location: this.#fileOf(model), threads, dims }];
  }

  #fileOf({ name }: TimedModel): string {
    return join(this.#cases, name, 'model.onnx');
  }
}
