import { expect, test } from 'vitest';
import { faultsIn } from './contents.ts';

const manifest = {
  license: 'Apache-2.0',
  engines: { node: '>=20.19' },
  sideEffects: false,
  exports: { '.': { types: './dist/index.d.ts', default: './dist/index.js' } },
  dependencies: { '@scope/code': '1.0.0', types: '1.0.0' },
  peerDependencies: { addon: '*' },
};

const sound = {
  'package.json': JSON.stringify(manifest),
  'README.md': '',
  LICENSE: '',
  'dist/index.js': `import 'node:fs'; export * from '@scope/code/part'; const text = "import 'quoted'";`,
  'dist/index.d.ts': "export * from './public.ts';",
  'dist/public.d.ts': "export type A = import('types').A | import('addon').A;",
  'dist/inner.d.ts': "import 'only-for-development';",
};

test.for<[Record<string, string | undefined>, ...string[]]>([
  [{}],
  [{ LICENSE: undefined }, 'LICENSE is missing'],
  [{ 'package.json': JSON.stringify({ ...manifest, engines: undefined }) }, 'package.json has no "engines"'],
  [{ 'dist/testing.js': '' }, 'dist/testing.js is only for tests'],
  [{ 'dist/lazy.js': "await import('other');" }, 'dist/lazy.js imports other, which is no dependency'],
  [{ 'dist/native.js': "import 'addon';" }, 'dist/native.js imports addon, which is no dependency'],
  [{ 'dist/index.js': '' }, 'nothing imports the dependency @scope/code'],
  [
    { 'dist/public.d.ts': "export * from './inner.js'; import 'types'; import '../../src/far.ts';" },
    'dist/public.d.ts imports ../../src/far.ts, which is not packed',
    'dist/inner.d.ts imports only-for-development, which is no dependency',
  ],
])('the faults of a tarball with %j', ([changes, ...faults]) => {
  const files = Object.entries({ ...sound, ...changes }).filter(([, text]) => text !== undefined);
  expect(faultsIn(new Map(files))).toEqual(faults);
});
