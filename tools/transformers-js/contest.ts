// Runs one task on each engine of a host: starts it, checks its answer against onnxruntime's, and times it in turns.
import { join } from 'node:path';
import { WeftError } from '@weft/module-format';
import { takeTurns, type Schedule, type Timed, type Times } from '../benchmark/race.ts';
import { withScratchFolder } from '../benchmark/scratch-folder.ts';
import type { Contestant, Engine, Host } from './hosts.ts';
import type { Answer, DataType, Reply, Request } from './protocol.ts';
import { differenceOf, toleranceOf, type Task } from './tasks.ts';

export interface Setting {
  readonly dataType: DataType;
  readonly threads: number;
  readonly schedule: Schedule;
}

/** Times are in milliseconds. */
export interface Figures {
  /** From the start to the first result, with an empty cache. */
  readonly coldStart: number;
  /** The same, in a second process that finds what the first has cached. */
  readonly warmStart: number;
  readonly times: Times;
  /** The most by which any of its answers differed from onnxruntime's first. */
  readonly difference: number;
}

/** One engine's part in a contest. */
class Entry implements Timed {
  readonly answers: Answer[] = [];
  private contestant: Contestant | undefined;

  constructor(
    readonly engine: Engine,
    private readonly host: Host,
    private readonly cache: string,
  ) {}

  get processId(): number | undefined {
    return this.contestant?.processId;
  }

  /** Ends any earlier process. Gives the time to the first result. */
  async start({ name: task, model }: Task, { dataType, threads }: Setting): Promise<number> {
    const { engine, host } = this;
    await this.end();
    this.contestant = await host.start(engine, this.cache);
    const job = { task, model, models: host.models, dataType, threads, provider: engine.provider };
    await this.ask({ method: 'begin', job });
    return performance.now() - this.contestant.startTime;
  }

  time: Timed['time'] = async (stint) => (await this.ask({ method: 'time', stint })).milliseconds as number;

  async ask(request: Request): Promise<Reply> {
    const reply = await (this.contestant as Contestant).ask(request);
    if (reply.error !== undefined) throw new WeftError(`${this.engine.title} failed: ${reply.error}`);
    if (reply.answer) this.answers.push(reply.answer);
    return reply;
  }

  async end(): Promise<void> {
    await this.contestant?.end();
    this.contestant = undefined;
  }
}

/** The figures of each of the host's engines. It throws unless their answers agree. */
export function contest(host: Host, task: Task, setting: Setting): Promise<Figures[]> {
  return withScratchFolder(async (scratch) => {
    const entries = host.engines.map((engine, at) => new Entry(engine, host, join(scratch, `${at}`)));
    const tolerance = toleranceOf(task, setting.dataType);
    try {
      const starts: Pick<Figures, 'coldStart' | 'warmStart'>[] = [];
      for (const entry of entries) {
        starts.push({ coldStart: await entry.start(task, setting), warmStart: await entry.start(task, setting) });
        check(entry, entries[0], tolerance);
      }
      const times = await takeTurns(entries, setting.schedule);
      // A first call replays no plan, and runs code that V8 has yet to optimise.
      for (const entry of entries) await entry.ask({ method: 'answer' });
      return entries.map((entry, at) => ({
        ...starts[at],
        times: times[at],
        difference: check(entry, entries[0], tolerance),
      }));
    } finally {
      await Promise.all(entries.map((entry) => entry.end()));
    }
  });
}

/** Gives the greatest difference. */
function check({ engine, answers }: Entry, { answers: [expected] }: Entry, tolerance: number): number {
  const differences = answers.map((answer) => differenceOf(answer, expected));
  const wrong = answers.find((_, at) => !(differences[at] <= tolerance));
  if (!wrong) return Math.max(...differences);
  const lines = Object.keys(expected).flatMap((name) => {
    const [got, wanted] = [wrong, expected].map((answer) => answer[name] ?? []);
    const difference = differenceOf({ got }, { got: wanted });
    const begin = (values: readonly number[]): string =>
      values
        .slice(0, 32)
        .map((each) => +each?.toPrecision(5))
        .join(' ');
    return difference <= tolerance ? [] : `  ${name}, by ${difference}:\n    ${begin(got)}\n    ${begin(wanted)}`;
  });
  throw new WeftError(`${engine.title} differs from onnxruntime by more than ${tolerance}\n${lines.join('\n')}`);
}
