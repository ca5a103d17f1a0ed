// The packages that a release has, and the entries that each one's tarball exports.
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { readPackage, sourceEntries, WEFT_MODULES, workspacePackages, workspaceRoot } from '../release/workspace.ts';
import type { Manifest, Package } from '../release/workspace.ts';

export interface Published {
  readonly name: string;
  /** What lies under this folder is described in this package's report. */
  readonly folder: string;
  /** The source file behind each name that it may be imported by. */
  readonly entries: ReadonlyMap<string, string>;
  readonly commands: readonly string[];
}

/** What one of Weft's packages needs of another, and no user should import. */
const INTERNAL = './internal';

const { hooks }: { hooks: { beforePacking(manifest: Manifest): Manifest } } = createRequire(import.meta.url)(
  '../release/pnpmfile.cjs',
);

/** The root package, `weft`, comes last. It has no source of its own. */
export function publishedPackages(): Published[] {
  const sources = sourceEntries();
  const describe = ({ folder, manifest }: Package, sourceOf: (subpath: string) => string): Published => {
    const { name, exports = {}, bin = {} } = hooks.beforePacking(structuredClone(manifest));
    const entries = Object.keys(exports)
      .filter((subpath) => subpath !== INTERNAL)
      .map((subpath): [string, string] => {
        const source = sources.get(sourceOf(subpath));
        if (!source) throw new Error(`${name} exports ${subpath}, which has no source`);
        return [name + subpath.slice(1), source];
      });
    return { name, folder, entries: new Map(entries), commands: Object.keys(bin) };
  };
  const root = { ...readPackage(workspaceRoot), folder: join(workspaceRoot, 'dist') };
  return [
    ...workspacePackages()
      .filter(({ manifest }) => !manifest.private)
      .map((each) => describe(each, (subpath) => each.manifest.name + subpath.slice(1))),
    describe(root, (subpath) => WEFT_MODULES[subpath === '.' ? 'index' : basename(subpath)]),
  ];
}
