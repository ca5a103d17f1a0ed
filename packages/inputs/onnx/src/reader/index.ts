// .onnx files as a source: they are read straight into the torch dialect.
import { CompileError, InvalidInputError, SourceFile, type SourceFormat } from '@weft/ir-core';
import { describeModel, type OnnxDescription } from './description.ts';
import { readExternalData } from './external-data.ts';
import { Message } from './message.ts';
import { importModel } from './model-importer.ts';
import { readModel, type Model } from './model.ts';

/** The tags of a model's first three fields. They are control characters, with which no text starts. */
const USUAL_STARTS = [0x08, 0x12, 0x1a];
const GRAPH = 7;

interface Impostor {
  readonly start: RegExp;
  readonly fault: string;
  readonly advice: string;
  /** Whether it can be no other kind of source either, whatever its name. */
  readonly isNoSource?: boolean;
}

/** What a failed download, or a mix-up, leaves in a model's place. */
const IMPOSTORS: readonly Impostor[] = [
  { start: /^$/, fault: 'is empty', advice: 'download or export it again' },
  {
    start: /^version https:\/\/git-lfs/,
    fault: 'is a Git LFS pointer, not the model',
    advice: 'fetch the model with `git lfs pull`',
    isNoSource: true,
  },
  {
    start: /^\s*<(!doctype html|html|head|\?xml)/i,
    fault: 'is a web page, not the model',
    advice: 'download the file itself, not the page that shows it',
    isNoSource: true,
  },
  {
    start: /^.{4}ORTM/s,
    fault: "is in onnxruntime's own format",
    advice: 'use the .onnx file from which it was made',
  },
  {
    start: /^PK\p{Cc}/u,
    fault: 'is a zip archive, not an ONNX model',
    advice: 'unpack it or, if PyTorch saved it, export the model with torch.onnx.export',
  },
  { start: /^\p{Cc}\x8b/u, fault: 'is compressed with gzip', advice: 'unpack it' },
  {
    start: /^[\s -~]+$/,
    fault: 'is text, and an ONNX model is binary',
    advice: 'if it was downloaded, it may hold the reason why the server refused',
  },
];

function impostorOf(bytes: Uint8Array): Impostor | undefined {
  if (USUAL_STARTS.includes(bytes[0])) return undefined;
  const text = String.fromCharCode(...bytes.subarray(0, 256)).replace(/^\xef\xbb\xbf/, '');
  return IMPOSTORS.find(({ start }) => start.test(text));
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
    USUAL_STARTS.includes(bytes[0]) ||
    /\.onnx$/i.test(name) ||
    impostorOf(bytes)?.isNoSource === true ||
    holdsGraph(bytes),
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
    const impostor = impostorOf(bytes);
    if (impostor) throw new InvalidInputError(`the file ${impostor.fault}`, undefined, [impostor.advice]);
    return await use(readModel(bytes), source);
  } catch (error) {
    throw error instanceof CompileError ? error.at({ source, offset: 0 }) : error;
  }
}
