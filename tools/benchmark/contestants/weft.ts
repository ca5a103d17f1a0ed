// Weft as a contestant: a module that was compiled earlier, with no option but the thread count.
import { load, type Tensor } from '@weft/runtime';
import { compete } from './contestant.ts';

compete<Tensor>(async ({ location, threads }) => {
  const model = await load(location, { threads });
  if (model.threads !== threads) throw new Error(`Weft will not run on ${threads} threads: ${model.notes.join('; ')}`);
  return {
    run: async (inputs) => (await model.run(...inputs))[0],
    async decode(inputs, past) {
      const [logits, ...cache] = await model.run(...inputs, ...past);
      return { logits, cache };
    },
  };
});
