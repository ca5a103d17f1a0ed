// The files of --iree-parameter-import and --iree-parameter-export, over one compilation.
import { exportParameters, importParameters } from '@weft/flow-transforms';
import { parameterSpecOf } from '@weft/dialect-util';
import { isSameFile, replaceFile } from '@weft/host-tools/output-files';
import { defineOption, InvalidInputError, UsageError } from '@weft/ir-core';
import type { Operation, Options, Pass, SourceFolder } from '@weft/ir-core';
import { formatParameterName, toByteSource, WeftError } from '@weft/module-format';
import type { ByteSource, ModuleSource, ParameterProvider, ParameterSpec, Tensor } from '@weft/module-format';
import { openLocation, type OpenLocation } from '@weft/runtime/internal';
import { readParameters, splitScope, writeParameters, type ParameterFormat } from '@weft/tensor-io';
import { hasFiles, pathOf } from './local-files.ts';

const importedFiles = defineOption({
  name: 'iree-parameter-import',
  kind: 'list',
  default: [],
  help: '[scope=]FILE: embed external parameters from a .safetensors or .irpa file.',
});

const exportedFile = defineOption({
  name: 'iree-parameter-export',
  kind: 'string',
  default: '',
  help: '[scope=]FILE: move the weights out of the module, into a .safetensors or .irpa file.',
});

export const parameterOptions = [importedFiles, exportedFile];

export interface ParameterCallbacks {
  /** Supplies a file that `--iree-parameter-import` names. Without it, that is a URL or, in Node, a path. */
  readonly openParameters?: (file: string) => ModuleSource | Promise<ModuleSource>;
  /** Takes the file that `--iree-parameter-export` names. Without it, Node writes to that path. */
  readonly onParameters?: (file: string, contents: Blob) => void | Promise<void>;
}

interface Destination {
  readonly scope: string;
  readonly file: string;
  readonly format: ParameterFormat;
}

export class ParameterFiles {
  private readonly imports: readonly { scope: string | undefined; file: string }[];
  private readonly destination: Destination | undefined;
  /** The paths that the compilation reads, none of which the export may replace. */
  private readonly inputs: string[];
  private readonly exported = new Map<string, Tensor>();
  /** The parameters that the module needs besides those. */
  private external: readonly ParameterSpec[] = [];

  /** `runsPasses` says whether the compilation includes the phase that its passes belong to. */
  constructor(
    options: Options,
    private readonly callbacks: ParameterCallbacks & { readonly name?: string },
    runsPasses: boolean,
  ) {
    const idle = runsPasses ? undefined : parameterOptions.find((option) => options.get(option).length > 0);
    if (idle) throw new UsageError(`--${idle.name} acts in the phase global-optimization, which is not run`);
    this.imports = options.get(importedFiles).map(splitScope);
    this.inputs = [callbacks.name ?? [], ...this.imports.map(({ file }) => file)].flat();
    this.destination = parseDestination(options.get(exportedFile));
    if (this.destination && !callbacks.onParameters && !hasFiles()) {
      throw new UsageError(`outside Node, --${exportedFile.name} needs the option \`onParameters\``);
    }
  }

  /** The same folder. What is opened in it counts as an input. */
  protecting(folder: SourceFolder | undefined): SourceFolder | undefined {
    const open = async (path: string): Promise<ByteSource> => {
      const file = await (folder as SourceFolder).open(path);
      this.inputs.push(file.name ?? (this.callbacks.name ?? '').replace(/[^/\\]*$/, '') + path);
      return file;
    };
    return folder && { open };
  }

  /** Calls `run` with the passes that begin global optimisation, while their files are open. */
  async withPasses(module: Operation, run: (passes: readonly Pass[]) => Promise<void>): Promise<void> {
    const { imports, destination, exported } = this;
    const opened: OpenLocation[] = [];
    const open = async (file: string): Promise<ByteSource> => {
      const given = await this.callbacks.openParameters?.(file);
      const source = given ? toByteSource(given) : opened[opened.push(await openLocation(file)) - 1];
      return { name: file, size: source.size, read: (offset, length) => source.read(offset, length) };
    };
    try {
      const providers: ParameterProvider[] = [];
      for (const { scope, file } of imports) {
        providers.push(await asInput(async () => readParameters(await open(file), scope)));
      }
      await run([
        ...(providers.length > 0 ? [importParameters(providers)] : []),
        ...(destination ? [exportParameters(destination.scope, exported)] : []),
      ]);
    } finally {
      await Promise.all(opened.map(({ close }) => close()));
    }
    if (!destination) return;
    const needed = module.body.operations.flatMap((op) => parameterSpecOf(op) ?? []);
    this.external = needed.filter(({ scope, key }) => scope !== destination.scope || !exported.has(key));
  }

  /** Writes the exported file. It comes last, so that a failed compilation writes none. */
  async finish(): Promise<void> {
    if (!this.destination) return;
    const { file, format } = this.destination;
    const parts = await asInput(async () => writeParameters(format, this.exported));
    if (this.callbacks.onParameters) return this.callbacks.onParameters(file, new Blob(parts as BlobPart[]));

    for (const input of this.inputs) {
      if (isSameFile(pathOf(input), pathOf(file)))
        throw new UsageError(`--${exportedFile.name} would overwrite the input ${input}`);
    }
    const lost = this.external.length > 0 ? await firstHeld(file, this.external) : undefined;
    if (lost) {
      const cause = `which holds the parameter '${formatParameterName(lost)}' that the module still needs`;
      throw new UsageError(`--${exportedFile.name} would overwrite ${file}, ${cause}`);
    }
    await asInput(async () => replaceFile(pathOf(file), parts));
  }
}

function parseDestination(text: string): Destination | undefined {
  if (text === '') return undefined;
  const { scope = '', file } = splitScope(text);
  const format = (['safetensors', 'irpa'] as const).find((extension) => file.toLowerCase().endsWith(`.${extension}`));
  if (!format) throw new UsageError(`--${exportedFile.name} takes a .safetensors or .irpa file, not '${file}'`);
  return { scope, file, format };
}

/** The first of `specs` that `file` has a tensor for, if it is a parameter file at all. */
async function firstHeld(file: string, specs: readonly ParameterSpec[]): Promise<ParameterSpec | undefined> {
  try {
    const opened = await openLocation(file);
    const { entries } = await readParameters(opened).finally(opened.close);
    return specs.find(({ key }) => entries.has(key));
  } catch (error) {
    if (error instanceof WeftError) return undefined;
    throw error;
  }
}

async function asInput<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof WeftError ? new InvalidInputError(error.message) : error;
  }
}
