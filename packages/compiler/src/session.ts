// A set of plugins and the values of their flags. Sessions share nothing.
import { flowOptions } from '@weft/flow-transforms';
import { inputConversionOptions } from '@weft/input-conversion';
import { namesOf, Options, SourceFile, UsageError, type Option, type Plugin, type Target } from '@weft/ir-core';
import { Compilation, type CompileOptions } from './compilation.ts';
import { instrumentationOptions } from './instrumentation.ts';
import { Invocation, type InvocationOptions } from './invocation.ts';
import { parameterOptions } from './parameter-files.ts';
import { compileFrom, compileTo, refuseAbsentPhase } from './phases.ts';
import { catalogueOf, type CatalogueEntry } from './pipelines/catalogue.ts';
import { resolvePipeline } from './pipelines/resolve-pipeline.ts';
import { printingOptions, printModules } from './printing.ts';
import { requireRegisteredOps } from './registered-ops.ts';
import { PluginRegistry, requireUnique } from './registry.ts';
import { sourceFolderOf } from './source-files.ts';

type Contents = string | Uint8Array | ArrayBuffer;

/** The options of `runPipeline`. */
export interface PipelineOptions extends InvocationOptions {
  /** Keeps ops that no dialect defines, if they are in the generic form. */
  readonly allowUnregistered?: boolean;
}

/** A compiler: some plugins, and the values of their flags. It may compile any number of sources. */
export class Session {
  readonly #registry: PluginRegistry;
  readonly #values: Options;

  constructor(plugins: readonly Plugin[], flags: readonly string[] = []) {
    this.#registry = new PluginRegistry(plugins);
    const declarations = [
      ...this.#registry.options,
      compileTo,
      compileFrom,
      ...inputConversionOptions,
      ...flowOptions,
      ...parameterOptions,
      ...printingOptions,
      ...instrumentationOptions,
    ];
    requireUnique(
      'flag',
      declarations.flatMap(namesOf).map((name) => `--${name}`),
    );
    this.#values = new Options(declarations);
    this.setFlags(...flags);
  }

  /** Every plugin, active or not. */
  get plugins(): readonly Plugin[] {
    return this.#registry.plugins;
  }

  /** The targets of the active plugins. */
  get targets(): readonly Target[] {
    return this.#registry.targets(this.#values);
  }

  /** Those that the flags ask for, in their order. */
  get chosenTargets(): readonly Target[] {
    return this.#registry.chosenTargets(this.#values);
  }

  /** The declaration of each flag. */
  get options(): readonly Option[] {
    return this.#values.declarations;
  }

  /** The passes and pipelines that `runPipeline` can name. */
  get passes(): readonly CatalogueEntry[] {
    return catalogueOf(this.#registry, this.#values.snapshot());
  }

  /** Takes flags such as `--name=value`. If one is bad, it throws a `UsageError` and sets none. */
  setFlags(...flags: readonly string[]): void {
    flags.forEach(refuseAbsentPhase);
    this.#values.setFlags(flags);
  }

  /** The flags as `--name=value`. */
  getFlags(filter: { nonDefaultOnly?: boolean } = {}): string[] {
    return this.#values.getFlags(filter);
  }

  /** The value of one flag, unless that is its default. */
  changedFlag(name: string): string | undefined {
    const prefix = `--${name}=`;
    return this.getFlags({ nonDefaultOnly: true })
      .find((flag) => flag.startsWith(prefix))
      ?.slice(prefix.length);
  }

  /** A new session with this one's plugins and the flags that were set here, and these besides. */
  fork({ plugins = [], flags = [] }: { plugins?: readonly Plugin[]; flags?: readonly string[] } = {}): this {
    const given = this.getFlags().filter((_, position) => this.#values.isSet(this.options[position]));
    const fork = new (this.constructor as typeof Session)([...this.plugins, ...plugins], given);
    fork.setFlags(...flags);
    return fork as this;
  }

  /**
   * Compiles MLIR text, or a format that a plugin reads, to a .weft module or, with `--compile-to`, to the UTF-8 text of
   * that phase. Flags that are set later don't affect it. A refusal is a `CompileError`.
   */
  async compile(source: Contents, options: CompileOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    const file = sourceFileOf(source, options);
    const invocation = new Invocation(this.#registry, this.#values.snapshot(), options);
    const compilation = new Compilation(invocation, options);
    return invocation.run(() => compilation.run(file));
  }

  /**
   * Runs a pass pipeline such as `builtin.module(func.func(canonicalize,cse))` in place of the phases, and gives the IR
   * as UTF-8 text. A pipeline that is wrong is a `UsageError`.
   */
  async runPipeline(
    source: Contents,
    pipeline: string,
    options: PipelineOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    const [file, registry, values] = [sourceFileOf(source, options), this.#registry, this.#values.snapshot()];
    const scope = { catalogue: this.passes, dialects: registry.dialects(values), options: values };
    const passes = resolvePipeline(pipeline, scope);
    const invocation = new Invocation(registry, values, options);
    return invocation.run(async () => {
      const module = await invocation.read(file, sourceFolderOf(options.files));
      requireRegisteredOps(module, options.allowUnregistered ?? false);
      await invocation.runPasses(module, passes);
      return invocation.step('printing', () => printModules([module], values));
    });
  }
}

function sourceFileOf(source: Contents, { name = '<source>' }: InvocationOptions): SourceFile {
  const contents = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof contents === 'string' || ArrayBuffer.isView(contents)) return new SourceFile(name, contents);
  throw new UsageError(`the source must be text or bytes, but is ${Object.prototype.toString.call(contents)}`);
}
