// Weft as a contestant: a module that was compiled earlier, with no option but the thread count and its driver.
import { load, type DeviceTensor, type Driver } from '@weft/runtime';
import type { Session } from './contestant.ts';
import type { Job } from './protocol.ts';

export async function weftSession(
  { location, threads }: Job,
  drivers: readonly Driver[],
): Promise<Session<DeviceTensor>> {
  const model = await load(location, { threads, drivers });
  if (model.threads !== threads) throw new Error(`Weft will not run on ${threads} threads: ${model.notes.join('; ')}`);
  return {
    run: async (inputs) => (await model.run(...inputs))[0],
    // The cache stays on the device.
    async decode(inputs, past) {
      const keep = past.map((_, at) => 1 + at);
      const donate = past.map((_, at) => inputs.length + at);
      const { results, kept } = await model.invoke([...inputs, ...past], { keep, donate });
      return { logits: results[0], cache: kept };
    },
  };
}
