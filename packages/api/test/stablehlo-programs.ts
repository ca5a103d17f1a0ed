// Runs StableHLO programs that are written briefly.
import { tensorToNumbers } from '@weft/module-format';
import { parseTensor } from '@weft/tensor-io';
import { compile, createSession } from '../src/compile.ts';

/** `<2xf32>` is short for `tensor<2xf32>`, and `hlo.` for `stablehlo.`. */
export function spelt(source: string): string {
  return source.replace(/(?<![\w.>])<(?=[\w?!]+>)/g, 'tensor<').replace(/\bhlo\./g, 'stablehlo.');
}

/** The results of one call. Each input is as in `2xf32=1 2`. */
export async function run(source: string, inputs: readonly string[], flags: string[] = []): Promise<number[][]> {
  const model = await compile(spelt(source), { flags: ['--verify', ...flags], poison: true });
  try {
    return (await model.run(...inputs.map((input) => parseTensor(input)))).map(tensorToNumbers);
  } finally {
    await model.dispose();
  }
}

/** The text of the program at the end of the flow phase. */
export async function flowOf(source: string): Promise<string> {
  return new TextDecoder().decode(await createSession(['--compile-to=flow']).compile(spelt(source)));
}
