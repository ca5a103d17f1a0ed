import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeExports } from './exports.ts';
import { publishedPackages } from './published.ts';
import { differences } from './stored-reports.ts';

const DECLARATIONS = {
  'core/index.d.ts': `export { load, Model } from './load.ts'; export * as ops from './ops.ts';`,
  'core/load.d.ts': `
    interface Options { readonly threads?: number; }
    /** Loads. */
    export declare function load(path: string, options?: Options): Model;
    export declare class Model { #private; private cache; run(input: number): number; }
    export declare function helper(): void;`,
  'core/ops.d.ts': `export declare const add: (a: number, b: number) => number;`,
  'product/index.d.ts': `export { load as open } from 'core'; export type { Model } from 'core';`,
};

/** Describes the two packages, with one piece of their text replaced. */
function describeWith(from = '', to = '') {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'weft-api-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(DECLARATIONS)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text.replace(from, to));
  }
  const entryOf = (name: string) => join(root, name, 'index.d.ts');
  const packages = ['core', 'product'].map((name) => ({
    name,
    folder: join(root, name),
    entries: new Map([[name, entryOf(name)]]),
    commands: [],
  }));
  return describeExports(packages, { core: [entryOf('core')] });
}

test('a report has each export with its signature, and the types that those mention', () => {
  const { reports, undocumented } = describeWith();
  expect(reports.get('core')?.split('\n')).toEqual([
    '# core',
    'class Model {',
    '  run(input: number): number',
    '}',
    'function load(path: string, options?: Options): Model',
    'namespace ops {',
    '  const add: (a: number, b: number) => number',
    '}',
    '',
    '# Not exported, but part of a signature',
    'interface Options {',
    '  readonly threads?: number',
    '}',
    '',
  ]);
  expect(reports.get('product')).toBe('# product\n(type only) Model from core\nload as open from core\n');
  expect(undocumented).toEqual(['core: Model']);
});

test.each([
  ['an argument', 'path: string', 'path: URL', 'function load(path: string, options?: Options): Model'],
  ['a method', 'input: number', 'input: bigint', 'Model > run(input: number): number'],
  [
    'a type that is not exported',
    'threads?',
    'threads',
    '(Not exported, but part of a signature) Options > readonly threads?: number',
  ],
  ['a member of a namespace', 'const add', 'const plus', 'ops > const add: (a: number, b: number) => number'],
  ['a class that becomes only a type', 'load, Model', 'load, type Model', 'class Model'],
])('a change to %s is a difference', (_, from, to, gone) => {
  const found = differences(describeWith().reports, describeWith(from, to).reports);
  expect(found).toEqual(['core', `  - ${gone}`, expect.stringMatching(/^ {2}\+ /)]);
});

test.each([
  ['a comment', 'Loads.', 'Opens.'],
  ['a private member', 'private cache', 'private store'],
  ['what no entry exports', 'helper()', 'helper(count: number)'],
])('a change to %s is none', (_, from, to) => {
  expect(differences(describeWith().reports, describeWith(from, to).reports)).toEqual([]);
});

test('no package publishes its test helpers', () => {
  const entries = publishedPackages().flatMap((each) => [...each.entries.keys()]);
  expect(entries).toEqual(expect.arrayContaining(['weft', 'weft/runtime', '@weft/ir-core']));
  expect(entries.filter((entry) => entry.endsWith('/testing'))).toEqual([]);
});
