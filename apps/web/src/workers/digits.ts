// The digit classifier of examples/digits, compiled once and kept loaded.
import { load, tensorToNumbers, WeftError, type Model } from '@weft/api';
import heldOut from '@weft/example-digits/held_out.npz?inline';
import source from '@weft/example-digits/digits.mlir?raw';
import { readNpz } from '@weft/tensor-io';
import { SIDE } from '../try/rasterise.ts';
import type { Report } from '../work/messages.ts';
import { browserSession, compileProgram } from './compilation.ts';

export interface Classifier {
  readonly compileMs: number;
  readonly moduleSize: number;
  /** Images that training never saw. */
  readonly samples: readonly { readonly label: number; readonly pixels: readonly number[] }[];
}

let model: Model | undefined;

export async function prepareDigits(_: undefined, report: Report): Promise<Classifier> {
  const start = performance.now();
  const program = { name: 'digits.mlir', source, companions: [], flags: [] };
  const { output, problems } = await compileProgram(browserSession(), program, { configure() {} }, report);
  if (!output) throw new WeftError(problems.map(({ text }) => text).join('\n'));
  const compileMs = performance.now() - start;
  await model?.dispose();
  model = await load(output, { threads: 1, inline: true });

  // The file is part of this script as a data: URL, which the policy does not let it fetch.
  const bytes = Uint8Array.from(atob(heldOut.slice(heldOut.indexOf(',') + 1)), (character) => character.charCodeAt(0));
  const { images, labels } = Object.fromEntries(await readNpz(bytes));
  const pixels = tensorToNumbers(images);
  const samples = tensorToNumbers(labels).map((label, at) => ({
    label,
    pixels: pixels.slice(at * SIDE * SIDE, (at + 1) * SIDE * SIDE),
  }));
  return { compileMs, moduleSize: output.length, samples };
}

/** The probability of each digit. */
export async function classify(pixels: readonly number[]): Promise<number[]> {
  // A worker that was replaced has lost its model.
  if (!model) await prepareDigits(undefined, () => undefined);
  const [result] = await (model as Model).run({ shape: [1, SIDE, SIDE], data: pixels });
  return tensorToNumbers(result);
}
