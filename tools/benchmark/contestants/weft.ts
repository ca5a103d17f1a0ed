// Weft as a contestant: a module that was compiled earlier, with no option but the thread count.
import { load, type DeviceTensor } from '@weft/runtime';
import { compete } from './contestant.ts';

compete<DeviceTensor>(async ({ location, threads }) => {
  const model = await load(location, { threads });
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
});
