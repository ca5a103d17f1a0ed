import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { workspaceRoot } from '../release/workspace.ts';
import { markdownFiles, readPage } from './markdown.ts';

const pages = new Map(markdownFiles().map((path) => [path, readPage(path)]));

function resolves(page, link) {
  const [file, anchor] = link.split('#').map(decodeURIComponent);
  const target = file ? join(dirname(page), file) : page;
  if (target.startsWith('..') || !existsSync(join(workspaceRoot, target))) return false;
  // GitHub shows a folder's README below its files.
  return !anchor || (pages.get(target) ?? pages.get(join(target, 'README.md')))?.anchors.includes(anchor) === true;
}

test('every relative link and anchor resolves', () => {
  const relative = [...pages].flatMap(([page, { links }]) =>
    links.filter((link) => !/^[a-z]+:/.test(link)).map((link) => [page, link]),
  );
  expect(relative.length).toBeGreaterThan(300);
  expect(relative.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test('a missing file or anchor does not', () => {
  expect(resolves('docs/api.md', '../README.md#speed')).toBe(true);
  expect(['nothing.md', '#nothing', 'limits.md#nothing'].filter((link) => resolves('docs/api.md', link))).toEqual([]);
});

test('the README leads to every page of the docs', () => {
  const linked = pages.get('README.md').links.map((link) => link.split('#')[0]);
  expect(markdownFiles('docs').filter((page) => !linked.includes(page))).toEqual([]);
});
