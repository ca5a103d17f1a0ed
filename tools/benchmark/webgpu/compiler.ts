// A worker that compiles an .onnx file for `webgpu`, so that the compiler is in no contestant's memory.
import { createSession } from '@weft/api';
import { readModule, type Signature } from '@weft/module-format';
import { answerMessages } from '../contestants/messages.ts';
import type { ModelFile } from './offer.ts';

export interface CompileRequest {
  readonly file: ModelFile;
  readonly flags: readonly string[];
}

export interface Compiled {
  readonly module: Blob;
  readonly signature: Signature;
}

answerMessages(async ({ file: { name, url }, flags }: CompileRequest): Promise<Compiled> => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name} cannot be read: the server answered ${response.status}`);
  const source = new Uint8Array(await response.arrayBuffer());
  const session = createSession(['--iree-hal-target-backends=webgpu', ...flags]);
  const module = await session.compile(source, { name: name.endsWith('.onnx') ? name : `${name}.onnx` });
  const { targets } = await readModule(module);
  return { module: new Blob([module]), signature: targets[0].functions[0].signature };
});
