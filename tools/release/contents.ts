// Weft's own rules for what a tarball holds, and for its declared dependencies.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import ts from 'typescript';
import type { Manifest } from './workspace.ts';

/** The text of each file, by its path in the package. */
export type Files = ReadonlyMap<string, string>;

/** What is wrong, a line for each fault. */
export function faultsIn(files: Files): string[] {
  const manifest: Manifest = JSON.parse(files.get('package.json') ?? '{}');
  const { license, engines, sideEffects, exports = {} } = manifest;
  const fields = Object.entries({ license, engines, sideEffects });
  const isForTests = (path: string): boolean =>
    /\.test\.|(^|\/)(tests?|fixtures)\//.test(path) || (path.startsWith('dist/testing.') && !exports['./testing']);
  return [
    ...['README.md', 'LICENSE'].filter((path) => !files.has(path)).map((path) => `${path} is missing`),
    ...fields.filter(([, value]) => value === undefined).map(([field]) => `package.json has no "${field}"`),
    ...[...files.keys()].filter(isForTests).map((path) => `${path} is only for tests`),
    ...dependencyFaults(files, manifest),
  ];
}

function dependencyFaults(files: Files, manifest: Manifest): string[] {
  const { dependencies = {}, optionalDependencies, peerDependencies, exports = {} } = manifest;
  const declared = { ...dependencies, ...optionalDependencies, ...peerDependencies };
  const targets = Object.values(exports).flatMap((target) => (typeof target === 'string' ? target : target.types));
  // A declaration file that no entry reaches is one that no user's compiler reads.
  const reached = new Set([...files.keys()].filter((path) => path.endsWith('.js')));
  for (const target of targets) reached.add(posix.normalize(target));

  const [faults, used] = [new Array<string>(), new Set<string>()];
  for (const path of reached) {
    const isTypes = path.endsWith('.d.ts');
    for (const { fileName: specifier } of ts.preProcessFile(files.get(path) ?? '').importedFiles) {
      if (specifier.startsWith('.')) {
        const joined = posix.join(posix.dirname(path), specifier);
        const target = isTypes ? joined.replace(/\.[jt]s$/, '.d.ts') : joined;
        if (files.has(target)) reached.add(target);
        else faults.push(`${path} imports ${specifier}, which is not packed`);
      } else if (!isBuiltin(specifier)) {
        const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
        used.add(name);
        // A bundler would fail on an optional one that is absent, so code looks those up while running.
        if (!(name in (isTypes ? declared : dependencies)))
          faults.push(`${path} imports ${name}, which is no dependency`);
      }
    }
  }
  const unused = Object.keys(dependencies).filter((name) => !used.has(name));
  return [...faults, ...unused.map((name) => `nothing imports the dependency ${name}`)];
}
