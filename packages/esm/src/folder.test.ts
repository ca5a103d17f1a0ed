import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../test/models.ts';
import { writeEsModule } from './folder.ts';
import { BANNER } from './text.ts';

function version(number: number, others: Record<string, string | Blob> = {}) {
  const files = { [`weights-${number}.weft`]: `weights ${number}`, ...others };
  return new Map(Object.entries({ ...files, 'package.json': '{"type":"module"}', 'index.js': BANNER + number }));
}

function contentsOf(folder: string): Record<string, string> {
  return Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));
}

test("writing again replaces the earlier files, and keeps the user's files, fields and old parameters", async () => {
  const folder = join(temporaryFolder(), 'src', 'model');
  await writeEsModule(folder, version(1, { 'webgpu.js': BANNER, 'native.js': BANNER, 'w.irpa': 'first' }));
  const manifest = JSON.parse(contentsOf(folder)['package.json']);
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'mine', ...manifest }));
  for (const name of ['notes.txt', 'native.js', 'other.weft']) fs.writeFileSync(join(folder, name), 'mine');
  fs.appendFileSync(join(folder, 'index.js'), '; // formatted');

  await writeEsModule(folder, version(2));
  expect(contentsOf(folder)).toEqual({
    'index.js': `${BANNER}2`,
    'weights-2.weft': 'weights 2',
    'package.json': expect.stringContaining('"name": "mine"'),
    'w.irpa': 'first',
    'notes.txt': 'mine',
    'native.js': 'mine',
    'other.weft': 'mine',
  });
  await writeEsModule(folder, version(3, { 'w.irpa': 'second' }));
  expect(contentsOf(folder)['w.irpa']).toBe('second');
});

test.for([
  ['package.json', '{"name":"app"}'],
  ['package.json', 'null'],
  ['index.js', 'console.log(1)'],
  ['w.irpa', 'trained'],
])("the user's own %s is never replaced", async ([name, text]) => {
  for (const wasWritten of [false, true]) {
    const folder = temporaryFolder();
    if (wasWritten) await writeEsModule(folder, version(1, { 'w.irpa': 'first' }));
    fs.writeFileSync(join(folder, name), text);
    const before = contentsOf(folder);
    const writing = writeEsModule(folder, version(2, { 'w.irpa': 'second' }));
    await expect(writing).rejects.toThrow(`would overwrite ${join(folder, name)}`);
    expect(contentsOf(folder)).toEqual(before);
  }
});

test('neither a link nor a recorded path leads out of the folder', async () => {
  const [folder, outside] = [join(temporaryFolder(), 'model'), '../outside.js'];
  await writeEsModule(folder, version(1));
  fs.writeFileSync(join(folder, outside), BANNER);
  fs.writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ weft: { files: { 'index.js': '0', [outside]: '0' } } }),
  );
  await writeEsModule(folder, version(2));
  fs.symlinkSync(outside, join(folder, 'webgpu.js'));
  await expect(writeEsModule(folder, version(3, { 'webgpu.js': `${BANNER}3` }))).rejects.toThrow('would overwrite');
  expect(fs.readFileSync(join(folder, outside), 'utf8')).toBe(BANNER);
});

test.for([
  { stage: 'writing', name: 'missing/file.js' },
  // The name is allowed, but too long once it has the suffix of a file that is being replaced.
  { stage: 'moving', name: `${'x'.repeat(252)}.js` },
])('a failure in $stage leaves everything as it was', async ({ name }) => {
  const [folder, empty] = [temporaryFolder(), temporaryFolder()];
  await writeEsModule(folder, version(1));
  fs.writeFileSync(join(folder, `${'x'.repeat(252)}.js`), BANNER);
  const [before, broken] = [contentsOf(folder), version(2).set(name, BANNER)];
  await expect(writeEsModule(folder, broken)).rejects.toThrow(`cannot write ${folder}: `);
  expect(contentsOf(folder)).toEqual(before);
  await expect(writeEsModule(join(empty, 'a', 'b'), broken.set('missing/file.js', ''))).rejects.toThrow('cannot write');
  expect(fs.readdirSync(empty)).toEqual([]);
});

test('a write that was killed midway is no obstacle to the next, which clears it away once it is old', async () => {
  const [folder, other] = [temporaryFolder(), temporaryFolder()];
  await writeEsModule(folder, version(1, { 'w.irpa': 'first' }));
  await writeEsModule(other, version(2, { 'w.irpa': 'second' }));
  const staging = join(folder, '.weft-abc123');
  fs.cpSync(other, staging, { recursive: true });
  fs.renameSync(join(staging, 'w.irpa'), join(folder, 'w.irpa'));
  fs.utimesSync(staging, 0, 0);
  await writeEsModule(folder, version(3, { 'w.irpa': 'third' }));
  expect(fs.existsSync(staging)).toBe(false);
  expect(contentsOf(folder)['w.irpa']).toBe('third');
});
