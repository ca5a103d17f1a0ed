// Finds cases: single .mlir files, and folders of a model, tensors, and flag files that say what to expect.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { WeftError } from '@weft/module-format';

export interface Case {
  /** The names of its suite's folder and its own: `jax/lstm_scan`. */
  readonly name: string;
  /** A file may check itself, or have dynamic shapes and no expected values, and be compared with the interpreter. */
  readonly kind: 'folder' | 'self-checking' | 'dynamic';
  readonly model: string;
  /** The file of its external parameters, in the scope `model`. */
  readonly parameters?: string;
  /** One compiled module serves them all. */
  readonly flagFiles: readonly string[];
}

export const TOY_LLAMA = 'toy-llama/cross_entropy';

/** The suites that are run when the runner is given the folder that holds them. */
const DEFAULT_SUITES = ['jax', 'edge', 'onnx-ops', 'toy-llama', 'stablehlo', 'iree-e2e'];

/** The cases in a folder of suites, in one suite, or in a folder or file that is itself a case. */
export function findCases(path: string): Case[] {
  const root = resolve(path);
  if (!existsSync(root)) throw new WeftError(`${path} does not exist`);
  const suites = isFolder(root) ? DEFAULT_SUITES.map((suite) => join(root, suite)).filter(isFolder) : [];
  const cases = (suites.length > 0 ? suites : [root]).flatMap(casesIn);
  if (cases.length === 0) throw new WeftError(`${path} holds no .mlir file, and no folder with a model.onnx`);
  return cases;
}

function casesIn(path: string): Case[] {
  if (!isFolder(path)) return path.endsWith('.mlir') ? [readFileCase(path)] : [];
  const single = readCase(path) ?? readToyLlama(path);
  return single ? [single] : children(path).flatMap(casesIn);
}

function readFileCase(model: string): Case {
  const suite = basename(dirname(model));
  return {
    name: `${suite}/${basename(model, '.mlir')}`,
    kind: suite === 'dynamic' ? 'dynamic' : 'self-checking',
    model,
    flagFiles: [],
  };
}

function readCase(folder: string): Case | undefined {
  const model = ['model.mlir', 'model.onnx'].map((name) => join(folder, name)).find(existsSync);
  if (!model) return undefined;
  const flagFiles = children(folder).filter((path) => /^run_module_io_flags.*\.txt$/.test(basename(path)));
  const parameters = [join(folder, 'parameters.safetensors')].find(existsSync);
  return { name: `${basename(dirname(folder))}/${basename(folder)}`, kind: 'folder', model, parameters, flagFiles };
}

/** That suite is one model, whose check is in toy-llama.ts. */
function readToyLlama(folder: string): Case | undefined {
  const [model, parameters] = ['mlir', 'irpa'].map((extension) => join(folder, `toy_llama.${extension}`));
  return existsSync(model) ? { name: TOY_LLAMA, kind: 'folder', model, parameters, flagFiles: [] } : undefined;
}

function children(folder: string): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
