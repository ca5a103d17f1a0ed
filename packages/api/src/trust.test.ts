import { writeModule } from '@weft/module-format';
import { expect, test } from 'vitest';
import { load, type LoadOptions } from './index.ts';

/** Its driver, if that is reached, refuses it as damaged before it looks for a device. */
const withoutCode = (name: string) => writeModule([{ name, code: [], kernels: [], globals: [], functions: [] }]);

test.each([
  ['llvm-cpu', 'native'],
  ['vulkan-spirv', 'vulkan'],
  ['cuda', 'cuda'],
])('stored %s code reaches its driver only on request', async (target, driver) => {
  const open = (options: LoadOptions) => load(withoutCode(target), options);
  for (const options of [{}, { trusted: false }, { trusted: 'false' as never }]) {
    await expect(open(options)).rejects.toThrow(`${driver} code runs in no sandbox; if you trust the module`);
  }
  for (const options of [{ trusted: true }, { device: driver }, { device: target }, { device: ['wasm', driver] }]) {
    await expect(open(options)).rejects.toThrow('the module is damaged');
  }
});
