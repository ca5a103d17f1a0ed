// Decides how a dispatch's tensors reach its kernel. Each is nearly always a binding of its own. Where that would take more
// bindings than the device allows, the smallest are copied into one buffer.

import { WeftError } from '@weft/module-format';
import type { CopyCommand } from '@weft/runtime';
import type { Layout, Placement, Slot } from '@weft/wgsl-format';
import { bufferAt, NOWHERE, offsetAt } from './addresses.ts';
import type { Buffers, Held } from './buffers.ts';
import type { Kernel } from './pipelines.ts';
import { roundUp } from './size-classes.ts';

/** The parts of an allocation that a slot binds. */
interface Bound extends Slot {
  readonly held: Held;
  readonly firstPart: number;
}

export interface Arrangement {
  readonly layout: Layout;
  /** In the order of the layout's slots and their parts. */
  readonly bound: readonly GPUBuffer[];
  readonly used: readonly Held[];
  /** For each of the kernel's bindings, from the start of its slot. */
  readonly offsets: readonly number[];
  readonly before: readonly CopyCommand[];
  readonly after: readonly CopyCommand[];
}

interface Tensor {
  address: number;
  /** To the end of its allocation, unless the kernel knows better. */
  readonly size: number;
  readonly isWritten: boolean;
}

/** Purposes of spare buffers. Each empty tensor that is written has another, after these. */
const [GATHERED_READS, GATHERED_WRITES, EMPTY] = [0, 1, 2];

const NO_COPIES: readonly CopyCommand[] = [];

/** `limit` is the most buffers that a kernel may bind. */
export function arrange(kernel: Kernel, addresses: readonly number[], buffers: Buffers, limit: number): Arrangement {
  const plain = kernel.bindings.length <= limit ? arrangePlainly(kernel, addresses, buffers) : undefined;
  return plain ?? arrangeAnyhow(kernel, addresses, buffers, limit);
}

/** A short cut for the usual case, since a decoder comes here for each launch of each token. */
function arrangePlainly(
  { bindings, plain }: Kernel,
  addresses: readonly number[],
  buffers: Buffers,
): Arrangement | undefined {
  const bound: GPUBuffer[] = [];
  const used: Held[] = [];
  const offsets: number[] = [];
  for (let at = 0; at < bindings.length; at++) {
    const address = addresses[bindings[at].position];
    if (bufferAt(address) <= 0) return undefined;
    const held = buffers.at(address);
    const offset = offsetAt(address);
    const twin = used.indexOf(held);
    if (held.parts.length > 1 || offset % 16 !== 0 || offset >= held.capacity) return undefined;
    if (twin >= 0 && (plain.slots[at].isWritten || plain.slots[twin].isWritten)) return undefined;
    bound.push(held.parts[0]);
    used.push(held);
    offsets.push(offset);
  }
  return { layout: plain, bound, used, offsets, before: NO_COPIES, after: NO_COPIES };
}

function arrangeAnyhow(kernel: Kernel, addresses: readonly number[], buffers: Buffers, limit: number): Arrangement {
  const tensors = kernel.bindings.map(({ position, size }, at): Tensor => {
    const [address, { isWritten }] = [addresses[position], kernel.plain.slots[at]];
    const rest = bufferAt(address) > 0 ? buffers.addresses.entries[bufferAt(address)].capacity - offsetAt(address) : 0;
    if (rest > 0 && size !== 0) return { address, size: Math.min(size ?? rest, rest), isWritten };
    return { address: isWritten ? buffers.addresses.spare(EMPTY + at, 1) : NOWHERE, size: 1, isWritten };
  });
  const gathered = chooseGathered(kernel, tensors, buffers, limit);
  const { before, after } = gather(gathered, buffers);

  const [bound, offsets]: [Bound[], number[]] = [[], []];
  const placements = tensors.map((tensor): Placement => {
    const own = boundOf(tensor, buffers);
    const shared = gathered.includes(tensor) ? bound.findIndex(({ held }) => held === own.held) : -1;
    const offset = offsetAt(tensor.address) - own.firstPart * own.held.partBytes;
    offsets.push(offset);
    return {
      slot: shared < 0 ? bound.push(own) - 1 : shared,
      alignment: offset % 16 === 0 ? 16 : offset % 4 === 0 ? 4 : 1,
    };
  });
  const isPlain =
    bound.length === tensors.length && bound.every(({ parts }, at) => parts === 1 && placements[at].alignment === 16);
  const layout = isPlain
    ? kernel.plain
    : { slots: bound.map(({ parts, isWritten }) => ({ parts, isWritten })), placements };
  const parts = bound.flatMap(({ held, firstPart, parts }) => held.parts.slice(firstPart, firstPart + parts));
  return { layout, bound: parts, used: bound.map(({ held }) => held), offsets, before, after };
}

