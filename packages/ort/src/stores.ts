// Where cached entries lie: on disk in Node, and in Cache Storage in browsers. Anything here may fail.
import { CacheFolder } from '@weft/host-tools/cache-folder';
import { toByteSource } from '@weft/module-format';
import { openLocation, type OpenLocation } from '@weft/runtime/internal';

export interface Store {
  open(key: string): Promise<OpenLocation | undefined>;
  /** Then drops other entries, oldest first, until all take at most `limit` bytes. */
  write(key: string, bytes: Uint8Array<ArrayBuffer>, limit: number): Promise<void>;
}

export async function openStore(folder: string | undefined): Promise<Store> {
  if (globalThis.process?.getBuiltinModule !== undefined) return diskStore(new CacheFolder(folder, 'weft-ort'));
  if (!globalThis.caches) throw new Error('a page has Cache Storage only over HTTPS or from localhost');
  return browserStore(await caches.open('weft-ort'));
}

function diskStore(folder: CacheFolder): Store {
  return {
    open: (key) => openLocation(folder.use(key)).catch(() => undefined),
    async write(key, bytes, limit) {
      folder.write(key, bytes);
      folder.trim(limit);
    },
  };
}

/** A key must be an HTTP URL, even in an extension's page. Nothing is ever fetched from it. */
const KEY_PREFIX = 'https://weft.invalid/';

function browserStore(cache: Cache): Store {
  /** Cache Storage lists entries in the order in which they were put, and knows nothing of their use. */
  const trim = async (limit: number): Promise<void> => {
    let kept = 0;
    for (const request of [...(await cache.keys())].reverse()) {
      kept += Number((await cache.match(request))?.headers.get('Content-Length'));
      if (!(kept <= limit)) await cache.delete(request);
    }
  };
  return {
    async open(key) {
      const blob = await (await cache.match(KEY_PREFIX + key))?.blob();
      return blob && { ...toByteSource(blob), close: async () => {} };
    },
    async write(key, bytes, limit) {
      const put = () =>
        cache.put(KEY_PREFIX + key, new Response(bytes, { headers: { 'Content-Length': `${bytes.length}` } }));
      // The origin's quota may be less than the limit, and full of an earlier Weft's modules.
      await put().catch(async () => {
        await trim(SMALL_ENTRIES);
        await put();
      });
      await trim(limit);
    },
  };
}

/** What is spared when the quota is full: enough for the entry that describes the model being written. */
const SMALL_ENTRIES = 1 << 20;
