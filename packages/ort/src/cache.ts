// Keeps what the compiler made. A cache that is damaged or can't be written only costs a compile, so nothing here throws.
import { messageOf, type ByteSource } from '@weft/module-format';
import { SOURCES_DIGEST, VERSION } from './build-identity.baked.ts';
import { digestOf } from './digest.ts';
import { env } from './env.ts';
import type { Log } from './log.ts';
import { openStore, type Store } from './stores.ts';

/** Gives all that an entry depends on, besides the compiler. It is not called if there is no cache. */
export type Identity = () => Promise<unknown>;

export class ModuleCache {
  readonly #store: Store | undefined;
  readonly #log: Log;

  private constructor(store: Store | undefined, log: Log) {
    this.#store = store;
    this.#log = log;
  }

  static async open(log: Log): Promise<ModuleCache> {
    const { cache, cacheDir } = env.weft;
    const opening = cache ? openStore(cacheDir) : undefined;
    return new ModuleCache(await opening?.catch((error: unknown) => void warnOfFault(log, error)), log);
  }

  /** What `use` makes of the entry, which it must check. Undefined if there is none, or `use` throws. */
  async read<T>(identity: Identity, use: (entry: ByteSource) => Promise<T>): Promise<T | undefined> {
    try {
      const entry = await this.#store?.open(await keyOf(identity));
      return entry && (await use(entry).finally(entry.close));
    } catch (error) {
      this.#log.info(`compiling again, as a cached entry can't be used: ${messageOf(error)}`);
      return undefined;
    }
  }

  async write(identity: Identity, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const { cacheSize } = env.weft;
    try {
      if (bytes.length <= cacheSize) await this.#store?.write(await keyOf(identity), bytes, cacheSize);
      else if (this.#store) this.#log.warn(`not caching ${bytes.length} bytes, as env.weft.cacheSize is ${cacheSize}`);
    } catch (error) {
      warnOfFault(this.#log, error);
    }
  }

  /** A value that JSON can hold: the cached one, or else the one that `make` gives. */
  async remember<T>(identity: Identity, make: () => Promise<T>): Promise<T> {
    const seal = async (value: T) => digestOf([await keyOf(identity), value]);
    const cached = await this.read(identity, async (entry) => {
      const { value, digest } = JSON.parse(new TextDecoder().decode(await entry.read(0, entry.size)));
      if (digest !== (await seal(value))) throw new Error('it fails its digest');
      return value as T;
    });
    if (cached !== undefined) return cached;
    const value = await make();
    if (this.#store)
      await this.write(identity, new TextEncoder().encode(JSON.stringify({ value, digest: await seal(value) })));
    return value;
  }
}

async function keyOf(identity: Identity): Promise<string> {
  return digestOf([VERSION, SOURCES_DIGEST, await identity()]);
}

/** An application may create many sessions, and needs to hear of each fault once. */
const reported = new Set<string>();

function warnOfFault(log: Log, error: unknown): void {
  const message = `compiled models can't be cached, so each start compiles again: ${messageOf(error)}`;
  const kind = message.replace(/[0-9a-f]{64}\S*/g, '');
  if (!reported.has(kind)) log.warn(message);
  reported.add(kind);
}
