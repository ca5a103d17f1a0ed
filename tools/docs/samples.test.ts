import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createSession } from '@weft/api';
import { toolOrSkip } from '@weft/host-tools/testing';
import { afterAll, expect, test } from 'vitest';
import { markdownFiles, readPage } from './markdown.ts';
import { ARITH } from './models.ts';
import { checkTypes, install, runCommand, runScript } from './project.ts';
import { samplesOf } from './samples.ts';
import { SETUPS } from './setups.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'weft-docs-')));
install(root);
afterAll(() => rmSync(root, { recursive: true }));

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

const pages = [...new Set([...Object.keys(SETUPS), ...markdownFiles('packages')])].map((page) => {
  const { given = {}, unrun = {}, excerpts = [], ...setup } = SETUPS[page] ?? {};
  const keys = [...Object.keys(given), ...Object.keys(unrun), ...excerpts];
  const samples = readPage(page)
    .blocks.flatMap(samplesOf)
    .map((sample, index) => {
      const picks = (key) => sample.text.includes(key);
      const isScript = ['js', 'ts'].includes(sample.kind) && !excerpts.some(picks);
      const prelude = given[Object.keys(given).find(picks)] ?? '';
      const script = isScript && { name: `sample-${index}.${sample.kind}`, text: `${sample.text}\n` };
      if (script && prelude) script.text = `${prelude}\n${script.text}`;
      return { ...sample, script, isRun: ![...Object.keys(unrun), ...excerpts].some(picks) };
    });
  return { page, folder: join(root, 'pages', page), samples, keys, ...setup };
});

function writeScripts({ folder, samples }) {
  return samples.flatMap(({ script }) => {
    if (script) write(join(folder, script.name), script.text);
    return script ? [join(folder, script.name)] : [];
  });
}

async function runSample(folder, { kind, text, name, script }) {
  if (script) return runScript(folder, script.name);
  if (kind === 'command') return runCommand(folder, text);
  if (kind !== 'file')
    throw new Error(`nothing runs ${kind}; list it under \`unrun\` in tools/docs/setups.ts\n${text}`);
  write(join(folder, name), text);
  return '';
}

// A page's samples run in their order and in one folder, as a reader would run them.
test.for(pages.filter(({ samples }) => samples.some(({ isRun }) => isRun)).map((page) => [page.page, page]))(
  'the samples of %s run, and print what it says',
  async ([, page], context) => {
    const { folder, samples, files = {}, commands = [], target } = page;
    if (target) {
      const flags = [`--iree-hal-target-backends=${target}`, '--iree-rocm-target=gfx942'];
      await toolOrSkip(context, () => createSession(flags).compile(ARITH));
    }
    mkdirSync(folder, { recursive: true });
    for (const [name, contents] of Object.entries(files)) write(join(folder, name), contents);
    writeScripts(page);
    for (const command of commands) await runCommand(folder, command);
    for (const sample of samples.filter(({ isRun }) => isRun)) {
      expect(await runSample(folder, sample), sample.text).toMatch(sample.prints ?? '');
    }
  },
);

// This comes second, since some scripts import a folder that an earlier sample writes.
test('the scripts have no type errors', async () => {
  await expect(checkTypes(root, pages.flatMap(writeScripts))).resolves.toBeUndefined();
});

test('each entry of a setup picks out one sample', () => {
  const counts = pages.flatMap(({ page, samples, keys }) =>
    keys.map((key) => [page, key, samples.filter(({ text }) => text.includes(key)).length]),
  );
  expect(counts.filter(([, , count]) => count !== 1)).toEqual([]);
});

test('a page that says something else is caught', () => {
  const [script] = samplesOf({ language: 'js', text: 'console.log(shape); // [ 1, 3 ]\nconsole.log(type); // f32' });
  const outputs = ['[ 1, 3 ]\nf32', '[ 1, 30 ]\nf32', 'f32\n[ 1, 3 ]', '[ 1, 3 ]'];
  expect(outputs.map((output) => script.prints.test(output))).toEqual([true, false, false, false]);
  const [command] = samplesOf({ language: 'console', text: '$ weft run\nEXEC @...\n2xf32=1 2' });
  expect(['EXEC @f\n2xf32=1 2\n', 'EXEC @f\n2xf32=1 2 3\n'].map((text) => command.prints.test(text))).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['weft', '@weft/api'],
  ['weft/runtime', '@weft/runtime'],
  ['weft/ort', '@weft/ort'],
])('the page on the API names every export of %s', async (_, name) => {
  const page = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');
  const exports = Object.keys(await import(name)).filter((key) => key !== 'default');
  expect(exports.filter((key) => !new RegExp(`\`${key}[\`(]`).test(page))).toEqual([]);
});
