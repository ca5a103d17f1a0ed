import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

it("runs the example in Weft's README", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(new URL('../../README.md', import.meta.url), 'utf8'));
  const flags = ['--import=tsx', '--conditions=weft-source', '--input-type=module'];
  const output = execFileSync(process.execPath, flags, { cwd: new URL('.', import.meta.url), input: example });
  expect(`${output}`).toBe('It is a 1\n');
});
