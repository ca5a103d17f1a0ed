// Runs the examples' commands in Node, and checks what they print.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { assertRanking, assertTraining, CASES, EXPECTED } from './answers.ts';

export const inExamples = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Gives a script's standard output, and throws if it fails. */
export async function runScript(script: string, ...args: string[]): Promise<string> {
  const flags = ['--import=tsx', '--conditions=weft-source'];
  const options = { cwd: inExamples('..'), timeout: 600_000 };
  return (await promisify(execFile)(process.execPath, [...flags, inExamples(script), ...args], options)).stdout;
}

export async function checkSearchCommand(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'weft-notes-'));
  try {
    for (const [name, text] of Object.entries(CASES.notes)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), text);
    }
    const output = await runScript('search/main.ts', folder, CASES.query);
    const found = [...output.matchAll(/^ {2}(\d\.\d+) {2}(.*)\n {2}(.*)/gm)];
    assertRanking(
      found.map(([, score, , text]) => ({ text, score: Number(score) })),
      EXPECTED.search,
    );
    assert.equal(found[1][2], `${join(folder, 'kitchen/bread.txt')}:3`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function checkChatCommand(): Promise<void> {
  assert.equal(await runScript('chat/main.ts', CASES.question, `--tokens=${CASES.tokens}`), `${EXPECTED.chat}\n`);
}

export async function checkTrainCommand(): Promise<void> {
  const rows = [...(await runScript('train/main.ts')).matchAll(/([\d.]+) +([\d.]+)%/g)];
  assertTraining(rows.map(([, loss, percent]) => ({ loss: Number(loss), accuracy: Number(percent) / 100 })));
}
