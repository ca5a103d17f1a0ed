// Works out the files of an ES module from a compiled one.

import { findParameters, providersFor, readModule, WeftError } from '@weft/module-format';
import type { ParameterSpec, StoredTarget } from '@weft/module-format';
import { readParameters } from '@weft/tensor-io';
import { writeDeclarations } from './declarations.ts';
import { fingerprintOf } from './description.ts';
import { writeEntry } from './entry.ts';
import { SCRIPTS } from './shipped-code.baked.ts';
import { BANNER } from './text.ts';

/** A .safetensors or .irpa file. */
export interface ParameterFile {
  /** What to call it in the folder. */
  readonly name: string;
  readonly scope?: string;
  readonly contents: Uint8Array | Blob;
}

/** The options of `createEsModule`. */
export interface EsModuleOptions {
  /** External parameters for the folder to hold, and for `load` to read unless it is given others. */
  readonly parameters?: ParameterFile;
}

/** The files of a generated ES module, and any notes for whoever asked for it. */
export interface EsModule {
  /** By name. They belong in one folder. */
  readonly files: ReadonlyMap<string, string | Uint8Array | Blob>;
  /** What the module needs that the folder doesn't hold. */
  readonly notes: readonly string[];
}

const KOFFI = 'runs only in Node, and needs the package koffi there';

/** By target. The interpreter, which runs vmvx, is a part of the compiler and so is never shipped. */
const DRIVERS = new Map<string, { readonly script?: keyof typeof SCRIPTS; readonly note?: string }>([
  ['wasm', {}],
  ['webgpu', { script: 'webgpu', note: 'needs the package webgpu to run in Node; a browser needs nothing' }],
  ['llvm-cpu', { script: 'native', note: KOFFI }],
  ['vulkan-spirv', { script: 'vulkan', note: KOFFI }],
  ['cuda', { script: 'cuda', note: KOFFI }],
]);

const NO_DRIVER = 'has no driver in this folder, and runs only if `load` is given one in `drivers`';

/** `module` is the contents of a .weft file. The same input gives the same files. */
export async function createEsModule(module: Uint8Array, options: EsModuleOptions = {}): Promise<EsModule> {
  const { targets } = await readModule(module);
  const functions = sharedFunctions(targets);
  const specs = targets.flatMap(({ parameters = [] }) => parameters);
  const missing = options.parameters ? await missingFrom(options.parameters, specs) : specs;
  const held = missing.length < specs.length ? options.parameters : undefined;

  // A name that follows the contents can be cached for good, and differs between two models in one bundle.
  const fingerprint = fingerprintOf(module);
  const weights = { name: `weights-${fingerprint}.weft`, size: module.length, fingerprint };
  const parameters = held && {
    name: held.name,
    size: held.contents instanceof Blob ? held.contents.size : held.contents.length,
    scope: held.scope ?? '',
    complete: missing.length === 0,
  };
  const drivers = targets.flatMap(({ name }) => DRIVERS.get(name)?.script ?? []);
  const scripts = ['runtime' as const, ...(specs.length > 0 ? ['parameters' as const] : []), ...drivers];
  const use = specs.length === 0 ? 'none' : missing.length === 0 ? 'optional' : 'required';
  // No `sideEffects`: it would cover the user's own files in the folder too, and bundlers would drop their imports.
  const manifest = { type: 'module', main: './index.js', types: './index.d.ts' };

  // The files that others name come first, which is the order to write them in.
  const files = new Map<string, string | Uint8Array | Blob>([
    [weights.name, module],
    ...(held ? [[held.name, held.contents] as const] : []),
    ...scripts.map((name) => [`${name}.js`, BANNER + SCRIPTS[name]] as const),
    ['package.json', `${JSON.stringify(manifest, undefined, 2)}\n`],
    ['index.d.ts', writeDeclarations(functions, use)],
    ['index.js', writeEntry({ weights, parameters }, drivers, specs.length > 0)],
  ]);
  const notes = targets.flatMap(({ name }) => {
    const { note } = DRIVERS.get(name) ?? { note: NO_DRIVER };
    return note ? [`the target ${name} ${note}`] : [];
  });
  if (use === 'required') notes.push('the module has external parameters, which `load` must be given in `parameters`');
  return { files, notes };
}

function sharedFunctions(targets: readonly StoredTarget[]): StoredTarget['functions'] {
  if (targets.length === 0) throw new WeftError('the module has no target');
  const outline = ({ functions }: StoredTarget) => JSON.stringify(functions.map((each) => [each.name, each.signature]));
  const odd = targets.find((target) => outline(target) !== outline(targets[0]));
  if (!odd) return targets[0].functions;
  throw new WeftError(
    `the targets ${targets[0].name} and ${odd.name} have different functions, so no one type fits both`,
  );
}

/** Throws if the file has a parameter that doesn't fit. */
async function missingFrom(file: ParameterFile, specs: readonly ParameterSpec[]): Promise<ParameterSpec[]> {
  // The name becomes a part of a URL, which each bundler would unescape in its own way.
  if (!/^\w[\w.-]*\.(safetensors|irpa)$/i.test(file.name)) {
    const rule = "hold only letters, digits, '_', '-' and '.', and end in .safetensors or .irpa";
    throw new WeftError(`the name of an ES module's parameter file must ${rule}, but is '${file.name}'`);
  }
  const provider = { ...(await readParameters(file.contents, file.scope)), name: file.name };
  const isHeld = ({ scope, key }: ParameterSpec) =>
    provider.entries.has(key) && providersFor(scope, specs, [provider]).length > 0;
  findParameters(specs.filter(isHeld), [provider]);
  return specs.filter((spec) => !isHeld(spec));
}
