// Finds case folders: each holds a model, tensors, and flag files that say how to run it and what to expect.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { WeftError } from '@weft/module-format';

export interface Case {
  /** The names of its suite's folder and its own: `jax/lstm_scan`. */
  readonly name: string;
  readonly model: string;
  /** The file of its external parameters, in the scope `model`. */
  readonly parameters?: string;
  /** One compiled module serves them all. */
  readonly flagFiles: readonly string[];
}

export const TOY_LLAMA = 'toy-llama/cross_entropy';

/** The suites that are run when the runner is given the folder that holds them. */
const DEFAULT_SUITES = ['jax', 'edge', 'onnx-ops', 'toy-llama'];

/** The cases in a folder of suites, in one suite, or in a folder that is itself a case. */
export function findCases(path: string): Case[] {
  const folder = resolve(path);
  if (!isFolder(folder)) throw new WeftError(`${path} is not a folder`);
  const single = readCase(folder);
  if (single) return [single];
  const suites = DEFAULT_SUITES.map((suite) => join(folder, suite)).filter(isFolder);
  const cases = (suites.length > 0 ? suites : [folder]).flatMap(
    (suite) => readToyLlama(suite) ?? children(suite).flatMap((child) => (isFolder(child) && readCase(child)) || []),
  );
  if (cases.length === 0) throw new WeftError(`${path} holds no folder with a model.mlir or a model.onnx`);
  return cases;
}

function readCase(folder: string): Case | undefined {
  const model = ['model.mlir', 'model.onnx'].map((name) => join(folder, name)).find(existsSync);
  if (!model) return undefined;
  const flagFiles = children(folder).filter((path) => /^run_module_io_flags.*\.txt$/.test(basename(path)));
  const parameters = [join(folder, 'parameters.safetensors')].find(existsSync);
  return { name: `${basename(dirname(folder))}/${basename(folder)}`, model, parameters, flagFiles };
}

/** That suite is one model, whose check is in toy-llama.ts. */
function readToyLlama(folder: string): Case | undefined {
  const [model, parameters] = ['mlir', 'irpa'].map((extension) => join(folder, `toy_llama.${extension}`));
  return existsSync(model) ? { name: TOY_LLAMA, model, parameters, flagFiles: [] } : undefined;
}

function children(folder: string): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
