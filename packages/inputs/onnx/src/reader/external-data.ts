// Reads the tensors that a model keeps in other files.
import { InvalidInputError, type SourceFolder } from '@weft/ir-core';
import { messageOf, RECOGNISED_BYTES, recogniseFile, type ByteSource } from '@weft/module-format';
import type { Graph, Model, NodeAttribute } from './model.ts';
import { namesReadBy } from './node-order.ts';
import { describe, type StoredTensor } from './tensors.ts';

/** The paths that `readExternalData` would open. */
export function externalFilesOf(model: Model): string[] {
  const locations = tensorsOf(model).flatMap(({ externalRange }) => externalRange?.location ?? []);
  return [...new Set(locations.flatMap((location) => pathWithinFolder(location) ?? []))];
}

export async function readExternalData(model: Model, folder: SourceFolder | undefined): Promise<void> {
  const files = new Map<string, ByteSource>();
  for (const tensor of tensorsOf(model)) {
    const range = tensor.externalRange;
    if (!range) continue;
    const { location, offset, length } = range;
    const subject = `${describe(tensor.name)} has its data in '${location}'`;
    const attempt = async <T>(action: () => T | Promise<T>): Promise<T> => {
      try {
        return await action();
      } catch (error) {
        throw new InvalidInputError(`${subject}: ${messageOf(error)}`, undefined, undefined, { cause: error });
      }
    };
    const path = pathWithinFolder(location);
    if (path === undefined) throw new InvalidInputError(`${subject}, which is not a file in the model's folder`);
    if (!folder)
      throw new InvalidInputError(`${subject}, but the model came without its folder`, undefined, [NO_FOLDER]);
    const file = files.get(path) ?? (await attempt(() => folder.open(path)));
    files.set(path, file);
    if (offset + length > file.size) {
      const fault = `${subject}, at bytes ${offset} to ${offset + length}, but that file has only ${file.size}`;
      const found = recogniseFile(await attempt(() => file.read(0, Math.min(file.size, RECOGNISED_BYTES))));
      throw new InvalidInputError(fault, undefined, [
        found ? `it is ${found.description}; ${found.advice}` : 'it may be cut off',
      ]);
    }
    tensor.externalBytes = await attempt(() => file.read(offset, length));
  }
}

const NO_FOLDER = "name the model by its path, or in the API pass the data as `files: { 'NAME': bytes }`";

/** With `/` between its parts, and no `.` or `..`. A file may have been written on Windows. */
function pathWithinFolder(location: string): string | undefined {
  if (/^[/\\]|^[a-z][a-z\d+.-]*:|\0/i.test(location)) return undefined;
  const parts: string[] = [];
  for (const part of location.split(/[/\\]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.length > 0 ? parts.join('/') : undefined;
}

function tensorsOf({ graph, functions }: Model): StoredTensor['parts'] {
  return [
    ...tensorsOfGraph(graph),
    ...functions.flatMap(({ body, defaults }) => [...tensorsOfGraph(body), ...tensorsOfAttributes(defaults)]),
  ].flatMap(({ parts }) => parts);
}

/** Initializers that nothing reads are left in their files. */
function tensorsOfGraph({ initializers, nodes, outputs }: Graph): StoredTensor[] {
  const read = new Set([...nodes.flatMap(namesReadBy), ...outputs]);
  const used = initializers.filter(({ name }) => read.has(name));
  return [...used, ...nodes.flatMap(({ attributes }) => tensorsOfAttributes(attributes))];
}

function tensorsOfAttributes(attributes: ReadonlyMap<string, NodeAttribute>): StoredTensor[] {
  return [...attributes.values()].flatMap((attribute) => {
    if (attribute.kind === 'graph') return tensorsOfGraph(attribute.graph);
    const items = attribute.kind === 'list' ? attribute.items : attribute.kind === 'item' ? [attribute.item] : [];
    return items.flatMap((item) => (typeof item === 'object' && item.kind === 'stored' ? [item] : []));
  });
}
