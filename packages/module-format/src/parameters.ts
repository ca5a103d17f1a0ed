// Weights that stay outside a module: what a module asks for, what a file offers, and matching the two.

import { closestMatch } from './closest-match.ts';
import { elementSize, type ElementType } from './element-type.ts';
import { WeftError } from './error.ts';
import { elementCount, formatTensorType } from './tensor.ts';

/** A tensor that a module needs when it is loaded. */
export interface ParameterSpec {
  /** Empty if there is none. */
  readonly scope: string;
  readonly key: string;
  readonly type: ElementType;
  readonly shape: readonly number[];
}

/** The little-endian, row-major bytes of one tensor. Its type and shape are checked where they are known. */
export interface ParameterEntry {
  readonly size: number;
  /** An `ElementType`, unless Weft has none for it. */
  readonly type?: string;
  readonly shape?: readonly number[];
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array>;
  /** As a `ByteSource` may have. */
  pieces?(offset: number, length: number): AsyncIterable<Uint8Array>;
}

/** Tensors by key, such as those of one file. */
export interface ParameterProvider {
  /** What to call it in messages. */
  readonly name?: string;
  /** Without one, it serves the parameters that have none, or all of them if they share one that nothing else serves. */
  readonly scope?: string;
  readonly entries: ReadonlyMap<string, ParameterEntry>;
}

const MOST_LISTED = 8;

/** As the IR spells it, without the quotes: `model::blk.0.weight`. */
export function formatParameterName({ scope, key }: Pick<ParameterSpec, 'scope' | 'key'>): string {
  return scope === '' ? key : `${scope}::${key}`;
}

/** In bytes. */
export function parameterSize({ type, shape }: ParameterSpec): number {
  return elementCount(shape) * elementSize(type);
}

/** The providers that serve `scope`, in a module that needs `specs`. */
export function providersFor(
  scope: string,
  specs: readonly ParameterSpec[],
  providers: readonly ParameterProvider[],
): ParameterProvider[] {
  const own = providers.filter((provider) => (provider.scope ?? '') === scope);
  return own.length > 0 || specs.some((spec) => spec.scope !== scope) ? own : providers.filter((each) => !each.scope);
}

/** The entry for each of `specs`. One error names those that are missing or don't fit. */
export function findParameters(
  specs: readonly ParameterSpec[],
  providers: readonly ParameterProvider[],
): ParameterEntry[] {
  const entries: ParameterEntry[] = [];
  const faults: (() => string)[] = [];
  for (const scope of new Set(specs.map((spec) => spec.scope))) {
    const serving = providersFor(scope, specs, providers);
    if (serving.length === 0) throw unserved(scope, specs, providers);
    specs.forEach((spec, index) => {
      if (spec.scope !== scope) return;
      const holders = serving.filter((provider) => provider.entries.has(spec.key));
      const entry = holders.at(0)?.entries.get(spec.key);
      if (entry && holders.length === 1 && fits(entry, spec)) entries[index] = entry;
      else faults.push(() => describeFault(spec, holders, serving, specs));
    });
  }
  if (faults.length === 0) return entries;
  const lines = faults.slice(0, MOST_LISTED).map((describe) => describe());
  if (faults.length > MOST_LISTED) lines.push(`and ${faults.length - MOST_LISTED} more`);
  const heading = `${faults.length} of ${specs.length} parameters cannot be loaded`;
  throw new WeftError(faults.length === 1 ? lines[0] : [heading, ...lines].join('\n  '));
}

/** The types that .safetensors has no name for, or only for a packed form. A file may hold them as `ui8`. */
const HELD_AS_BYTES = /^(u?i[24]|f[46]E.*|f8E3M4|f8E4M3|f8E4M3B11FNUZ)$/;

/** Inside a module, integers are signless and a complex number is a last axis of 2. */
function fits(entry: ParameterEntry, spec: ParameterSpec): boolean {
  const { type = spec.type, shape = spec.shape, size } = entry;
  const isComplex = type === `complex<${spec.type}>`;
  const hasType = type === spec.type || type === `u${spec.type}` || (type === 'ui8' && HELD_AS_BYTES.test(spec.type));
  return (
    (hasType || isComplex) &&
    (isComplex ? [...shape, 2] : shape).join() === spec.shape.join() &&
    size === parameterSize(spec)
  );
}

function describeFault(
  spec: ParameterSpec,
  holders: readonly ParameterProvider[],
  serving: readonly ParameterProvider[],
  specs: readonly ParameterSpec[],
): string {
  const [subject, wanted] = [`the parameter '${formatParameterName(spec)}'`, formatTensorType(spec.type, spec.shape)];
  if (holders.length > 1) return `${subject} is given more than once, in ${namesOf(holders)}`;
  const entry = holders.at(0)?.entries.get(spec.key);
  if (entry) {
    const { size, type, shape } = entry;
    const stated = type && shape && [...shape, type].join('x');
    return stated && stated !== wanted
      ? `${subject} must be ${wanted}, but is ${stated} in ${namesOf(holders)}`
      : `${subject} must be ${wanted}, of ${parameterSize(spec)} bytes, but has ${size} in ${namesOf(holders)}`;
  }
  const taken = new Set(specs.map(({ key }) => key));
  const spare = serving.flatMap(({ entries }) => [...entries.keys()]).filter((key) => !taken.has(key));
  // Checkpoints often differ from a program by a prefix, such as `model.`.
  const match =
    spare.find((key) => key.endsWith(`.${spec.key}`) || spec.key.endsWith(`.${key}`)) ?? closestMatch(spec.key, spare);
  return `${subject} (${wanted}) is missing from ${namesOf(serving)}${match ? `; the nearest key is '${match}'` : ''}`;
}

function unserved(scope: string, specs: readonly ParameterSpec[], providers: readonly ParameterProvider[]): WeftError {
  const [first, ...others] = specs.filter((spec) => spec.scope === scope);
  const needed = `the parameter '${formatParameterName(first)}'${others.length > 0 ? ` and ${others.length} more` : ''}`;
  const given = providers.map(
    (each) => `${namesOf([each])} has ${each.scope ? `the scope '${each.scope}'` : 'no scope'}`,
  );
  const flag = `--parameters=${scope === '' ? '' : `${scope}=`}FILE`;
  const notes = [...given, `pass ${flag}, or the option \`parameters\``].map((note) => `\nnote: ${note}`);
  return new WeftError(`the module needs ${needed}, which nothing provides${notes.join('')}`);
}

function namesOf(providers: readonly ParameterProvider[]): string {
  return providers.map(({ name = 'the given data' }) => name).join(', ');
}
