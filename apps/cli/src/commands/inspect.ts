// `weft inspect`: what a module holds.

import {
  countDispatches,
  formatParameterName,
  formatSignature,
  formatTensorType,
  parameterSize,
  readModule,
} from '@weft/module-format';
import type { ModuleReader, StoredTarget } from '@weft/module-format';
import type { Command } from 'commander';
import type { Context } from '../context.ts';
import { addModuleArgument, type ModuleOptions, openModule } from '../module-argument.ts';

interface Options extends ModuleOptions {
  readonly json?: boolean;
  readonly kernels?: boolean;
}

export function addInspectCommand(program: Command, context: Context): Command {
  return addModuleArgument(program.command('inspect'))
    .description("Show a module's targets, functions, kernels, weights and external parameters.")
    .option('--kernels', 'Name every kernel.')
    .option('--json', 'Print one JSON object.')
    .action(async (file: string | undefined, options: Options) => {
      const source = await openModule(context, file, options);
      const module = await readModule(source);
      await checkSegments(module);
      const summary = { version: module.version, bytes: module.size, targets: module.targets.map(summarise) };
      if (options.json) return context.terminal.print(JSON.stringify(summary));
      const heading = `${source.name}: Weft module, format version ${summary.version}, ${formatBytes(summary.bytes)}`;
      context.terminal.print([heading, ...summary.targets.map((target) => describe(target, options))].join('\n\n'));
    });
}

/** Reading a segment tests its checksum, so a damaged module is not passed as sound. */
async function checkSegments(module: ModuleReader): Promise<void> {
  for (const { code, globals } of module.targets) {
    const segments = [...code.map(({ bytes }) => bytes), ...globals.flatMap(({ contents }) => contents ?? [])];
    for (const segment of segments) await module.read(segment);
  }
}

function summarise({ name, functions, kernels, code, globals, parameters = [] }: StoredTarget) {
  return {
    name,
    functions: functions.map(({ name, signature, program }) => ({
      name,
      ...signature,
      dispatches: countDispatches(program),
    })),
    kernels: kernels.map((kernel) => kernel.name),
    code: code.map(({ features, bytes }) => ({ features, bytes: bytes.size })),
    globals: { count: globals.length, bytes: globals.reduce((sum, { size }) => sum + size, 0) },
    parameters: parameters.map((spec) => ({ ...spec, bytes: parameterSize(spec) })),
  };
}

function describe(target: ReturnType<typeof summarise>, options: Options): string {
  const { name, functions, kernels, code, globals, parameters } = target;
  const parameterBytes = parameters.reduce((sum, { bytes }) => sum + bytes, 0);
  const row = (label: string, text: string | number) => `  ${label.padEnd(11)}${text}`;
  return [
    `target ${name}`,
    ...functions.flatMap((each) => [
      row('function', formatSignature(each.name, each)),
      row('dispatches', each.dispatches),
    ]),
    row('kernels', kernels.length),
    ...(options.kernels ? kernels.map((kernel) => row('', kernel)) : []),
    ...code.map(({ features, bytes }) => row('code', [formatBytes(bytes), ...features].join(', '))),
    row('globals', `${globals.count}, ${formatBytes(globals.bytes)}`),
    ...(parameters.length > 0 ? [row('parameters', `${parameters.length}, ${formatBytes(parameterBytes)}`)] : []),
    ...parameters.map((spec) => row('', `${formatParameterName(spec)}: ${formatTensorType(spec.type, spec.shape)}`)),
  ].join('\n');
}

function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return power === 0 ? `${bytes} bytes` : `${(bytes / 1024 ** power).toFixed(1)} ${'KMG'[power - 1]}iB`;
}
