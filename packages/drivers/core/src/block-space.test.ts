import { expect, test } from 'vitest';
import { BlockSpace } from './block-space.ts';

const MB = 1 << 20;

function spaceOf({ alignment = 64, largestBlock = 64 * MB, room = Infinity } = {}) {
  const live = new Set<Uint8Array>();
  const memory = {
    allocate(bytes: number) {
      if ([...live].reduce((sum, { length }) => sum + length, bytes) > room) throw new Error('out of memory');
      const block = new Uint8Array(bytes).fill(0x55);
      live.add(block);
      return block;
    },
    free: (block: Uint8Array) => expect(live.delete(block)).toBe(true),
    copy: (target: Uint8Array, source: Uint8Array, bytes: number) => target.set(source.subarray(0, bytes)),
    fill: (block: Uint8Array, offset: number, bytes: number, byte: number) => block.fill(byte, offset, offset + bytes),
  };
  const space = new BlockSpace(memory, { alignment, largestBlock });
  const at = (address: number, size = 1) => {
    const { block, offset } = space.locate(address, size);
    return block.subarray(offset, offset + size);
  };
  return { space, live, at };
}

test('globals are aligned, start as zeros, and take more blocks as they fill them', () => {
  const { space, live, at } = spaceOf({ alignment: 256, largestBlock: 2 * MB });
  const sizes = [3, 0, MB, MB, 5];
  const addresses = sizes.map((size) => space.placeGlobal(size));
  space.reserve(64);
  expect(addresses.map((address) => space.locate(address, 1).offset)).toEqual([0, 256, 512, 0, MB]);
  expect(addresses.map((address) => at(address)[0])).toEqual([0, 0, 0, 0, 0]);
  expect(live.size).toBe(3);
  expect(() => space.locate(addresses[4], 257)).toThrow("outside the model's memory");
});

test('a call is planned around the tensors that stay, at the alignment of the device', () => {
  const { space } = spaceOf({ alignment: 256 });
  const arena = space.allocatorAround([{ address: 256, size: 64 }]);
  expect([arena.allocate(1), arena.allocate(257)]).toEqual([0, 512]);
  arena.free(256, 3);
  expect([arena.allocate(256), arena.peak]).toEqual([256, 1024]);
});

test('the arena keeps its contents as it grows, and if it cannot', () => {
  const { space, live, at } = spaceOf({ room: 9 * MB });
  space.reserve(4 * MB);
  at(128)[0] = 7;
  expect(() => space.reserve(6 * MB)).toThrow('out of memory');
  expect(() => space.reserve(65 * MB)).toThrow('a call needs 68157440 bytes at once');
  // Half as much again does not fit beside the old arena, but what is needed does.
  space.reserve(5 * MB);
  expect([at(128)[0], [...live].map(({ length }) => length)]).toEqual([7, [5 * MB]]);
});

test('poison covers all but the tensors that stay, and what the arena gains', () => {
  const { space, at } = spaceOf();
  space.reserve(64);
  space.beginCall([{ address: 64, size: 64 }], true);
  space.reserve(3 * MB);
  expect([0, 63, 64, 127, 128, 3 * MB - 1].map((address) => at(address)[0])).toEqual([255, 255, 0x55, 0x55, 255, 255]);
});

test('a tensor that no block could hold is refused', () => {
  const { space } = spaceOf({ largestBlock: 2 ** 36 });
  expect(() => space.allocatorAround([]).allocate(2 ** 32)).toThrow('a tensor has 4294967296 bytes');
});
