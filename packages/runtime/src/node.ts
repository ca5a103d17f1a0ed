// The few parts of Node that the runtime uses. They are looked up while running, so bundlers see no import to resolve.

interface FileHandle {
  stat(): Promise<{ size: number; isFile(): boolean }>;
  read(into: Uint8Array, offset: number, length: number, position: number): Promise<{ bytesRead: number }>;
  readFile(): Promise<Uint8Array>;
  close(): Promise<void>;
}

export interface NodeWorker {
  postMessage(message: unknown, transfer: Transferable[]): void;
  on(event: 'message' | 'messageerror' | 'error' | 'exit', listener: (value: unknown) => void): void;
  ref(): void;
  unref(): void;
  terminate(): Promise<unknown>;
}

interface Builtins {
  'fs/promises': { open(path: string | URL): Promise<FileHandle> };
  os: { availableParallelism(): number };
  worker_threads: { Worker: new (source: string, options: { eval: true; execArgv: [] }) => NodeWorker };
}

interface NodeGlobals {
  process?: { getBuiltinModule?<Name extends keyof Builtins>(name: Name): Builtins[Name] };
}

/** One of Node's own modules, or undefined in a browser. */
export function nodeBuiltin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  return (globalThis as unknown as NodeGlobals).process?.getBuiltinModule?.(name);
}
