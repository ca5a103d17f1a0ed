// A session: how it is created, and the order of its runs and its release.
import type { OnnxDescription } from '@weft/input-onnx';
import type { InferenceSession } from 'onnxruntime-common';
import { readCreation, readFeeds, readFetches } from './arguments.ts';
import { Builder } from './builder.ts';
import { ModuleCache } from './cache.ts';
import { holdResults, KeptResults } from './gpu-tensors.ts';
import type { SessionDetails } from './inference-session.ts';
import { logAt, type Log } from './log.ts';
import { checkedDims, metadataOf, withDimSizes } from './metadata.ts';
import { ModelFiles } from './model-files.ts';
import { checkRunOptions, checkSessionOptions, dimSizesOf, gpuOutputsOf, NO_PROFILING } from './options.ts';
import { backendsFor } from './providers.ts';
import { feedOf, run } from './run.ts';
import { watchTermination } from './terminate.ts';
import { Variants } from './variants.ts';

/** Its methods are bound, so that they work through a framework's reactive proxy, as onnxruntime's do. */
export class Session implements InferenceSession {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  readonly inputMetadata: readonly InferenceSession.ValueMetadata[];
  readonly outputMetadata: readonly InferenceSession.ValueMetadata[];
  /** Undefined until the model has been compiled, which for some is at their first run. */
  weft: SessionDetails | undefined;

  readonly #description: OnnxDescription;
  readonly #variants: Variants;
  readonly #gpuOutputs: ReadonlySet<string>;
  readonly #log: Log;
  readonly #keptResults = new KeptResults();
  /** How many runs have not ended, and a promise that settles when the last has. */
  #pending = 0;
  #idle: Promise<unknown> = Promise.resolve();
  #released: Promise<void> | undefined;

  /** The `description` has the overrides. */
  private constructor(description: OnnxDescription, variants: Variants, gpuOutputs: ReadonlySet<string>, log: Log) {
    this.#description = description;
    this.#variants = variants;
    this.#gpuOutputs = gpuOutputs;
    this.#log = log;
    this.inputNames = namesOf(description.inputs);
    this.outputNames = namesOf(description.outputs);
    this.inputMetadata = metadataOf(description.inputs);
    this.outputMetadata = metadataOf(description.outputs, variants.latest?.model.signature.outputs);
    this.#noteDetails();
  }

  static async create(model: unknown, ...rest: unknown[]): Promise<Session> {
    const [source, given] = readCreation(model, rest);
    const { externalData, ...options } = given;
    const log = logAt(options.logSeverityLevel);
    checkSessionOptions(options, log);
    const sizes = dimSizesOf(options);
    const [cache, files] = [await ModuleCache.open(log), await ModelFiles.open(source)];
    try {
      const declared = await cache.remember(
        async () => ['description', await files.model.digest()],
        async () => (await import('./compiler.ts')).describeOnnx(await files.model.bytes(), files.name),
      );
      await files.addExternal(declared.files, externalData);
      const description = withDimSizes(declared, sizes);
      const gpuOutputs = gpuOutputsOf(options, namesOf(description.outputs));
      const variants = new Variants(new Builder({ files, description, options, cache, log }), description.inputs);
      if (!(await variants.buildGeneral())) {
        // That there is a provider is known before there is anything to compile.
        await backendsFor(options, logAt(4)).next();
        await files.takeCopies();
      }
      return new Session(description, variants, gpuOutputs, log);
    } finally {
      await files.close();
    }
  }

  /** Runs take turns, in order. Each has its feeds as they were when it was called. */
  run = async (given: unknown, ...rest: unknown[]): Promise<InferenceSession.ReturnType> => {
    if (this.#released) throw new Error('the session has been released');
    const { inputs, outputs } = this.#description;
    const outputNames = namesOf(outputs);
    const tensors = readFeeds(given, namesOf(inputs));
    const [fetches, options] = readFetches(rest, outputNames);
    checkRunOptions(options);
    const shapes = tensors.map((tensor, at) => checkedDims(inputs[at], tensor));

    const ready = this.#pending === 0 ? this.#variants.find(shapes) : undefined;
    const startsLater = !ready || tensors.some(({ location }) => location === 'gpu-buffer');
    const feeds = tensors.map((tensor, at) => feedOf(inputs[at].name, tensor, shapes[at], startsLater));
    const letGo = holdResults(tensors);
    // Options that follow fetches have been copied, and it is the caller's own that may change.
    const own = options === rest[0] ? options : rest[1];
    const termination = own ? watchTermination(own) : undefined;
    const signal = termination?.signal;
    const request = {
      feeds,
      fetches,
      outputNames,
      gpuOutputs: this.#gpuOutputs,
      keptResults: this.#keptResults,
      signal,
    };
    const inTurn = async () => {
      signal?.throwIfAborted();
      const build =
        this.#variants.find(shapes) ?? (await this.#variants.build(shapes, () => this.#keptResults.moveOut()));
      this.#noteDetails();
      return run(build, request);
    };
    const outcome = ready ? run(ready, request) : this.#idle.then(inTurn);
    const leave = () => {
      this.#pending--;
      letGo();
      termination?.stopWatching();
    };
    this.#pending++;
    this.#idle = outcome.then(leave, leave);
    return termination ? Promise.race([outcome, termination.rejection]) : outcome;
  };

  /** Lets the runs so far finish. Results stay valid, even on the GPU. */
  release = (): Promise<void> =>
    (this.#released ??= this.#idle.then(() => this.#keptResults.moveOut()).finally(() => this.#variants.dispose()));

  startProfiling = (): void => this.#log.warn(NO_PROFILING);

  /** There is nothing to write. */
  endProfiling(): void {}

  #noteDetails(): void {
    if (!this.#variants.latest) return;
    const { model, wasCached } = this.#variants.latest;
    this.weft = { target: model.target, threads: model.threads, wasCached, notes: model.notes };
  }
}

function namesOf(values: readonly { name: string }[]): string[] {
  return values.map(({ name }) => name);
}
