// What a plugin can add to the compiler.
import type { ByteSource, TargetProgram } from '@weft/module-format';
import type { SourceFile } from './location.ts';
import type { Dialect } from './op-definition.ts';
import type { Operation } from './operation.ts';
import type { Option, Options } from './options.ts';
import type { Pass, PassContext, Pipeline } from './pass.ts';

/** Ops, passes, flags, inputs and targets that join a session together. */
export interface Plugin {
  readonly name: string;
  /** An `explicit` plugin is active only in sessions that name it in `--iree-plugin`. */
  readonly activation?: 'default' | 'explicit';
  readonly dialects?: readonly Dialect[];
  /** Passes that can be run by name. Their options become the session's. */
  readonly passes?: readonly Pass[];
  /** Passes that every compilation runs on the source as it was read, before any input conversion. */
  readonly inputPasses?: readonly Pass[];
  /** Passes that every compilation runs on linalg on tensors, at the start of the phase `preprocessing`. */
  readonly preprocessingPasses?: readonly Pass[];
  readonly pipelines?: readonly Pipeline[];
  readonly options?: readonly Option[];
  readonly sourceFormats?: readonly SourceFormat[];
  readonly inputTypes?: readonly InputType[];
  readonly targets?: readonly Target[];
}

/** A kind of source other than MLIR text. */
export interface SourceFormat {
  readonly name: string;
  recognizes(source: SourceFile): boolean;
  /** Gives a module in the plugin's dialects. There is no folder if the host gave none. */
  read(source: SourceFile, folder: SourceFolder | undefined): Operation | Promise<Operation>;
}

/** The files beside a source, in which it may keep its weights. */
export interface SourceFolder {
  /**
   * `path` is relative, with `/` between its parts and no `..`. What this throws says why the file can't be had.
   * The name of a local file is its own path, by which outputs are kept off it.
   */
  open(path: string): ByteSource | Promise<ByteSource>;
}

/** A value of `--iree-input-type`. */
export interface InputType {
  readonly name: string;
  /** Whether `auto` should convert `module` as this type. */
  detect?(module: Operation): boolean;
  /** The other types that, when they are named, bring this one with them if it is detected. */
  readonly accompanies?: readonly string[];
  /** The other types whose modules this one converts too, when it is named. */
  readonly alsoConverts?: readonly string[];
  /** Flags that would do nothing for any other input, and so are refused there. */
  readonly ownOptions?: readonly Option[];
  /** The passes that convert this input to linalg on tensors. */
  pipeline(options: Options): readonly Pass[];
}

/** A value of `--iree-hal-target-backends`. */
export interface Target {
  readonly name: string;
  /** Other names for it, such as IREE's. */
  readonly aliases?: readonly string[];
  /** The value of `--iree-hal-target-device` that chooses it, if it is for a GPU. */
  readonly device?: string;
  /** Whether to compile for it when no target is named. */
  readonly isDefault?: boolean;
  /** Whether the runtime can run it with no other driver, so that the compiler may evaluate large constants with it. */
  readonly evaluatesConstants?: boolean;
  /** Flags may change them, by naming another processor. */
  capabilities(options: Options): Capabilities;
  /** Generates code for a module at the end of the flow phase. */
  compile(module: Operation, context: TargetContext): TargetProgram | Promise<TargetProgram>;
}

/** What steers the flow pipeline for a target. */
export interface Capabilities {
  /** The most tensors that one dispatch may read and write. */
  readonly maxBindings: number;
  /**
   * Constant operands of contractions are packed into panels this many elements wide, and convolutions run with their
   * channels last to use them. Without it, both are left alone.
   */
  readonly panelWidth?: number;
  /**
   * The fewest columns, or features of an ungrouped convolution, that do better in a panel than any other way. By default half a panel
   * is packed, and a convolution needs more to have its channels last.
   */
  readonly leastColumns?: number;
  /** Whether attention is one dispatch, and not three. */
  readonly fusesAttention?: boolean;
  /** Whether f64 that the program did not ask for must be computed in f32. */
  readonly lacksF64?: boolean;
}

/** What a target is given besides the module. */
export interface TargetContext extends Omit<PassContext, 'run'> {
  /** Results must not depend on the machine: no fused multiply-add, for instance. */
  readonly strict: boolean;
  /** Set if the user asked to see each executable's generated source. */
  readonly dumpSource?: (name: string, text: string) => void;
}
