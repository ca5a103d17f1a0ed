// Repeats a group of tests on every target.
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { skipWithoutCompiler } from '@weft/target-native/testing';
import { beforeEach, describe } from 'vitest';
import { createSession } from '../src/index.ts';

/** A software GPU builds its shaders slowly, so it takes one row of a table in this many. WEFT_GPU=all has it take them all. */
const GPU_ROWS = process.env.WEFT_GPU === 'all' ? 1 : 3;

interface TestedTarget {
  /** Chooses it. */
  readonly flag: string;
  readonly hasF64: boolean;
  /** The rows of a table of tests that it should run. */
  rows<Row>(table: readonly Row[]): Row[];
}

/** The tests skip on a target whose tool is missing. */
export function onEachTarget(define: (target: TestedTarget) => void): void {
  describe.each(createSession().targets.map(({ name }) => name))('on %s', (name) => {
    const isGpu = name === 'webgpu';
    if (name === 'llvm-cpu') beforeEach((context) => skipWithoutCompiler(context));
    if (isGpu) beforeEach(skipWithoutGpu);
    define({
      flag: `--iree-hal-target-backends=${name}`,
      hasF64: !isGpu,
      rows: (table) =>
        table.filter((row, at) => !isGpu || (at % GPU_ROWS === 0 && !JSON.stringify(row).includes('f64'))),
    });
  });
}
