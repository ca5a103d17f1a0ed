// Finds and opens the files that lie beside a generated module, wherever a bundler has put it.

import { messageOf, recogniseFile, toByteSource, WeftError } from '@weft/module-format';
import type { ModuleSource } from '@weft/runtime';
import { openLocation, type OpenLocation } from '@weft/runtime/internal';
import { FINGERPRINTED_BYTES, fingerprintOf, type DataFile } from '../src/description.ts';

export type Source = ModuleSource | URL | string;

export interface LocatedFile extends DataFile {
  /** Holds the `new URL` expression that bundlers follow. Gives nothing in a bundle that has no `import.meta`. */
  locate(): URL | undefined;
  readonly fingerprint?: string;
}

const DATA_KINDS: readonly string[] = ['weft', 'safetensors', 'irpa'];

/** A classic script knows its URL only while it first runs. */
const scriptUrl = (globalThis.document?.currentScript as HTMLScriptElement | null | undefined)?.src;

function besideBundle(name: string): URL | string {
  const base = scriptUrl || globalThis.location?.href;
  if (base && /^(https?|file):/.test(base)) return new URL(name, base);
  return typeof __dirname === 'string' ? `${__dirname}/${name}` : name;
}

/** Opens `given`, or else the file in its usual place. `option` is the one that gives it. */
export async function openDataFile(
  file: LocatedFile,
  option: string,
  given?: Source,
  signal?: AbortSignal,
): Promise<OpenLocation> {
  const source = given ?? file.locate() ?? besideBundle(file.name);
  let opened: OpenLocation | undefined;
  try {
    opened =
      typeof source === 'string' || source instanceof URL
        ? await openLocation(source, file.size, signal)
        : held(source);
    const start = await opened.read(0, Math.min(FINGERPRINTED_BYTES, opened.size));
    const name = opened.name ?? 'the given data';
    const found = recogniseFile(start);
    if (found?.kind === 'web-page')
      throw new WeftError(`${name} is a web page, which some servers send for a missing file`);
    if (found && !DATA_KINDS.includes(found.kind))
      throw new WeftError(`${name} is ${found.description}; ${found.advice}`);
    // Another compilation's weights could have other inputs and outputs than the declared ones.
    if (file.fingerprint && fingerprintOf(start) !== file.fingerprint) {
      throw new WeftError(`${name} is not the file that was compiled with this code`);
    }
    return opened;
  } catch (cause) {
    await opened?.close();
    signal?.throwIfAborted();
    const notes = given === undefined ? advice(file, option, String(source)) : [];
    throw new WeftError([`cannot load ${file.name}: ${messageOf(cause)}`, ...notes].join('\nnote: '), { cause });
  }
}

function held(source: ModuleSource): OpenLocation {
  const bytes = toByteSource(source);
  const [read, pieces] = [bytes.read.bind(bytes), bytes.pieces?.bind(bytes)];
  return { name: bytes.name, size: bytes.size, read, pieces, close: async () => {} };
}

function advice({ name }: DataFile, option: string, location: string): string[] {
  const extension = name.slice(name.lastIndexOf('.'));
  const remedy = location.includes('/.vite/deps/')
    ? "Vite moved this package away from its files; list it in `optimizeDeps.exclude` in Vite's configuration"
    : `some bundlers leave it behind; copy ${name} from the model's folder to the bundle's, as esbuild does with ` +
      `'FOLDER/*${extension}' --loader:${extension}=copy --entry-names='[name]'`;
  return [remedy, `or say where it is, with load({ ${option}: url })`];
}
