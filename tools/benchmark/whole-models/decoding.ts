// Tokens a second, decoding with a cache of keys and values.
import type { Contestant } from '../hosts/host.ts';
import { median } from '../median.ts';
import { beginAlike, checkAlike, ratioOf, takeTurns, withContestants, type Timed, type Times } from '../race.ts';
import { formatRatio, PEER, printHeading, printRow } from '../tables.ts';
import type { Decoder } from './catalogue.ts';
import { atLeast, type Part, type Verdict } from './part.ts';

/** The lengths of the prompts, which are not timed. */
export const CONTEXTS = [32, 1000];

/** Turns are counted in tokens and not in seconds, so that both engines are always at the same context. */
const STINTS = { warmUp: { seconds: 0, calls: 8 }, turn: { seconds: 0, calls: 3 } };

/** The times of a token for Weft, the peer and then each yardstick, after a prompt of `context` tokens. */
export async function timeTokens(
  rivals: readonly Contestant[],
  model: Decoder,
  context: number,
  turns: number,
  ...yardsticks: Timed[]
): Promise<Times[]> {
  await beginAlike(rivals, model.inputs(context), model.judge);
  const times = await takeTurns([...rivals, ...yardsticks], { ...STINTS, turns });
  await checkAlike(rivals, model.judge);
  return times;
}

export const formatRate = (times: Times): string => (1000 / median(times)).toFixed(1);

export const decoding: Part<Decoder> = {
  name: 'decoding',
  title: 'Decoding',
  models: ({ decoders }) => decoders,
  async run({ library, hosts, threads: threadCounts, schedule: { turns } }, models) {
    printHeading('Model', 'Host', 'Threads', 'Context', 'Weft (tokens/s)', `${PEER} (tokens/s)`, 'Speed-up');
    const verdicts: Verdict[] = [];
    for (const model of models) {
      for (const host of hosts) {
        const speedUps: number[] = [];
        for (const threads of threadCounts) {
          await withContestants(host, await library.rivals(model, threads), async (contestants) => {
            for (const context of CONTEXTS) {
              const [weft, peer] = await timeTokens(contestants, model, context, turns);
              const rates = [weft, peer].map(formatRate);
              printRow(model.title, host.name, threads, context, ...rates, formatRatio(ratioOf(peer, weft)));
              speedUps.push(ratioOf(peer, weft));
            }
          });
        }
        verdicts.push(atLeast(`${model.title}, at worst: ${host.name}`, Math.min(...speedUps), 1, 1.5));
      }
    }
    return verdicts;
  },
};
