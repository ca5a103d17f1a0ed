// Tells from its first bytes what a file is, for a reader that expected something else.

/** How many of a file's first bytes `recogniseFile` looks at. */
export const RECOGNISED_BYTES = 256;

const EXPORT_FROM_PYTORCH = 'export the model from PyTorch, or save its weights with the safetensors package';
const PASS_AS_INPUT = 'it holds values for --input=@FILE';
const PASS_AS_PARAMETERS = 'it holds weights for --parameters=FILE';

/** The first that matches counts, so those with the weakest signatures come last. */
const KINDS = [
  ['empty', /^$/, 'empty', 'download or export it again'],
  ['git-lfs', /^version https:\/\/git-lfs/, 'a Git LFS pointer', 'fetch the file with `git lfs pull`'],
  ['weft', /^\x89WEFT/, 'a compiled Weft module', '`weft run` runs it'],
  ['npy', /^\x93NUMPY/, 'a .npy file', PASS_AS_INPUT],
  ['irpa', /^IRPA/, 'a .irpa file', PASS_AS_PARAMETERS],
  ['safetensors', /^.{4}\0{4}\{/s, 'a .safetensors file', PASS_AS_PARAMETERS],
  ['mlir-bytecode', /^ML\xefR/, 'MLIR bytecode', 'export the model as text; in JAX, that is `exported.mlir_module()`'],
  ['gguf', /^GGUF/, 'a GGUF file', 'iree-convert-parameters makes a .irpa file of its weights'],
  ['tflite', /^.{4}TFL3/s, 'a TensorFlow Lite model', 'convert it to ONNX'],
  ['ort', /^.{4}ORTM/s, "in onnxruntime's own format", 'use the .onnx file from which it was made'],
  ['vmfb', /^.{5}\0{3}IREE|^PK\cC.{27}module\.fb/s, "IREE's .vmfb", 'compile its source with Weft'],
  // A zip archive's first name starts at byte 30.
  ['npz', /^PK\cC.{27}[^\0]*\.npy/s, 'a .npz file', PASS_AS_INPUT],
  ['pickle', /^PK\cC.{27}[^\0]*\.pkl|^\x80[\cB-\cE]/s, 'a pickled checkpoint', EXPORT_FROM_PYTORCH],
  ['zip', /^PK[\cC\cE]/, 'a zip archive', 'unpack it or, if PyTorch saved it, export the model'],
  ['gzip', /^\p{Cc}\x8b\cH/u, 'compressed with gzip', 'unpack it'],
  ['web-page', /^\s*<[!?a-z]/i, 'a web page', 'check the address, and download the file itself'],
  ['json', /^\s*\{\s*"/, 'JSON', 'if it was downloaded, it may say why the server refused'],
] as const;

/** What a file turned out to be. */
export interface RecognisedFile {
  readonly kind: (typeof KINDS)[number][0];
  /** Follows "it is": `a Git LFS pointer`. */
  readonly description: string;
  /** What to do about it. */
  readonly advice: string;
}

/**
 * What a failed download or a mix-up has left, given the file or its first `RECOGNISED_BYTES`. Neither MLIR text nor
 * an ONNX model is recognised, since neither has a signature.
 */
export function recogniseFile(bytes: Uint8Array): RecognisedFile | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, RECOGNISED_BYTES)).replace(/^\xef\xbb\xbf/, '');
  const found = KINDS.find(([, pattern]) => pattern.test(start));
  return found && { kind: found[0], description: found[2], advice: found[3] };
}

/** `not a .npy file: it is a Git LFS pointer; fetch…`. The `advice` is for a file that is not recognised. */
export function describeWrongFile(expected: string, bytes: Uint8Array, advice?: string): string {
  const found = recogniseFile(bytes);
  const hint = found ? `: it is ${found.description}; ${found.advice}` : advice ? `; ${advice}` : '';
  return `not ${expected}${hint}`;
}
