// Tokens a second on `llvm-cpu`, beside onnxruntime-node's and beside the limit that memory sets.
import { median } from '../median.ts';
import { ratioOf, withContestants } from '../race.ts';
import { withMemoryReader } from '../read-memory.ts';
import { formatRatio, NATIVE_PEER, printHeading, printRow } from '../tables.ts';
import type { Decoder } from './catalogue.ts';
import { CONTEXTS, formatRate, timeTokens } from './decoding.ts';
import { atLeast, type Part, type Verdict } from './part.ts';

export const nativeDecoding: Part<Decoder> = {
  name: 'native-decoding',
  title: 'Native: decoding',
  models: ({ decoders, nativeDecoders }) => [...decoders, ...nativeDecoders],
  run: ({ library, node, threads: threadCounts, schedule: { turns } }, models) =>
    withMemoryReader(async (readerOf) => {
      const rates = ['Weft', NATIVE_PEER].map((engine) => `${engine} (tokens/s)`);
      const memory = ['Read for a token (MB)', 'Bandwidth (GB/s)', "Weft's share of it"];
      printHeading('Model', 'Threads', 'Context', ...rates, 'Speed-up', ...memory);
      const verdicts: Verdict[] = [];
      for (const model of models) {
        const speedUps: number[] = [];
        for (const threads of threadCounts) {
          await withContestants(node, await library.nativeRivals(model, threads), async (rivals) => {
            for (const context of CONTEXTS) {
              // A buffer of the same size gets as much help from the last cache as the model can.
              const bytes = model.bytesRead(context);
              const [weft, peer, limit] = await timeTokens(rivals, model, context, turns, readerOf(bytes, threads));
              const [speedUp, share] = [ratioOf(peer, weft), ratioOf(limit, weft)];
              const speed = [formatRate(weft), formatRate(peer), formatRatio(speedUp)];
              const reading = [bytes, bytes / median(limit)].map((count) => (count / 1e6).toFixed(0));
              printRow(model.title, threads, context, ...speed, ...reading, `${(100 * share).toFixed(0)}%`);
              speedUps.push(speedUp);
            }
          });
        }
        verdicts.push(atLeast(`${model.title}, at worst: native`, Math.min(...speedUps), 1, 1.5));
      }
      return verdicts;
    }),
};
