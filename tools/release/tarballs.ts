// Packs the built packages. pnpm adds the licence, fills in the workspace's versions, and calls pnpmfile.cjs.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.ts';
import { readPackage, workspacePackages, workspaceRoot } from './workspace.ts';

/** The path of each package's tarball, by the package's name. */
export type Tarballs = ReadonlyMap<string, string>;

/** Packs `weft`, which builds itself as it is packed, and each public package. */
export async function pack(folder: string): Promise<Tarballs> {
  const packages = [readPackage(workspaceRoot), ...workspacePackages().filter(({ manifest }) => !manifest.private)];
  const manifests = packages.map(({ manifest }) => manifest);
  mkdirSync(folder, { recursive: true });
  const filters = manifests.map(({ name }) => `--filter=${name}`);
  await run('npm', ['run', '-s', 'pnpm', '--', ...filters, 'pack', `--pack-destination=${folder}`], workspaceRoot);
  return new Map(
    manifests.map(({ name, version }) => [name, join(folder, `${name.replace('@weft/', 'weft-')}-${version}.tgz`)]),
  );
}
