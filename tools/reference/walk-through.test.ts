import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { main as weft } from '@weft/cli';
import { capturing } from '@weft/cli/testing';
import { fileCheck } from '@weft/ir-core/testing';
import { main as opt } from '@weft/opt';
import { afterAll, expect, test } from 'vitest';

const page = readFileSync(new URL('../../docs/extending.md', import.meta.url), 'utf8');
const walkThrough = page.split(/^## /m).find((section) => section.startsWith('Walk-through'));
const blocks = (language) =>
  [...walkThrough.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);

const folder = mkdtempSync(join(tmpdir(), 'weft-walk-through-'));
afterAll(() => rmSync(folder, { recursive: true }));
const files = { 'norm.mjs': blocks('js').join('\n'), 'model.mlir': blocks('mlir')[0] };
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

const sessions = blocks('console').flatMap((block) => block.split(/^\$ /m).slice(1));

test('the walk-through runs both commands', () => {
  expect(new Set(sessions.map((session) => session.split(' ')[0]))).toEqual(new Set(['weft', 'weft-opt']));
});

test.each(sessions.map((session) => session.split(/\n(.*)/s, 2)))(
  '%s prints what the page says',
  async (line, printed) => {
    const [command, ...words] = line.match(/(?:[^\s']|'[^']*')+/g);
    const args = words.map((word) =>
      word.replaceAll("'", '').replace(/norm\.mjs|model\.mlir/, (name) => join(folder, name)),
    );
    const outcome = await capturing(command === 'weft' ? weft : opt)(args);
    expect(outcome).toMatchObject({ status: 0, stdout: printed, stderr: '' });
    if (command === 'weft-opt') fileCheck(outcome.stdout, files['model.mlir']);
  },
);
