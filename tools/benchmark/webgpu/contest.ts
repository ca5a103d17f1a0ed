// Races Weft and the peer on one model, each in a worker of its own.
import { messageOf, type Signature, type Tensor } from '@weft/module-format';
import { Helper } from '../contestants/messages.ts';
import { methodsBy, type GpuSettings, type Job, type Methods, type Request } from '../contestants/protocol.ts';
import { median } from '../median.ts';
import { byRelativeError, relativeError } from '../relative-error.ts';
import { alternate, beginAlike, checkAlike, ratioOf, type Judge, type Schedule } from '../turns.ts';
import type { Compiled, CompileRequest } from './compiler.ts';
import type { ModelFile } from './offer.ts';
import { workloadOf, type Sizes, type Workload } from './workload.ts';

export interface Entry {
  readonly file: ModelFile;
  readonly signature: Signature;
  readonly sizes: Sizes;
  /** The most relative error between the engines' results. */
  readonly tolerance: number;
}

export interface Figures {
  readonly weftMs: number;
  readonly peerMs: number;
  /** How many times as long the peer takes. */
  readonly speedUp: number;
  readonly error: number;
  /** What the peer ran with, and what it could not use. */
  readonly settings: string;
}

export interface Watcher {
  readonly signal: AbortSignal;
  onProgress(step: string): void;
}

interface Contestant extends Methods {
  end(): void;
}

type Stints = Omit<Schedule, 'turns'>;

const STINTS: Stints = { warmUp: { seconds: 0.5, calls: 3 }, turn: { seconds: 0.2, calls: 3 } };

/** Counted in tokens, so that both engines are always at the same context. */
const DECODING_STINTS: Stints = { warmUp: { seconds: 0, calls: 8 }, turn: { seconds: 0, calls: 5 } };

/** A call ends only once its results are on the host, so a short pause will do between turns. */
const SETTLE_MS = 60;

export async function compile(request: CompileRequest, signal: AbortSignal): Promise<Compiled> {
  const compiler = new Helper<CompileRequest>('compiler.js', signal);
  return (await compiler.ask(request).finally(() => compiler.end())) as Compiled;
}

async function start(engine: 'weft' | 'peer', job: Job, signal: AbortSignal): Promise<Contestant> {
  const helper = new Helper<Request>(`webgpu-${engine}.js`, signal);
  const name = engine === 'weft' ? 'Weft' : 'onnxruntime-web';
  const methods = methodsBy((request) =>
    helper.ask(request).catch((error: unknown) => {
      helper.end();
      throw new Error(`${name}: ${messageOf(error)}`);
    }),
  );
  await methods.load(job);
  return { ...methods, end: () => helper.end() };
}

/** The peer's settings that could matter for this model, in this browser. */
function settingsToTry({ inputs, cacheNames }: Workload): (keyof GpuSettings)[] {
  const applies: Record<keyof GpuSettings, boolean> = {
    graphCapture: !cacheNames,
    channelsFirst: !cacheNames && inputs.some(({ shape }) => shape.length > 3),
    jspi: 'Suspending' in WebAssembly,
  };
  return (Object.keys(applies) as (keyof GpuSettings)[]).filter((setting) => applies[setting]);
}

/** Turns each setting on in turn, and keeps it if the peer is then faster and its result still passes `check`. */
async function fastestPeer(
  job: Job,
  workload: Workload,
  check: (result: Tensor) => string | undefined,
  stints: Stints,
  { signal, onProgress }: Watcher,
): Promise<{ peer: Contestant; settings: string }> {
  const attempt = async (settings: GpuSettings) => {
    const peer = await start('peer', { ...job, gpuSettings: settings }, signal);
    await peer.begin(workload.inputs);
    const difference = check(await peer.result());
    if (difference) {
      peer.end();
      throw new Error(`the results disagree: ${difference}`);
    }
    await peer.time(stints.warmUp);
    return { peer, settings, ms: await peer.time(stints.turn) };
  };
  onProgress('starting onnxruntime-web');
  let best = await attempt({});
  const unusable: string[] = [];
  for (const setting of settingsToTry(workload)) {
    onProgress(`trying onnxruntime-web with ${SETTING_NAMES[setting]}`);
    // It refuses to capture a graph that it runs partly on the CPU.
    const tried = await attempt({ ...best.settings, [setting]: true }).catch(console.warn);
    signal.throwIfAborted();
    if (!tried) {
      unusable.push(`cannot use ${SETTING_NAMES[setting]}`);
      continue;
    }
    const [faster, slower] = tried.ms < best.ms ? [tried, best] : [best, tried];
    slower.peer.end();
    best = faster;
  }
  const kept = (Object.keys(best.settings) as (keyof GpuSettings)[]).map((setting) => SETTING_NAMES[setting]);
  return { peer: best.peer, settings: [kept.join(', ') || 'default', ...unusable].join('; ') };
}

const SETTING_NAMES: Record<keyof GpuSettings, string> = {
  graphCapture: 'graph capture',
  channelsFirst: 'NCHW',
  jspi: 'JSPI',
};

export async function contest(entry: Entry, turns: number, watcher: Watcher): Promise<Figures> {
  const { file, signature, sizes, tolerance } = entry;
  const [workload, ending] = [workloadOf(signature, sizes), new AbortController()];
  const [signal, { onProgress }] = [AbortSignal.any([watcher.signal, ending.signal]), watcher];
  const { inputs, dims, cacheNames } = workload;
  const [stints, judge]: [Stints, Judge] = [cacheNames ? DECODING_STINTS : STINTS, byRelativeError(tolerance)];

  onProgress('compiling');
  const flags = Object.entries(dims ?? {}).map(([name, size]) => `--dim=${name}=${size}`);
  const location = URL.createObjectURL((await compile({ file, flags }, signal)).module);
  try {
    onProgress('starting Weft');
    const weft = await start('weft', { location, threads: 1 }, signal);
    await weft.begin(inputs);
    const result = await weft.result();
    const job = { location: file.url, threads: 1, dims, cacheNames };
    const { peer, settings } = await fastestPeer(job, workload, (each) => judge(result, each), stints, {
      signal,
      onProgress,
    });

    onProgress('timing');
    const rivals = [weft, peer];
    await beginAlike(rivals, inputs, judge);
    const pause = () => new Promise<void>((resume) => setTimeout(resume, SETTLE_MS));
    const [ours, theirs] = await alternate(rivals, { ...stints, turns }, pause);
    await checkAlike(rivals, judge);
    const error = relativeError(await weft.result(), await peer.result());
    return { weftMs: median(ours), peerMs: median(theirs), speedUp: ratioOf(theirs, ours), error, settings };
  } finally {
    ending.abort();
    URL.revokeObjectURL(location);
  }
}
