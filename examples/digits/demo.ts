// Compiles the digit classifier that train.py exported, and runs it on images that training never saw.
import { readFile } from 'node:fs/promises';
import { compile, tensorToNumbers } from '@weft/api';
import { compareTensors, readNpz } from '@weft/tensor-io';

const SIDE = 8;
const CLASSES = 10;
const MOST_INK = 16;
const SHADES = ' ░▒▓█';
const CARD_WIDTH = 2 * SIDE + 3;
const CARDS_IN_A_ROW = 4;
const TIMED_RUNS = 51;

const read = (name: string) => readFile(new URL(name, import.meta.url));
const { images, labels, probabilities } = Object.fromEntries(await readNpz(await read('held_out.npz')));

const start = performance.now();
const model = await compile(await read('digits.mlir'), { name: 'digits.mlir' });
console.log(
  `Compiled digits.mlir, a CNN trained in JAX, to WebAssembly in ${(performance.now() - start).toFixed(0)} ms.\n`,
);

const [result] = await model.run(images);
const scores = tensorToNumbers(result);
const pixels = tensorToNumbers(images);
const answers = tensorToNumbers(labels).map((label, index) => {
  const row = scores.slice(index * CLASSES, (index + 1) * CLASSES);
  const confidence = Math.max(...row);
  return { index, label, digit: row.indexOf(confidence), confidence };
});
const right = answers.filter(({ digit, label }) => digit === label);
const wrong = answers.filter(({ digit, label }) => digit !== label);

/** An image, two characters to a pixel, above the answer for it. */
function card({ index, label, digit, confidence }: (typeof answers)[number]): string[] {
  const shade = (ink: number) => SHADES[Math.round((ink / MOST_INK) * (SHADES.length - 1))].repeat(2);
  const rows = Array.from({ length: SIDE }, (_, y) => {
    const first = (index * SIDE + y) * SIDE;
    return pixels
      .slice(first, first + SIDE)
      .map(shade)
      .join('');
  });
  return [...rows, `  ${digit} (${(100 * confidence).toFixed(0)}%) ${digit === label ? '✓' : `✗ is ${label}`}`];
}

const cards = [...right.slice(0, 2 * CARDS_IN_A_ROW - 1), ...wrong.slice(0, 1)].map(card);
for (let first = 0; first < cards.length; first += CARDS_IN_A_ROW) {
  const row = cards.slice(first, first + CARDS_IN_A_ROW);
  const lines = row[0].map((_, line) =>
    row
      .map((each) => each[line].padEnd(CARD_WIDTH))
      .join('')
      .trimEnd(),
  );
  console.log(`${lines.join('\n')}\n`);
}

async function medianTime(input: typeof images): Promise<string> {
  const times: number[] = [];
  while (times.length < TIMED_RUNS) {
    const before = performance.now();
    await model.run(input);
    times.push(performance.now() - before);
  }
  return `${times.sort((a, b) => a - b)[TIMED_RUNS >> 1].toFixed(3)} ms`;
}

const count = answers.length;
const difference = compareTensors(result, probabilities);
const oneImage = { ...images, shape: [1, SIDE, SIDE], data: images.data.subarray(0, SIDE * SIDE) };
console.log(`Accuracy  ${((100 * right.length) / count).toFixed(1)}% (${right.length} of ${count} held-out images)`);
console.log(`JAX       ${difference ? `disagrees: ${difference}` : `agrees on all ${scores.length} probabilities`}`);
console.log(`Time      ${await medianTime(images)} for all ${count}, ${await medianTime(oneImage)} for one (medians)`);
await model.dispose();
process.exitCode = difference ? 1 : 0;
