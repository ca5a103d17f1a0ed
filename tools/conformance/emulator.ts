// A driver that runs native code in another process, which may be an emulator. library-host.c is the other end.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { nativeDriver } from '@weft/api';
import { WeftError } from '@weft/module-format';
import type { ByteRange, Device, Driver } from '@weft/runtime';

export interface Emulator {
  /** Starts the host, once a library and a count of threads are added. */
  readonly command: readonly string[];
  /** Where libraries may be put. */
  readonly folder: string;
}

export function emulatingDriver(emulator: Emulator): Driver {
  return {
    ...nativeDriver,
    createDevice: ({ code }, { threads = 1 }) => new EmulatedDevice(emulator, code[0].bytes, threads),
  };
}

const [RESERVE, WRITE, REPLAY, READ] = [0, 1, 2, 3];

class EmulatedDevice implements Device {
  readonly inline = false;
  readonly notes = [];
  readonly firstAddress = 0;

  readonly #host: ChildProcessByStdio<Writable, Readable, null>;
  readonly #output: AsyncIterator<Buffer>;
  /** Says how the host ended, once it has. */
  readonly #ending: Promise<string>;
  #unread = Buffer.alloc(0);
  /** Answers come in the order of their requests. */
  #lastAnswer: Promise<unknown> = Promise.resolve();

  constructor(
    { command: [program, ...args], folder }: Emulator,
    library: Uint8Array,
    readonly threads: number,
  ) {
    const file = join(folder, `${randomUUID()}.so`);
    writeFileSync(file, library);
    this.#host = spawn(program, [...args, file, `${threads}`], { stdio: ['pipe', 'pipe', 'inherit'] });
    // The next read reports a host that has died.
    this.#host.stdin.on('error', () => {});
    this.#output = this.#host.stdout[Symbol.asyncIterator]();
    this.#ending = new Promise<string>((resolve) =>
      this.#host.on('exit', (status, signal) => resolve(signal ?? `status ${status}`)),
    ).finally(() => rmSync(file));
  }

  reserve(end: number): void {
    this.#send(RESERVE, end, 0);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#send(WRITE, address, bytes.length, bytes);
  }

  replay({ buffer, byteOffset, byteLength }: Uint32Array): void {
    this.#send(REPLAY, 0, byteLength, new Uint8Array(buffer, byteOffset, byteLength));
  }

  async read(ranges: readonly ByteRange[]): Promise<Uint8Array[]> {
    // The empty range is there to wait for.
    const answers = [...ranges, { address: 0, size: 0 }].map(({ address, size }) => {
      this.#send(READ, address, size);
      return (this.#lastAnswer = this.#lastAnswer.then(() => this.#receive(size)));
    });
    return (await Promise.all(answers)).slice(0, -1);
  }

  async dispose(): Promise<void> {
    this.#host.stdin.end();
    await this.#ending;
  }

  #send(kind: number, address: number, size: number, bytes: Uint8Array = new Uint8Array()): void {
    this.#host.stdin.write(Buffer.concat([new Uint8Array(Uint32Array.of(kind, address, size).buffer), bytes]));
  }

  async #receive(size: number): Promise<Uint8Array> {
    const chunks: Buffer[] = [this.#unread];
    for (let length = this.#unread.length; length <= size;) {
      const { done, value } = await this.#output.next();
      if (done) throw new WeftError(`the emulator ended with ${await this.#ending}`);
      chunks.push(value);
      length += value.length;
    }
    const all = Buffer.concat(chunks);
    this.#unread = all.subarray(size + 1);
    return new Uint8Array(all.subarray(0, size));
  }
}
