// What the package's own tests share: a fresh cache and `env` for each, and some small models.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node, tensor, tensorType, writeModel, type Fields } from '@weft/input-onnx/testing';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { env, InferenceSession, Tensor } from '../src/index.ts';

/** Call once in a file. `messages` has what the present test has logged. */
export function useFreshSetting() {
  const setting = { folder: '', cacheDir: '', messages: [] as string[] };
  beforeEach(() => {
    const [{ logLevel }, flags] = [env, { ...env.weft }];
    setting.folder = mkdtempSync(join(tmpdir(), 'weft-test-'));
    setting.cacheDir = env.weft.cacheDir = join(setting.folder, 'cache');
    setting.messages = [];
    const warn = vi.spyOn(console, 'warn').mockImplementation((message: string) => void setting.messages.push(message));
    return () => {
      warn.mockRestore();
      vi.unstubAllEnvs();
      env.logLevel = logLevel;
      Object.assign(env.weft, { cacheDir: undefined }, flags);
      for (const key of Object.keys(env.wasm)) Reflect.deleteProperty(env.wasm, key);
      rmSync(setting.folder, { recursive: true });
    };
  });
  return setting;
}

/** On `wasm` unless the options say otherwise. It is released when the test ends. */
export async function open(model: string | URL | Blob | Uint8Array, options?: InferenceSession.SessionOptions) {
  const session = await InferenceSession.create(model, { executionProviders: ['wasm'], ...options });
  onTestFinished(() => session.release());
  return session;
}

/** `y` is `x` times a weight of 3 elements, which are all `factor` unless that says where they are. */
export function scaling(factor: number | Fields, dims: (string | number)[] | null = ['n', 3]): Uint8Array {
  return writeModel({
    inputs: { x: tensorType(dims ?? undefined) },
    outputs: { y: tensorType(dims ?? undefined) },
    initializers: [tensor('w', [3], typeof factor === 'number' ? new Float32Array(3).fill(factor) : factor)],
    nodes: [node('y = Mul(x, w)')],
  });
}

export const oneTwoThree = (dims = [1, 3]): Tensor => new Tensor('float32', [1, 2, 3], dims);

export async function resultOf(session: InferenceSession, x = oneTwoThree()): Promise<unknown[]> {
  return [...(await (await session.run({ x })).y.getData())];
}
