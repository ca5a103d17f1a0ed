// The files that are raced: .onnx files, exported once and kept, and the modules that this run compiles from them.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createSession } from '@weft/api';
import { WeftError } from '@weft/module-format';
import { FreshProcess } from '../fresh-process.ts';
import { runPython } from '../python.ts';
import type { Entrant } from '../race.ts';
import type { Dims, TimedModel } from './catalogue.ts';
import type { FileRequest } from './compile-file.ts';

const FROM_SOURCE = { execArgv: ['--import', 'tsx', '--conditions=weft-source'] };

const dimFlags = (dims: Dims): string[] => Object.entries(dims).map(([name, size]) => `--dim=${name}=${size}`);
const moduleName = ({ name }: TimedModel, dims: Dims): string => [name, ...Object.values(dims)].join('-');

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
    runPython('tools.models.write_speed_cases', [this.#cases, ...names], 'export the models');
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
    return this.compile(moduleName(model, dims), () => readFileSync(this.#fileOf(model)), dimFlags(dims));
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

  /** Compiles its module for `llvm-cpu` in a fresh process, and gives the seconds that took. */
  compileNative(model: TimedModel, dims: Dims, ...more: string[]): Promise<number> {
    const flags = ['--iree-hal-target-backends=llvm-cpu', ...dimFlags(dims), ...more];
    const request = { source: this.#fileOf(model), flags, path: this.#nativePathOf(model, dims) };
    const compiler = new FreshProcess<FileRequest, number>(new URL('compile-file.ts', import.meta.url), FROM_SOURCE);
    return compiler.ask(request).finally(() => compiler.end());
  }

  /** The same as `rivals`, for `llvm-cpu` and onnxruntime-node. */
  async nativeRivals(model: TimedModel, threads: number, dims: Dims = {}): Promise<Entrant[]> {
    const location = this.#nativePathOf(model, dims);
    if (!existsSync(location)) await this.compileNative(model, dims);
    return [
      { engine: 'native-weft', location, threads },
      { engine: 'native-peer', location: this.#fileOf(model), threads, dims },
    ];
  }

  /** IREE at its fastest setting, which names the module. The first call for a model takes minutes to compile. */
  iree(model: TimedModel, threads: number, dims: Dims): Entrant {
    const args = [this.#fileOf(model), `${threads}`, ...Object.entries(dims).map((dim) => dim.join('='))];
    const location = runPython('tools.benchmark.real_iree.build', args, `compile ${model.name} with IREE`);
    return { engine: 'iree', location, threads };
  }

  #nativePathOf(model: TimedModel, dims: Dims): string {
    return join(this.#scratch, `${moduleName(model, dims)}.native.weft`);
  }

  #fileOf({ name }: TimedModel): string {
    return join(this.#cases, name, 'model.onnx');
  }
}
