// Stands between a driver and the system's Vulkan: counts the calls, fails them, and makes the device seem another.
import type { Driver } from '@weft/runtime';
import { VK } from '../src/constants.ts';
import { driverOver } from '../src/driver.ts';
import type { VulkanOptions } from '../src/options.ts';
import { sharedInstance } from '../src/instance.ts';
import { LAYOUTS } from '../src/layouts.ts';
import { koffi } from '../src/koffi.ts';
import { loadLibrary, VulkanError, type Argument, type FunctionName, type Library } from '../src/library.ts';
import { pack, unpack, type StructName } from '../src/structs.ts';

type Name = keyof Library;
type Call = (...values: Argument[]) => unknown;
type Failure = Extract<keyof typeof VK, `ERROR_${string}`>;
type Properties = typeof LAYOUTS.PhysicalDeviceProperties;

export interface Counts {
  readonly submits: number;
  /** Those that were recorded, not those that ran. */
  readonly dispatches: number;
  readonly barriers: number;
  /** Of memory, and of any object but a descriptor set. */
  readonly allocations: number;
}

/** What a device claims in place of the truth. */
export type Pretence = { readonly name: string } & {
  readonly [Field in keyof (Properties['words'] & Properties['longs'])]?: number;
};

const LOCAL = VK.MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
const VISIBLE = VK.MEMORY_PROPERTY_HOST_VISIBLE_BIT;
const COHERENT = VK.MEMORY_PROPERTY_HOST_COHERENT_BIT;
const CACHED = VK.MEMORY_PROPERTY_HOST_CACHED_BIT;

const DISCRETE_MEMORY = Object.entries({
  system: 0,
  protected: LOCAL | 0x20,
  local: LOCAL,
  coherent: VISIBLE | COHERENT,
  cached: VISIBLE | CACHED,
  window: LOCAL | VISIBLE | COHERENT,
});

export const fieldsOf = <Struct extends StructName>(name: Struct, value: Argument) => unpack(name, value as Buffer);

export class WatchedVulkan {
  readonly driver: Driver;
  /** The sizes of the allocations that have not been freed. */
  readonly live = new Map<Argument, number>();
  /** Of each pipeline. */
  readonly stageFlags: number[] = [];
  readonly #library: Record<Name, Call> = { ...loadLibrary() };
  readonly #calls: Name[] = [];

