// Takes a user's plugin, and says what is wrong with it before a session trips over it.
import { closestMatch, UsageError, type Option, type Plugin } from '@weft/ir-core';
import { messageOf } from '@weft/module-format';
import { toolkit, type Toolkit } from './toolkit.ts';

/** A plugin, or a function that makes one. */
export type UserPlugin = Plugin | ((toolkit: Toolkit) => Plugin);

type Fields = Readonly<Record<string, unknown>>;

/** The fields that an item must have, each with its `typeof`, or with the shape of its own items. */
interface Shape {
  readonly [field: string]: 'string' | 'function' | 'object' | Shape;
}

const PASS: Shape = { name: 'string', summary: 'string', run: 'function' };

const LISTS: Readonly<Record<Exclude<keyof Plugin, 'name' | 'activation'>, Shape>> = {
  dialects: { name: 'string', ops: { name: 'string', traits: 'object' } },
  options: { name: 'string', kind: 'string', help: 'string' },
  passes: PASS,
  inputPasses: PASS,
  preprocessingPasses: PASS,
  pipelines: { name: 'string', summary: 'string', options: 'object', passes: 'function' },
  sourceFormats: { name: 'string', recognizes: 'function', read: 'function' },
  inputTypes: { name: 'string', pipeline: 'function' },
  targets: { name: 'string', capabilities: 'function', compile: 'function' },
};

/** The `typeof` of the default, for each kind of option. */
const DEFAULT_TYPES: Readonly<Record<Option['kind'], string>> = {
  boolean: 'boolean',
  integer: 'number',
  number: 'number',
  string: 'string',
  list: 'object',
};

/** The plugin that `given` is or makes. Otherwise it throws a `UsageError`, which calls it `label`. */
export function resolvePlugin(given: unknown, label = 'a plugin'): Plugin {
  let plugin = given;
  try {
    if (typeof given === 'function') plugin = given(toolkit());
  } catch (error) {
    throw new UsageError(`${label} failed to set itself up: ${messageOf(error)}`, { cause: error });
  }
  const fault = faultOf(plugin);
  if (fault) throw new UsageError(`${label} ${fault}`);
  return plugin as Plugin;
}

function faultOf(plugin: unknown): string | undefined {
  if (plugin instanceof Promise) return 'must be made at once, not by an asynchronous function';
  const { name, activation = 'default', ...lists } = Object(plugin) as Fields;
  if (typeof name !== 'string') return 'must be an object with a name, or a function that gives one';
  if (activation !== 'default' && activation !== 'explicit') return "must have the activation 'default' or 'explicit'";
  for (const [field, items] of Object.entries(lists)) {
    if (!Object.hasOwn(LISTS, field)) {
      const match = closestMatch(field, Object.keys(LISTS));
      return `has the unknown field '${field}'${match ? `; did you mean ${match}?` : ''}`;
    }
    const need = items === undefined ? undefined : unmetNeed(items, LISTS[field as keyof typeof LISTS], field);
    if (need) return `needs ${need}`;
  }
  return faultOfOptions(plugin as Plugin);
}

function faultOfOptions({
  options = [],
  passes = [],
  inputPasses = [],
  preprocessingPasses = [],
}: Plugin): string | undefined {
  const ofPasses = [...passes, ...inputPasses, ...preprocessingPasses].flatMap((pass) => [
    pass.options ?? [],
    pass.localOptions ?? [],
  ]);
  for (const { name, kind, default: initial } of [options, ...ofPasses].flat()) {
    if (!Object.hasOwn(DEFAULT_TYPES, kind))
      return `needs --${name} to have one of the kinds ${Object.keys(DEFAULT_TYPES).join(', ')}`;
    if (typeof initial !== DEFAULT_TYPES[kind]) return `needs --${name} to have a default of the kind ${kind}`;
  }
  return undefined;
}

function unmetNeed(items: unknown, shape: Shape, path: string): string | undefined {
  if (!Array.isArray(items)) return `${path} to be an array`;
  const needs = items.flatMap((item, position) =>
    Object.entries(shape).map(([field, expected]) => {
      const [value, place] = [(Object(item) as Fields)[field], `${path}[${position}].${field}`];
      if (typeof expected === 'object') return unmetNeed(value, expected, place);
      return typeof value === expected ? undefined : `${place} to be ${expected === 'object' ? 'an' : 'a'} ${expected}`;
    }),
  );
  return needs.find(Boolean);
}
