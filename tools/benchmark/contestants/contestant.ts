// What every contestant does, whatever its engine and its host. It is bundled, so nothing else is in its process.
import type { Tensor } from '@weft/runtime';
import { median } from '../median.ts';
import { Random } from '../random.ts';
import { makeInput, makeInputs, SEED } from './inputs.ts';
import { answerMessages } from './messages.ts';
import type { InputSpec, Job, Methods, Request } from './protocol.ts';

/** A loaded model. `Cache` is whatever a decoder's keys and values are between two calls. */
export interface Session<Cache> {
  /** Gives the first result. */
  run(inputs: readonly Tensor[]): Promise<Tensor>;
  /** The cache is the last arguments, and all the results but the logits. */
  decode?(inputs: readonly Tensor[], cache: readonly (Tensor | Cache)[]): Promise<{ logits: Tensor; cache: Cache[] }>;
}

type Call = () => Promise<Tensor>;

/**
 * Fills the cache from a prompt, and then decodes a token a call. The context grows, so no engine ever sees a shape again.
 * The tokens are seeded, since a near tie between two logits could send engines that chose their own apart.
 */
async function decoder<Cache>(session: Session<Cache>, specs: readonly InputSpec[]): Promise<Call> {
  const random = new Random(SEED);
  const cacheSpecs = specs.filter(({ values }) => values === 'cache');
  let cache: readonly (Tensor | Cache)[] = cacheSpecs.map((spec) => makeInput(spec, random));
  let past = 0;
  const feed = async (count: number) => {
    const inputs = specs
      .slice(0, -cache.length)
      .map((spec) => makeInput({ ...spec, shape: [1, spec.values === 'ones' ? past + count : count] }, random, past));
    if (!session.decode) throw new Error('this engine does not decode');
    const step = await session.decode(inputs, cache);
    cache = step.cache;
    past += count;
    return step.logits;
  };
  await feed(cacheSpecs[0].shape[2]);
  return () => feed(1);
}

function methodsOf<Cache>(start: (job: Job) => Promise<Session<Cache>>): Methods {
  let session: Session<Cache>;
  let call: Call;
  let result: Tensor;
  return {
    async load(job) {
      session = await start(job);
    },
    async begin(specs) {
      const start = performance.now();
      if (specs.some(({ values }) => values === 'cache')) {
        call = await decoder(session, specs);
      } else {
        const inputs = makeInputs(specs);
        call = () => session.run(inputs);
      }
      const preparation = performance.now() - start;
      result = await call();
      return preparation;
    },
    result: async () => result,
    async time({ seconds, calls }) {
      const times: number[] = [];
      const end = performance.now() + seconds * 1000;
      for (let start = performance.now(); start < end || times.length < calls; start = performance.now()) {
        result = await call();
        times.push(performance.now() - start);
      }
      return median(times);
    },
  };
}

/** Only JSON leaves a page, so a tensor's data goes as base64. */
async function toJson(answer: Tensor | number | void): Promise<unknown> {
  if (typeof answer !== 'object') return answer;
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([answer.data.slice()]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return { ...answer, data: String(reader.result).split(',')[1] };
}

/** Answers requests: in Node those of the parent process, in a worker its messages, and in a page those made through the global `answer`. */
export function compete<Cache>(start: (job: Job) => Promise<Session<Cache>>): void {
  const methods = methodsOf(start);
  const answer = async ({ method, argument }: Request) => methods[method](argument as never);
  if (typeof process !== 'undefined') {
    process.on('message', async (request: Request) => process.send?.((await answer(request)) ?? null));
  } else if (typeof document === 'undefined') {
    answerMessages(answer);
  } else {
    Object.assign(globalThis, { answer: (request: Request) => answer(request).then(toJson) });
  }
}
