// Gets a loaded model for some input shapes: from the cache, or else from the compiler.
import type { OnnxDescription } from '@weft/input-onnx';
import { messageOf, WeftError, type ModuleSource } from '@weft/module-format';
import { load, type LoadOptions, type Model } from '@weft/runtime';
import type { InferenceSession } from 'onnxruntime-common';
import type { Identity, ModuleCache } from './cache.ts';
import { env } from './env.ts';
import type { Log } from './log.ts';
import { checkSignature } from './metadata.ts';
import type { ModelFiles } from './model-files.ts';
import { loadOptionsOf } from './options.ts';
import { backendsFor, type Backend } from './providers.ts';

/** For each input, the sizes to fix, with null for the rest. Undefined leaves an input as the file has it. */
export type InputShapes = readonly (readonly (number | null)[] | undefined)[];

export interface Build {
  readonly model: Model;
  /** Whether the model runs on `gpu`. */
  readonly isOnGpu: boolean;
  /** The device of the provider `webgpu`, if that was reached, even if it then could not take the model. */
  readonly gpu: GPUDevice | undefined;
  readonly wasCached: boolean;
  /** Which of the choices of shapes it was built for. */
  readonly choice: number;
}

export interface BuildContext {
  readonly files: ModelFiles;
  readonly description: OnnxDescription;
  readonly options: InferenceSession.SessionOptions;
  readonly cache: ModuleCache;
  readonly log: Log;
}

/** The compiler's own class is not at hand until it is loaded. */
const isUnsupported = (error: unknown): boolean => error instanceof Error && error.name === 'UnsupportedError';

export const needsStaticSize = (error: unknown): boolean => error instanceof Error && 'needsStaticSize' in error;

export class Builder {
  readonly #context: BuildContext;
  readonly #loadOptions: LoadOptions;
  readonly #flags = [...env.weft.flags];

  constructor(context: BuildContext) {
    this.#context = context;
    this.#loadOptions = loadOptionsOf(context.options);
  }

  /** On the first backend that can take the model, for the first of the `choices` that it can be compiled for. */
  async build(choices: readonly InputShapes[]): Promise<Build> {
    const { files, options, log } = this.#context;
    let gpu: GPUDevice | undefined;
    let failure: { target: string; error: unknown } | undefined;
    const passedOver: string[] = [];
    for await (const backend of backendsFor(options, log)) {
      gpu ??= backend.gpu;
      if (failure) passedOver.push(`${failure.target} can't take it: ${messageOf(failure.error)}`);
      try {
        const build = (await this.#cached(backend, choices)) ?? (await this.#compiled(backend, choices));
        const { target, threads, notes } = build.model;
        for (const reason of passedOver) log.warn(`${files.name} runs on ${target}, since ${reason}`);
        const origin = build.wasCached ? 'from the cache' : 'newly compiled';
        log.info([`${files.name} runs on ${target}, ${origin}; threads: ${threads}`, ...notes].join('\n'));
        return { ...build, gpu, isOnGpu: backend.gpu !== undefined };
      } catch (error) {
        if (needsStaticSize(error) || !(isUnsupported(error) || error instanceof WeftError)) throw error;
        failure = { target: backend.target, error };
      }
    }
    throw failure?.error;
  }

  async #cached(backend: Backend, choices: readonly InputShapes[]) {
    for (const [choice, shapes] of choices.entries()) {
      const model = await this.#context.cache.read(this.#identityOf(backend, shapes), (entry) =>
        this.#load(backend, entry),
      );
      if (model) return { model, choice, wasCached: true };
    }
    return undefined;
  }

  async #compiled(backend: Backend, choices: readonly InputShapes[]) {
    const { files, cache, log } = this.#context;
    const [{ compile }, plugin, { bytes, ...external }] = await Promise.all([
      import('./compiler.ts'),
      backend.plugin?.(),
      files.contents(),
    ]);
    const kernelFolder = env.weft.cache ? (env.weft.cacheDir ?? '') : 'none';
    const placeFlags = backend.target === 'llvm-cpu' ? [`--iree-llvmcpu-cache-dir=${kernelFolder}`] : [];
    for (let choice = 0; ; choice++) {
      const flags = [...placeFlags, ...this.#flagsFor(backend, choices[choice])];
      const module = await compile(bytes, { ...external, name: files.name, plugin, flags, log }).catch(
        (error: unknown) => {
          if (!needsStaticSize(error) || choice + 1 === choices.length) throw error;
        },
      );
      if (!module) continue;
      const model = await this.#load(backend, module);
      await cache.write(this.#identityOf(backend, choices[choice]), module);
      return { model, choice, wasCached: false };
    }
  }

  async #load({ driver, ordinal }: Backend, module: ModuleSource): Promise<Model> {
    const device = `${driver.name}://${ordinal ?? ''}`;
    const model = await load(module, { ...this.#loadOptions, device, drivers: [driver] });
    try {
      checkSignature(model.signature, this.#context.description);
      return model;
    } catch (error) {
      await model.dispose();
      throw error;
    }
  }

  #identityOf(backend: Backend, shapes: InputShapes): Identity {
    return async () => ['module', await this.#context.files.digest(), backend.machine, this.#flagsFor(backend, shapes)];
  }

  #flagsFor({ target }: Backend, shapes: InputShapes): string[] {
    const shapeFlags = this.#context.description.inputs.flatMap(({ name }, position) => {
      const text = shapes[position]?.map((size) => size ?? '?').join('x');
      // A comma would part the flag's list.
      return text === undefined ? [] : `--input-shape=${/^[^,]+$/.test(name) ? name : position}=${text || 'scalar'}`;
    });
    return [
      `--iree-hal-target-backends=${target}`,
      '--iree-torch-use-strict-symbolic-shapes=false',
      ...shapeFlags,
      ...this.#flags.filter((flag) => target === (TARGET_FLAGS.find(([pattern]) => pattern.test(flag))?.[1] ?? target)),
    ];
  }
}

/** The compiler is given one target at a time, and so knows only that one's flags. */
const TARGET_FLAGS: readonly (readonly [RegExp, string])[] = [
  [/^--?iree-llvmcpu-/, 'llvm-cpu'],
  [/^--?(iree-)?cuda-/, 'cuda'],
  [/^--?vulkan-/, 'vulkan-spirv'],
];
