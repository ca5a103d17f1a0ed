// .onnx files as a source: they are read straight into the torch dialect.
import { CompileError, InvalidInputError, SourceFile, type SourceFormat } from '@weft/ir-core';
import { describeWrongFile, RECOGNISED_BYTES, recogniseFile } from '@weft/module-format';
import { describeModel, type OnnxDescription } from './description.ts';
import { readExternalData } from './external-data.ts';
import { Message } from './message.ts';
import { importModel } from './model-importer.ts';
import { readModel, type Model } from './model.ts';

/** The tags of a model's first three fields. They are control characters, with which no text starts. */
const USUAL_STARTS = [0x08, 0x12, 0x1a];
const GRAPH = 7;

/** What a failed download, or a mix-up, has left in a model's place. */
function refuseOtherFiles(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, RECOGNISED_BYTES));
  const refuse = (advice?: string): never => {
    throw new InvalidInputError(`the file is ${describeWrongFile('an ONNX model', bytes, advice)}`);
  };
  if (recogniseFile(bytes) && !holdsGraph(bytes)) refuse();
  if (/^\xff\xfe/.test(start)) refuse("it is UTF-16, as PowerShell's > makes of a binary file, so download it with -o");
  if (/^[\s -~]+$/.test(start)) refuse('it is text, which may say why a download was refused');
}

/** Protobuf has no signature, and its fields may come in any order. */
function holdsGraph(bytes: Uint8Array): boolean {
  try {
    return new Message(bytes).message(GRAPH) !== undefined;
  } catch {
    return false;
  }
}

/** For a plugin's `sourceFormats`. */
export const onnxFormat: SourceFormat = {
  name: 'onnx',
  recognizes: ({ name, bytes }) =>
    /\.onnx$/i.test(name) || (USUAL_STARTS.includes(bytes[0]) && !recogniseFile(bytes)) || holdsGraph(bytes),
  read: ({ name, bytes }, folder) =>
    withModel(name, bytes, async (model, source) => {
      await readExternalData(model, folder);
      return importModel(model, source);
    }),
};

/** What a file declares, without compiling it. `name` is what errors call the file. */
export function describeOnnx(bytes: Uint8Array, name: string): Promise<OnnxDescription> {
  return withModel(name, bytes, describeModel);
}

async function withModel<T>(
  name: string,
  bytes: Uint8Array,
  use: (model: Model, source: SourceFile) => T | Promise<T>,
): Promise<T> {
  const source = new SourceFile(name, '', false);
  try {
    refuseOtherFiles(bytes);
    return await use(readModel(bytes), source);
  } catch (error) {
    throw error instanceof CompileError ? error.at({ source, offset: 0 }) : error;
  }
}