/** Moves the tensors that are read into one spare buffer, and those that are written into another. Gives the copies that do so. */
function gather(tensors: readonly Tensor[], { addresses }: Buffers): Pick<Arrangement, 'before' | 'after'> {
  const [before, after]: CopyCommand[][] = [[], []];
  const spanOf = ({ address, size }: Tensor): number => roundUp((address % 16) + size, 16);
  for (const purpose of [GATHERED_READS, GATHERED_WRITES]) {
    const group = tensors.filter(({ isWritten }) => isWritten === (purpose === GATHERED_WRITES));
    if (group.length === 0) continue;
    const bytes = group.reduce((sum, tensor) => sum + spanOf(tensor), 0);
    let target = addresses.spare(purpose, bytes);
    for (const tensor of group) {
      const [source, size] = [tensor.address - (tensor.address % 16), spanOf(tensor)];
      before.push({ kind: 'copy', target, source, size });
      if (tensor.isWritten) after.push({ kind: 'copy', target: source, source: target, size });
      tensor.address += target - source;
      target += size;
    }
  }
  return { before, after };
}

function boundOf({ address, size, isWritten }: Tensor, buffers: Buffers): Bound {
  const [held, offset] = [buffers.at(address), offsetAt(address)];
  const firstPart = Math.floor(offset / held.partBytes);
  return { held, firstPart, parts: Math.ceil((offset + size) / held.partBytes) - firstPart, isWritten };
}

/** The tensors to copy: any that is read from a buffer which is also written, and then the smallest, reads before writes. */
function chooseGathered({ name }: Kernel, tensors: readonly Tensor[], buffers: Buffers, limit: number): Tensor[] {
  const isWrittenTo = ({ address }: Tensor): boolean =>
    tensors.some((other) => other.isWritten && bufferAt(other.address) === bufferAt(address));
  const gathered = tensors.filter((tensor) => !tensor.isWritten && isWrittenTo(tensor));
  const count = (): number =>
    tensors.reduce((sum, tensor) => sum + (gathered.includes(tensor) ? 0 : boundOf(tensor, buffers).parts), 0) +
    new Set(gathered.map(({ isWritten }) => isWritten)).size;
  const fits = (group: readonly Tensor[]): boolean =>
    group.reduce((sum, { size }) => sum + size + 32, 0) <= buffers.partBytes;
  if (count() > limit) {
    for (const tensor of tensors.toSorted((x, y) => Number(x.isWritten) - Number(y.isWritten) || x.size - y.size)) {
      const others = gathered.filter(({ isWritten }) => isWritten === tensor.isWritten);
      if (count() > limit && !others.includes(tensor) && fits([...others, tensor])) gathered.push(tensor);
    }
  }
  if (count() <= limit && fits(gathered.filter(({ isWritten }) => !isWritten))) return gathered;
  const sizes = tensors.map(({ size }) => size).join(', ');
  throw new WeftError(
    `the kernel ${name} needs tensors of ${sizes} bytes at once, but this GPU binds only ${limit} buffers of ${buffers.largest}`,
  );
}
