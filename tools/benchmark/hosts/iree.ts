// The real IREE as a contestant: a Python process, which is sent the inputs that the others make for themselves.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { tensorFromBytes, type Tensor } from '@weft/module-format';
import { makeInputs } from '../contestants/inputs.ts';
import { methodsBy, type Request } from '../contestants/protocol.ts';
import { startPython } from '../python.ts';
import { type Contestant, peakMegabytesOf } from './host.ts';

/** With its data in base64. */
type JsonTensor = Omit<Tensor, 'data'> & { readonly data: string };

function toJson({ data, ...tensor }: Tensor): JsonTensor {
  return { ...tensor, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64') };
}

export function startIree(): Contestant {
  const startTime = performance.now();
  const child = startPython('tools.benchmark.real_iree.contestant');
  const ended = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (request: Request): Promise<unknown> => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await lines.next();
    if (line.done) throw new Error(`IREE's process ended during "${request.method}"`);
    return JSON.parse(line.value);
  };
  return {
    ...methodsBy(ask),
    async begin(specs) {
      await ask({ method: 'begin', argument: makeInputs(specs).map(toJson) });
      return 0;
    },
    async result() {
      const { type, shape, data } = (await ask({ method: 'result' })) as JsonTensor;
      return tensorFromBytes(type, shape, new Uint8Array(Buffer.from(data, 'base64')));
    },
    startTime,
    processId: child.pid,
    peakMegabytes: async () => peakMegabytesOf(child.pid),
    async end() {
      child.kill();
      await ended;
    },
  };
}
