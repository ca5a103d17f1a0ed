// The command: trains a digit classifier from random weights, with a step that JAX exported.
import { readFile } from 'node:fs/promises';
import { compile } from '@weft/api';
import { readNpz } from '@weft/tensor-io';
import { train } from './training.ts';

const EPOCHS = 20;

const digits = await readNpz(await readFile(new URL('digits.npz', import.meta.url)));
const model = await compile(new URL('training.mlir', import.meta.url));

console.log('Epoch      Loss  Held-out accuracy');
let epoch = 0;
for await (const { loss, accuracy } of train(model, digits, EPOCHS)) {
  console.log(`${String(++epoch).padStart(5)}  ${loss.toFixed(6)}  ${(100 * accuracy).toFixed(1)}%`);
}
await model.dispose();
