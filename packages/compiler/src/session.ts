// A set of plugins and the values of their flags. Sessions share nothing.
import { flowOptions } from '@weft/flow-transforms';
import { inputConversionOptions } from '@weft/input-conversion';
import { Options, UsageError, type Option, type Plugin, type Target } from '@weft/ir-core';
import { instrumentationOptions } from './instrumentation.ts';
import { Invocation, type CompileOptions } from './invocation.ts';
import { parameterOptions } from './parameter-files.ts';
import { compileFrom, compileTo, refuseAbsentPhase } from './phases.ts';
import { PluginRegistry, requireUnique } from './registry.ts';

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
      ...instrumentationOptions,
    ];
    requireUnique(
      'flag',
      declarations.flatMap(({ name, aliases = [] }) => [name, ...aliases].map((each) => `--${each}`)),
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

  /** The declaration of each flag. */
  get options(): readonly Option[] {
    return this.#values.declarations;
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

  /**
   * Compiles MLIR text, or a format that a plugin reads, to a .weft module or, with `--compile-to`, to the UTF-8 text of
   * that phase. Flags that are set later don't affect it. A refusal is a `CompileError`.
   */
  async compile(
    source: string | Uint8Array | ArrayBuffer,
    options: CompileOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    const contents = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
    if (typeof contents !== 'string' && !ArrayBuffer.isView(contents)) {
      throw new UsageError(`the source must be text or bytes, but is ${Object.prototype.toString.call(contents)}`);
    }
    return new Invocation(this.#registry, this.#values.snapshot(), options).run(contents);
  }
}
