// A framework in a Python process, which takes a line of JSON and answers with one. See python_peer.py.
import { createInterface } from 'node:readline';
import { tensorBytes, tensorFromBytes, WeftError, type ElementType, type Tensor } from '@weft/module-format';
import { startPython } from '../../benchmark/python.ts';
import { PeerRefusal } from './language.ts';

export interface EncodedTensor {
  readonly type: ElementType;
  readonly shape: readonly number[];
  readonly base64: string;
}

export function encodeTensor(tensor: Tensor): EncodedTensor {
  return { type: tensor.type, shape: tensor.shape, base64: Buffer.from(tensorBytes(tensor)).toString('base64') };
}

export class PythonPeer {
  private process: { send(line: string): void; lines: AsyncIterator<string> } | undefined;

  constructor(private readonly module: string) {}

  /** One call. `program` is whatever the module takes. */
  async run(program: unknown, inputs: readonly Tensor[]): Promise<Tensor[]> {
    const { send, lines } = (this.process ??= await this.start());
    send(JSON.stringify({ program, inputs: inputs.map(encodeTensor) }));
    const line = await lines.next();
    if (line.done) {
      this.process = undefined;
      throw new PeerRefusal('the framework crashed');
    }
    const answer = JSON.parse(line.value) as { results: EncodedTensor[] } | { refusal: string };
    if ('refusal' in answer) throw new PeerRefusal(answer.refusal);
    return answer.results.map(({ type, shape, base64 }) => tensorFromBytes(type, shape, Buffer.from(base64, 'base64')));
  }

  private async start() {
    const child = startPython(this.module);
    // The end of its output reports either.
    for (const emitter of [child, child.stdin]) emitter.on('error', () => undefined);
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    if ((await lines.next()).done)
      throw new WeftError(
        `could not start ${this.module}; set PYTHON to one that has its framework (see docs/fuzzing.md)`,
      );
    return { send: (line: string) => void child.stdin.write(`${line}\n`), lines };
  }
}
