// What the executor needs from a driver.

import type { CodeVariant, KernelEntry } from '@weft/module-format';

/** A run of bytes in a device's memory. */
export interface ByteRange {
  readonly address: number;
  readonly size: number;
}

/** What plans for a device must keep within. */
export interface DeviceLimits {
  /** The most multiply-adds in one call of a kernel, as far as its items can be parted. */
  readonly largestChunk?: number;
  /** The most bytes in a buffer that a kernel is given. */
  readonly largestBuffer?: number;
  /** A binding starts at a multiple of this many bytes. A slice that doesn't is copied. */
  readonly bindingAlignment?: number;
  /** For a device that checks or orders its kernels: a dispatch's scalars end with the bytes from each binding to its buffer's end. */
  readonly needsExtents?: boolean;
  /** For a call that has a signal, and so must be stopped soon wherever it is. */
  readonly whenAbortable?: {
    readonly largestChunk?: number;
    /** A table ends with the command that takes it past this many multiply-adds. By default, 10¹¹. */
    readonly largestTable?: number;
  };
}

/** What a command table asks of a device. */
export interface Effort {
  /** In multiply-adds. Copying a word counts as one. */
  readonly work: number;
  /** Those that it dispatches. */
  readonly kernels: ReadonlySet<number>;
}

/** Gives addresses to one call's buffers, while it is planned. */
export interface Allocator {
  /** The end of all that has been handed out, if that is one run of memory. */
  readonly peak: number;
  allocate(bytes: number): number;
  free(address: number, bytes: number): void;
}

/** For a device whose memory is many buffers. Its addresses are its own affair, but that a byte offset may be added to one. */
export interface AddressSpace {
  placeGlobal(bytes: number): number;
  /** The `occupied` ranges count as allocated, and may be freed. Equal ranges and requests must give equal addresses. */
  allocatorAround(occupied: readonly ByteRange[]): Allocator;
  /** Says that only the globals and the `occupied` ranges hold anything. With `poison`, the rest must now read as 0xFF. */
  beginCall(occupied: readonly ByteRange[], poison: boolean): void;
}

/**
 * A memory, and a way to run command tables on it. Operations take effect in order, but a device may put them
 * off until the next `read`, and report their failures there. Globals start as zeros. Other memory may hold anything.
 */
export interface Device {
  /** How many threads run kernels. */
  readonly threads: number;
  /** Whether kernels run on the calling thread. */
  readonly inline: boolean;
  /** The hardware that it is, where a driver has a choice. */
  readonly description?: string;
  /** Why the device runs as it does, where that may surprise. */
  readonly notes: readonly string[];
  /** Without this, memory is flat, and has 32-bit addresses. */
  readonly addressSpace?: AddressSpace;
  /** The lowest address of a flat memory that the executor may use: a multiple of 64. */
  readonly firstAddress: number;
  /** Without these, any buffer that fits in memory will do, and a lone thread takes a dispatch whole. */
  readonly limits?: DeviceLimits;
  /** Makes every address below `end`, which is just past an allocator's peak, valid, keeping the contents. */
  reserve(end: number): void;
  /** Copies `bytes` in, and is done with them on returning. They start at a multiple of 64, and end at one or end a tensor. */
  write(address: number, bytes: Uint8Array): void;
  /** Copies from the start of one of the caller's own buffers on the device, such as a `GPUBuffer`. The range is a whole tensor. */
  copyIn?(range: ByteRange, buffer: object): void;
  /** Copies to the start of such a buffer, and puts nothing off. */
  copyOut?(range: ByteRange, buffer: object): void;
  /**
   * Runs a command table (see `readCommands`). A table never changes, so a device may keep it by identity. If it
   * `isAbortable`, a `read` follows at once, and the event loop should go on until that ends.
   */
  replay(table: Uint32Array, effort: Effort, isAbortable?: boolean): void;
  /** Skips what it can of the abortable table that is running, if one is. The `read` after it may then give anything. */
  interrupt?(): void;
  /** Gives up on a table that has been interrupted in vain. The `read` after it fails, and `dispose` does not wait for it. */
  abandon?(): void;
  /** For profiles, on a device that has a clock of its own: replays a table, and gives the milliseconds that it took there. */
  readonly timeReplay?: (table: Uint32Array) => Promise<number>;
  /**
   * Waits for all earlier operations, and returns a copy of each range that the caller may keep. Further operations may
   * be made meanwhile.
   */
  read(ranges: readonly ByteRange[]): Uint8Array[] | Promise<Uint8Array[]>;
  dispose(): void | Promise<void>;
}

/** The user's wishes. A driver ignores those that mean nothing to it. */
export interface DeviceOptions {
  /** How many threads to run kernels on. By default one for each core, up to eight. */
  readonly threads?: number;
  /** True runs kernels on the calling thread, and false on a worker. By default only small models run inline. */
  readonly inline?: boolean;
  /** False keeps to exactly specified arithmetic, even where the module and the engine have relaxed SIMD. */
  readonly relaxedSimd?: boolean;
}

/** What a driver is asked for. */
export interface DeviceRequest extends DeviceOptions {
  /** Which of the devices that it lists: `load` has checked that there is such a one. By default, the first that can run the program. */
  readonly ordinal?: number;
  /** Whether it should throw a `SoftwareDeviceError` rather than take a GPU that is only a program on the CPU. */
  readonly needsHardware?: boolean;
}

/** Something that a driver can run on. */
export interface DeviceListing {
  readonly description: string;
  /** Whether it is a GPU that is only a program on the CPU. */
  readonly isSoftware?: boolean;
}

/** What is known about a model's calls before the first is made. */
export interface Workload {
  /** Memory for the globals and the largest call whose shapes are known. */
  readonly bytes: number;
  /** Multiply-adds in the largest call, as far as they are known. */
  readonly work: number;
  /** False if no call can gain from a second thread. */
  readonly parallel: boolean;
}

/** The part of a target's program that a device runs. */
export interface DeviceProgram {
  /** Best first. */
  readonly code: readonly CodeVariant<Uint8Array<ArrayBuffer>>[];
  readonly kernels: readonly KernelEntry[];
  readonly workload: Workload;
}

/** Runs the programs of one target. */
export interface Driver {
  /** The name of its device. */
  readonly name: string;
  /** The name of that target, where the two differ. */
  readonly target?: string;
  /** Its place in the order of `Rank`. Without one, it has that of a later driver for its target, or else comes first. */
  readonly rank?: number;
  /** Throws an `IncompatibleCodeError` if this machine can run none of the code. */
  createDevice(program: DeviceProgram, request: DeviceRequest): Device | Promise<Device>;
  /** At least one, best first. Throws an `IncompatibleCodeError` that says what is missing, and how to get it. */
  listDevices?(): readonly DeviceListing[] | Promise<readonly DeviceListing[]>;
}
