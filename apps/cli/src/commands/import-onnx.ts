// `weft import-onnx`: from an .onnx file to the torch dialect, as `iree-import-onnx` writes it.

import { isSameFile } from '@weft/host-tools/output-files';
import { inferOnnxTypes, onnxFormat } from '@weft/input-onnx';
import { formatDiagnostic, Options, printInParts, runPasses, SourceFile, UsageError } from '@weft/ir-core';
import type { Command } from 'commander';
import { addCompilerFlags } from '../compiler-flags.ts';
import type { Context } from '../context.ts';
import { inputName, readInput, writeFile } from '../files.ts';
import { folderOf } from '../output-checks.ts';

interface Flags {
  readonly output: string;
}

/** Shapes, axes and scales can be read where they are used. */
const INLINE_ELEMENTS = 16;

export function addImportOnnxCommand(program: Command, context: Context): Command {
  const given: string[] = [];
  const command = program
    .command('import-onnx')
    .description('Write an ONNX model as MLIR text, in the torch dialect.')
    .argument('<file>', 'The .onnx file; - is standard input.')
    .option('-o, --output <file>', 'Where to write; - is standard output.', '-')
    .action((file: string, flags: Flags) => importOnnx(context, file, flags, given));
  addCompilerFlags(command, inferOnnxTypes.options ?? [], given);
  return command;
}

async function importOnnx({ terminal }: Context, file: string, { output }: Flags, given: string[]): Promise<void> {
  if (isSameFile(file, output)) throw new UsageError(`the output would overwrite the model, ${file}`);
  const options = new Options(inferOnnxTypes.options ?? []);
  options.setFlags(given);
  const source = new SourceFile(inputName(file), await readInput(file, terminal));
  const module = await onnxFormat.read(source, folderOf(inputName(file), [output]));
  await runPasses(module, [inferOnnxTypes], { options, report: (each) => terminal.report(formatDiagnostic(each)) });
  const parts = printInParts(module, INLINE_ELEMENTS);
  if (output !== '-') return writeFile(output, parts);
  for (const part of parts) terminal.write(part);
}