  constructor(options: VulkanOptions = {}) {
    this.intercept('vkAllocateMemory', (real, values) => {
      const result = real(...values);
      this.live.set((values[3] as BigUint64Array)[0], fieldsOf('MemoryAllocateInfo', values[1]).allocationSize);
      return result;
    });
    this.intercept('vkFreeMemory', (real, values) => (this.live.delete(values[1]), real(...values)));
    this.intercept('vkCreateComputePipelines', (real, values) => {
      this.stageFlags.push(fieldsOf('ComputePipelineCreateInfo', values[3])['stage.flags']);
      return real(...values);
    });
    const counted = (Object.keys(this.#library) as Name[]).map((name) => [
      name,
      (...values: Argument[]) => (this.#calls.push(name), this.#library[name](...values)),
    ]);
    const vk: Library = Object.fromEntries(counted);
    this.driver = driverOver((validates) => ({ ...sharedInstance(validates), vk }), { validate: true, ...options });
  }

  /** Gives a function that undoes this. */
  intercept(name: Name, replacement: (real: Call, values: Argument[]) => unknown): () => void {
    const real = this.#library[name];
    this.#library[name] = (...values) => replacement(real, values);
    return () => (this.#library[name] = real);
  }

  /** Gives a function that undoes this. */
  fail(name: FunctionName, failure: Failure, when: (values: Argument[]) => boolean = () => true): () => void {
    return this.intercept(name, (real, values) => {
      if (when(values)) throw new VulkanError(name, VK[failure]);
      return real(...values);
    });
  }

  count(name: Name): number {
    return this.#calls.filter((each) => each === name).length;
  }

  async during(action: () => unknown): Promise<Counts> {
    const start = this.#calls.length;
    await action();
    const count = (names: RegExp) => this.#calls.slice(start).filter((name) => names.test(name)).length;
    return {
      submits: count(/QueueSubmit/),
      dispatches: count(/CmdDispatch/),
      barriers: count(/Barrier/),
      allocations: count(/Create|AllocateMemory|AllocateCommandBuffers/),
    };
  }

  /** Lists these in place of the system's devices. Each is really the first of those. */
  pretendDevices(...pretences: readonly Pretence[]): this {
    const first = new BigUint64Array(1);
    this.intercept('vkEnumeratePhysicalDevices', (real, [instance, count, list]) => {
      real(instance, new Uint32Array(1), null);
      real(instance, Uint32Array.of(1), first);
      (count as Uint32Array)[0] = pretences.length;
      pretences.forEach((_, at) => (list as Buffer | null)?.writeBigUInt64LE(BigInt(at), 8 * at));
      return VK.SUCCESS;
    });
    for (const name of Object.keys(this.#library) as Name[]) {
      if (/GetPhysicalDevice|EnumerateDevice|CreateDevice/.test(name))
        this.intercept(name, (real, [, ...rest]) => real(first[0], ...rest));
    }
    this.intercept('vkGetPhysicalDeviceProperties', (real, [device, struct]) => {
      real(device, struct);
      const { name, ...fields } = pretences[Number(device)];
      const { words, longs, others } = LAYOUTS.PhysicalDeviceProperties;
      const offsets: Record<string, number> = { ...words, ...longs };
      (struct as Buffer).write(`${name}\0`, others.deviceName);
      for (const [field, value] of Object.entries(fields)) (struct as Buffer).writeUInt32LE(value, offsets[field]);
    });
    return this;
  }

  /**
   * Offers the kinds of memory that a discrete GPU does. The host sees the cached kind only as it was when last
   * invalidated. Gives a list, which grows, of the kind of each allocation.
   */
  pretendDiscreteMemory(): string[] {
    const [chosen, kinds] = [[] as string[], new Map<Argument, string>()];
    const shadows = new Map<number, readonly [seen: Uint8Array, real: Uint8Array]>();
    let memoryTypeIndex = 0;
    this.intercept('vkGetPhysicalDeviceMemoryProperties', (real, [device, value]) => {
      const [struct, { words, others }] = [value as Buffer, LAYOUTS.PhysicalDeviceMemoryProperties];
      real(device, struct);
      const flagsOf = (at: number) => struct.readUInt32LE(others.memoryTypes + at * LAYOUTS.MemoryType.bytes);
      while ((flagsOf(memoryTypeIndex) & (VISIBLE | COHERENT)) !== (VISIBLE | COHERENT)) memoryTypeIndex++;
      struct.writeUInt32LE(DISCRETE_MEMORY.length, words.memoryTypeCount);
      struct.set(
        pack('MemoryType', ...DISCRETE_MEMORY.map(([, propertyFlags]) => ({ propertyFlags }))),
        others.memoryTypes,
      );
    });
    this.intercept('vkGetBufferMemoryRequirements', (real, values) => {
      real(...values);
      (values[2] as Buffer).writeInt32LE(-1, LAYOUTS.MemoryRequirements.words.memoryTypeBits);
    });
    this.intercept('vkAllocateMemory', (real, [device, info, allocator, memory]) => {
      const asked = fieldsOf('MemoryAllocateInfo', info);
      const [kind] = DISCRETE_MEMORY[asked.memoryTypeIndex];
      chosen.push(kind);
      const result = real(device, pack('MemoryAllocateInfo', { ...asked, memoryTypeIndex }), allocator, memory);
      kinds.set((memory as BigUint64Array)[0], kind);
      return result;
    });
    this.intercept('vkMapMemory', (real, values) => {
      const [result, memory, address] = [real(...values), values[1], values[5] as BigUint64Array];
      if (kinds.get(memory) !== 'cached') return result;
      const seen = new Uint8Array(this.live.get(memory) ?? 0);
      shadows.set(Number(memory), [seen, new Uint8Array(koffi().view(address[0], seen.length))]);
      address[0] = koffi().address(seen);
      return result;
    });
    this.intercept('vkInvalidateMappedMemoryRanges', (real, values) => {
      const shadow = shadows.get(fieldsOf('MappedMemoryRange', values[2]).memory);
      shadow?.[0].set(shadow[1]);
      return real(...values);
    });
    return chosen;
  }
}
