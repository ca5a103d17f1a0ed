// Programs and modules for the tests of the llvm-cpu target and its driver.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readModule, writeModule } from '@weft/module-format';
import type { CodeVariant } from '@weft/module-format';
import { onTestFinished } from 'vitest';
import { createSession } from '../src/index.ts';

export const NATIVE = '--iree-hal-target-backends=llvm-cpu';

export const DOUBLE = `func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = stablehlo.add %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

/** For each of `n` elements, the sum of the sines of its products with all of them: much work in little memory. */
export function sines(n: number): string {
  const [vector, matrix] = [`tensor<${n}xf32>`, `tensor<${n}x${n}xf32>`];
  return `func.func @main(%x: ${vector}) -> ${vector} {
    %rows = stablehlo.broadcast_in_dim %x, dims = [0] : (${vector}) -> ${matrix}
    %columns = stablehlo.broadcast_in_dim %x, dims = [1] : (${vector}) -> ${matrix}
    %products = stablehlo.multiply %rows, %columns : ${matrix}
    %sines = stablehlo.sine %products : ${matrix}
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %sums = stablehlo.reduce(%sines init: %zero) applies stablehlo.add across dimensions = [1]
      : (${matrix}, tensor<f32>) -> ${vector}
    return %sums : ${vector}
  }`;
}

export function build(source: string, ...flags: string[]): Promise<Uint8Array<ArrayBuffer>> {
  return createSession([NATIVE, ...flags]).compile(source);
}

export async function featuresOf(module: Uint8Array): Promise<readonly string[]> {
  return (await readModule(module)).targets[0].code[0].features;
}

/** A module without weights, with its native code changed. */
export async function altered(module: Uint8Array, change: (code: CodeVariant) => CodeVariant): Promise<Uint8Array> {
  const reader = await readModule(module);
  const programs = reader.targets.map(async (target) => {
    const code = await Promise.all(
      target.code.map(async (each) => ({ ...each, bytes: await reader.read(each.bytes) })),
    );
    return { ...target, globals: [], code: target.name === 'llvm-cpu' ? code.map(change) : code };
  });
  return writeModule(await Promise.all(programs));
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'weft-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
