// A driver for tests, which runs AArch64 code under qemu. library-host.c is the other end of its pipes.
import { spawn, spawnSync, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { WeftError } from '@weft/module-format';
import type { ByteRange, Device, Driver } from '@weft/runtime';
import { nativeDriver } from '../src/driver.ts';

export const EMULATED_TRIPLE = 'aarch64-linux-gnu';

const [COMPILER, QEMU] = [`${EMULATED_TRIPLE}-gcc`, 'qemu-aarch64'];

export const emulatingDriver: Driver = {
  ...nativeDriver,
  createDevice: ({ code }, { threads = 1 }) => new EmulatedDevice(code[0].bytes, threads),
};

/** The emulator's arguments, up to those of the host. */
let hostArguments: readonly string[] | undefined;

function buildHost(): string[] {
  outputOf(QEMU, '--version');
  const [source, host] = ['library-host.c', '../node_modules/.cache/library-host'].map((path) =>
    fileURLToPath(new URL(path, import.meta.url)),
  );
  // Another process may be running the host, or building it too.
  const draft = `${host}.${randomUUID()}`;
  mkdirSync(dirname(host), { recursive: true });
  outputOf(COMPILER, source, '-ldl', '-o', draft);
  renameSync(draft, host);
  return ['-L', resolve(outputOf(COMPILER, '-print-file-name=libc.so.6').trim(), '../..'), host];
}

function outputOf(program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  if (status !== 0) throw new WeftError(`cannot run ${program}: ${error?.message ?? stderr}`);
  return stdout;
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
  #lastAnswer: Promise<Uint8Array> = Promise.resolve(new Uint8Array());

  constructor(
    library: Uint8Array,
    readonly threads: number,
  ) {
    const args = [...(hostArguments ??= buildHost()), `${threads}`, `${library.length}`];
    this.#host = spawn(QEMU, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    // The next read reports a host that has died.
    this.#host.stdin.on('error', () => {}).write(library);
    this.#output = this.#host.stdout[Symbol.asyncIterator]();
    this.#ending = new Promise((resolve) =>
      this.#host.on('exit', (status, signal) => resolve(signal ?? `status ${status}`)),
    );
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
