// .onnx files as a source: they are read straight into the torch dialect.
import { CompileError, InvalidInputError, SourceFile, type SourceFormat } from '@weft/ir-core';
import { readExternalData } from './external-data.ts';
import { Message } from './message.ts';
import { importModel } from './model-importer.ts';
import { readModel } from './model.ts';

/** The tags of a model's first three fields. They are control characters, with which no text starts. */
const USUAL_STARTS = [0x08, 0x12, 0x1a];
const GRAPH = 7;

/** What a failed download leaves in a model's place. */
const IMPOSTORS: readonly (readonly [RegExp, string, string])[] = [
  [/^$/, 'is empty', 'download or export it again'],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer, not the model', 'fetch the model with `git lfs pull`'],
  [
    /^\s*<(!doctype html|html|head|\?xml)/i,
    'is a web page, not the model',
    'download the file itself, not the page that shows it',
  ],
  [
    /^PK\x03\x04/,
    'is a zip archive, not an ONNX model',
    'unpack it or, if PyTorch saved it, export the model with torch.onnx.export',
  ],
  [/^.{4}ORTM/s, "is in onnxruntime's own format", 'use the .onnx file from which it was made'],
];

function impostorOf(bytes: Uint8Array): (typeof IMPOSTORS)[number] | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 256)).replace(/^\xef\xbb\xbf/, '');
  return IMPOSTORS.find(([pattern]) => pattern.test(start));
}

/** Protobuf has no signature, and its fields may come in any order. */
function holdsGraph(bytes: Uint8Array): boolean {
  try {
    return new Message(bytes).message(GRAPH) !== undefined;
  } catch {
    return false;
  }
}

export const onnxFormat: SourceFormat = {
  name: 'onnx',
  recognizes: ({ name, bytes }) => USUAL_STARTS.includes(bytes[0]) || /\.onnx$/i.test(name) || holdsGraph(bytes),
  async read({ name, bytes }, folder) {
    const source = new SourceFile(name, '', false);
    try {
      const [, fault, advice] = impostorOf(bytes) ?? [];
      if (advice) throw new InvalidInputError(`the file ${fault}`, undefined, [advice]);
      const model = readModel(bytes);
      await readExternalData(model, folder);
      return importModel(model, source);
    } catch (error) {
      throw error instanceof CompileError ? error.at({ source, offset: 0 }) : error;
    }
  },
};
