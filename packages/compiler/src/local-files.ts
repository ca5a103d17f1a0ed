// Writing files in Node. Its modules are looked up while running, so that bundlers see no import to resolve.
import { messageOf, WeftError } from '@weft/module-format';

interface Files {
  stat(
    path: string | URL,
    options: { bigint: true },
  ): Promise<{ dev: bigint; ino: bigint; mode: bigint; isFile(): boolean }>;
  realpath(path: string | URL): Promise<string>;
  writeFile(path: string | URL, parts: Iterable<Uint8Array>, options?: { mode?: number }): Promise<void>;
  rename(from: string | URL, to: string | URL): Promise<void>;
  rm(path: string | URL, options: { force: true }): Promise<void>;
}

function nodeFiles(): Files | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): Files } };
  return process?.getBuiltinModule?.('fs/promises');
}

/** Node takes a `file:` URL as an object only. */
function located(path: string): string | URL {
  return path.startsWith('file:') ? new URL(path) : path;
}

function statusOf(path: string) {
  return nodeFiles()
    ?.stat(located(path), { bigint: true })
    .catch(() => undefined);
}

export function hasFiles(): boolean {
  return nodeFiles() !== undefined;
}

/** Whether two paths lead to one existing file. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([statusOf(first), statusOf(second)]);
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** Replaces a file in one step, so that a failure leaves the earlier one whole. A link stays a link. */
export async function replaceFile(path: string, parts: readonly Uint8Array[]): Promise<void> {
  const files = nodeFiles() as Files;
  try {
    const status = await statusOf(path);
    if (status && !status.isFile()) return await files.writeFile(located(path), parts);
    const target = status ? await files.realpath(located(path)) : path;
    const temporary = located(`${target}.${crypto.randomUUID().slice(0, 8)}.tmp`);
    try {
      await files.writeFile(temporary, parts, { mode: status && Number(status.mode) });
      await files.rename(temporary, located(target));
    } finally {
      await files.rm(temporary, { force: true });
    }
  } catch (error) {
    // Node's messages are of the form `CODE: cause, call 'path'`.
    throw new WeftError(`cannot write ${path}: ${messageOf(error).replace(/^\w+: (.*?), \w+( .*)?$/s, '$1')}`);
  }
}
