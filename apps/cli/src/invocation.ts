// What the commands that call a function share: loading the module, and reading one function's arguments.

import { load, type LoadOptions } from '@weft/api';
import { isSameFile } from '@weft/host-tools/output-files';
import { UsageError } from '@weft/ir-core';
import { type ByteSource, readModule, type Signature, type Tensor, WeftError } from '@weft/module-format';
import type { Model } from '@weft/runtime';
import { readArguments } from '@weft/tensor-io';
import type { Command } from 'commander';
import type { Context } from './context.ts';
import { addListDevicesOption, printDevices } from './device-list.ts';
import { addDeviceOptions, choiceNotes, type DeviceOptions, loadOptionsFor, traceTo } from './devices.ts';
import { readFile } from './files.ts';
import { addModuleArgument, type ModuleOptions, openModule } from './module-argument.ts';
import { repeatable } from './option-values.ts';
import { refuseParameterFile } from './output-checks.ts';

export interface InvocationOptions extends ModuleOptions, DeviceOptions {
  readonly function?: string;
  readonly input?: readonly string[];
  readonly output?: readonly string[];
  readonly parameters?: readonly string[];
  readonly output_max_element_count?: number;
  readonly profileTrace?: string;
  readonly list_devices?: string;
  readonly trusted?: boolean;
}

/** A loaded function and its arguments. */
export interface Invocation {
  readonly module: ByteSource;
  readonly loadOptions: LoadOptions;
  readonly model: Model;
  /** Whether the user has been told its device and its notes. */
  readonly isAnnounced: boolean;
  readonly name: string;
  readonly signature: Signature;
  readonly loadMs: number;
  readonly inputs: readonly Tensor[];
  /** The mutable arguments, which each call updates. */
  readonly updated: readonly Tensor[];
  call(): Promise<Tensor[]>;
}

export const VALUE_SYNTAX = `
Values:
  2x2xi32=1,2,3,4   a tensor; spaces and brackets work too    f32=1.2   rank 0
  2x2xf32=0.8       one value everywhere                      2xi32     zeros
  @f.npy            a file's first array; +f.npy its next; *f.npy all that remain
  @f.npz            all of an archive's arrays; @f.npz:NAME one of them
  2x2xf32=@f.bin    raw bytes; =+f.bin goes on from the last read`;

export function addCallOptions(command: Command, context: Context): Command {
  command
    .option('--function <name>', 'The function to call, if there are several and it is not main.')
    .option('--input <value>', 'The next argument; see Values below.', repeatable)
    .option('--parameters <[scope=]file>', 'A .safetensors or .irpa file of external parameters.', repeatable);
  return addDeviceOptions(command, context.session);
}

export function addInvocationOptions(command: Command, context: Context): Command {
  addCallOptions(addModuleArgument(command), context);
  command.option(
    '--trusted',
    "Lets a stored module's llvm-cpu, vulkan-spirv and cuda code run, which no sandbox holds.",
  );
  return addListDevicesOption(command);
}

/** Loads the module that the command line names, and has `use` take each function that `choose` gives. */
export async function withInvocation(
  context: Context,
  file: string | undefined,
  options: InvocationOptions,
  use: (invocation: Invocation) => Promise<void>,
  choose = namedFunction,
): Promise<void> {
  const { terminal } = context;
  if (options.list_devices !== undefined) return printDevices(context, options.list_devices);

  const written = options.output?.flatMap((output) => (/^[@+]./s.test(output) ? output.slice(1) : [])) ?? [];
  const outputs = options.profileTrace ? [...written, options.profileTrace] : written;
  const path = file ?? options.module;
  for (const output of outputs) {
    if (path && isSameFile(path, output)) throw new UsageError(`the output would overwrite the program, ${path}`);
    refuseParameterFile(context, output, options.parameters);
  }

  const module = await openModule(context, file, options, { runsOn: options, outputs });
  terminal.progress(`loading ${module.name}`);
  const { targets } = await readModule(module);
  if (options.parameters && !targets.some(({ parameters }) => parameters?.length)) {
    terminal.report(`warning: --parameters has no effect, since ${module.name} has no external parameters`);
  }
  const loadOptions = {
    ...loadOptionsFor(options),
    trusted: options.trusted || !module.isStored,
    parameters: options.parameters,
    onTrace: traceTo(terminal, options.output_max_element_count),
  };
  const start = performance.now();
  const model = await load(module, loadOptions);
  const loadMs = performance.now() - start;
  const notes = choiceNotes(model, targets.length, options);
  for (const note of notes) terminal.report(note);
  try {
    for (const name of choose(model, options)) {
      const signature = model.functions[name];
      const isMutable = (index: number) => signature.inputs.at(index)?.mutable;
      // Arguments from one file share its bytes, as two caches do that both start from one file of zeros.
      const inputs = (await readArguments(options.input ?? [], signature.inputs, readFile)).map((tensor, index) =>
        isMutable(index) ? { ...tensor, data: tensor.data.slice() } : tensor,
      );
      const updated = inputs.filter((_, index) => isMutable(index));
      terminal.progress(`running @${name}`);
      await use({
        module,
        loadOptions,
        model,
        isAnnounced: notes.length > 0,
        name,
        signature,
        loadMs,
        inputs,
        updated,
        call: () => model.call(name, ...inputs),
      });
    }
  } finally {
    await model.dispose();
  }
}

export function namedFunction(model: Model, options: InvocationOptions): string[] {
  return [chooseFunction(Object.keys(model.functions), options.function)];
}

export function chooseFunction(names: readonly string[], requested: string | undefined): string {
  const name = requested ?? (names.length === 1 ? names[0] : 'main');
  if (names.includes(name)) return name;
  if (names.length === 0) throw new WeftError('the module has no public function');
  if (requested === undefined) throw new UsageError(`choose a function with --function: ${names.join(', ')}`);
  throw new WeftError(`the module has no function called '${name}'; it has ${names.join(', ')}`);
}
