// Writes and reads Vulkan's structs as bytes.

import { LAYOUTS, type Layout } from './layouts.ts';
import { koffi } from './koffi.ts';

export type StructName = keyof typeof LAYOUTS;

type Group<Name extends StructName, Kind extends string> =
  (typeof LAYOUTS)[Name] extends Record<Kind, infer Fields> ? keyof Fields : never;

/** Anything but a number is pointed to. */
type Long = number | bigint | string | readonly string[] | ArrayBufferView | undefined;

export type Fields<Name extends StructName> = { readonly [Field in Group<Name, 'words'>]?: number | boolean } & {
  readonly [Field in Group<Name, 'longs'>]?: Long;
};

export type Unpacked<Name extends StructName> = Record<Group<Name, 'words'> | Group<Name, 'longs'>, number>;

/** It holds what it points to, which would otherwise be collected. */
export type Struct = Buffer & { targets?: ArrayBufferView[] };

const NEXT_OFFSET = 8;

/** One struct, or an array of them. */
export function pack<Name extends StructName>(name: Name, ...items: readonly Fields<Name>[]): Struct {
  const { bytes, sType, words = {}, longs = {} }: Layout = LAYOUTS[name];
  const struct = Buffer.allocUnsafe(bytes * items.length).fill(0);
  for (const [at, fields] of items.entries()) {
    if (sType !== undefined) struct.writeUInt32LE(sType, at * bytes);
    for (const [field, value] of Object.entries<Long | boolean>(fields)) {
      if (field in words) struct.writeUInt32LE(Number(value), at * bytes + words[field]);
      else if (value !== undefined) writeLong(struct, at * bytes + longs[field], value);
    }
  }
  return struct;
}

/** Links each struct to the next by `pNext`, and gives the first. */
export function chain(...structs: readonly Struct[]): Struct {
  return structs.reduceRight((next, struct) => (writeLong(struct, NEXT_OFFSET, next), struct));
}

/** Sizes beyond 2⁵³ are rounded. */
export function unpack<Name extends StructName>(name: Name, struct: Buffer, start = 0): Unpacked<Name> {
  const { words = {}, longs = {} }: Layout = LAYOUTS[name];
  return Object.fromEntries([
    ...Object.entries(words).map(([field, offset]) => [field, struct.readUInt32LE(start + offset)]),
    ...Object.entries(longs).map(([field, offset]) => [field, Number(struct.readBigUInt64LE(start + offset))]),
  ]);
}

function writeLong(struct: Struct, offset: number, value: NonNullable<Long> | boolean): void {
  if (typeof value !== 'object' && typeof value !== 'string')
    return void struct.writeBigUInt64LE(BigInt(value), offset);
  const target = ArrayBuffer.isView(value)
    ? value
    : typeof value === 'string'
      ? Buffer.from(`${value}\0`)
      : list(value);
  if (target.byteLength === 0) return;
  (struct.targets ??= []).push(target);
  struct.writeBigUInt64LE(koffi().address(target), offset);
}

function list(names: readonly string[]): Struct {
  const pointers = Buffer.alloc(8 * names.length);
  names.forEach((name, at) => writeLong(pointers, 8 * at, name));
  return pointers;
}
