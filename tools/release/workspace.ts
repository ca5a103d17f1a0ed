// The workspace's packages, and their manifests.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const workspaceRoot = fileURLToPath(new URL('../..', import.meta.url));

/** The workspace package behind each module in the `dist` of the root package, `weft`. */
export const WEFT_MODULES: Readonly<Record<string, string>> = {
  index: '@weft/api',
  runtime: '@weft/runtime',
  ort: '@weft/ort',
  'tensor-io': '@weft/tensor-io',
};

type Dependencies = Readonly<Record<string, string>>;

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly license?: string;
  readonly sideEffects?: boolean;
  readonly engines?: { readonly node?: string };
  readonly exports?: Readonly<Record<string, string | Readonly<Record<string, string>>>>;
  readonly browser?: Readonly<Record<string, string>>;
  readonly files?: readonly string[];
  readonly bin?: Readonly<Record<string, string>>;
  readonly dependencies?: Dependencies;
  readonly optionalDependencies?: Dependencies;
  readonly peerDependencies?: Dependencies;
}

export interface Package {
  readonly folder: string;
  readonly manifest: Manifest;
}

export function readPackage(folder: string): Package {
  return { folder, manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) };
}

/** Those under `apps` and `packages`. This needs no pnpm, which an install from git lacks. */
export function workspacePackages(): Package[] {
  const below = (folder: string): Package[] =>
    existsSync(join(folder, 'package.json'))
      ? [readPackage(folder)]
      : readdirSync(folder, { withFileTypes: true })
          .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules')
          .flatMap(({ name }) => below(join(folder, name)));
  return ['apps', 'packages'].flatMap((name) => below(join(workspaceRoot, name)));
}

/** The source file behind each name that a workspace package may be imported by. */
export function sourceEntries(): Map<string, string> {
  return new Map(
    workspacePackages().flatMap(({ folder, manifest }) =>
      Object.entries(manifest.exports ?? {}).map(([subpath, target]): [string, string] => [
        manifest.name + subpath.slice(1),
        join(folder, typeof target === 'string' ? target : target['weft-source']),
      ]),
    ),
  );
}
