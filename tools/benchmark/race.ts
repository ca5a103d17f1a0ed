// Times Weft and onnxruntime-web on one workload. A shared machine's speed can halve from one second to the next, so the
// two take many short turns, and only neighbouring turns are compared.
import { setTimeout as sleep } from 'node:timers/promises';
import { compareTensors } from '@weft/tensor-io';
import { FreshProcess } from './fresh-process.ts';
import type { CallAnswer, CallRequest, Engine } from './time-calls.ts';

/** Long enough for V8 to have optimised either engine's code. */
const WARM_UP_SECONDS = 1;
const TURN_SECONDS = 0.1;
/** Before each turn, the other engine's threads get this long to stop spinning. */
const SETTLE_MS = 60;

/** Each engine's median time for a call, in one pair of turns. */
export type Turn = Record<Engine, number>;

/** Runs `count` pairs of turns in two fresh processes, once their results are known to agree. */
export async function race(workload: string, threads: number, count: number): Promise<Turn[]> {
  const start = (engine: Engine) =>
    new FreshProcess<CallRequest, CallAnswer>(new URL('./time-calls.ts', import.meta.url), [
      engine,
      workload,
      `${threads}`,
    ]);
  const processes = { weft: start('weft'), peer: start('peer') };
  const warmUp = async (engine: Engine) => {
    const { result = new Float32Array() } = await processes[engine].ask({
      seconds: WARM_UP_SECONDS,
      wantsResult: true,
    });
    return { type: 'f32', shape: [result.length], data: result } as const;
  };
  try {
    const difference = compareTensors(await warmUp('weft'), await warmUp('peer'));
    if (difference) throw new Error(`${workload}: Weft and onnxruntime-web disagree: ${difference}`);
    const turns: Turn[] = [];
    while (turns.length < count) {
      const turn = { weft: NaN, peer: NaN };
      for (const engine of turns.length % 2 === 0 ? (['weft', 'peer'] as const) : (['peer', 'weft'] as const)) {
        await sleep(SETTLE_MS);
        turn[engine] = (await processes[engine].ask({ seconds: TURN_SECONDS })).medianMs;
      }
      turns.push(turn);
    }
    return turns;
  } finally {
    await Promise.all([processes.weft.end(), processes.peer.end()]);
  }
}
