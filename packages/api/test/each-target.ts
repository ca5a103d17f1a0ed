// Repeats a group of tests on every target that can run.
import { askedMachines, skipWithoutCompiler } from '@weft/target-native/testing';
import { beforeEach, describe, test } from 'vitest';
import { compile, createSession, type Model, type ModelOptions, type Source } from '../src/index.ts';
import { askedGpus, VULKAN, WEBGPU } from './gpus.ts';

/** A software GPU builds its shaders slowly, so each takes its own row of a table in this many. */
const GPU_ROWS = 6;

/** A C compiler is slow too, and `llvm-cpu` shares its schedules with `wasm`, which takes every row. */
const NATIVE_ROWS = 3;

interface TestedTarget {
  /** As the API's, for this target. */
  compile(source: Source, options?: ModelOptions): Promise<Model>;
  readonly hasF64: boolean;
  readonly keepsSubnormals: boolean;
  /** The rows of a table of tests that it should run. */
  rows<Row>(table: readonly Row[]): Row[];
  /** Defines a test that is so slow on a software GPU that they take turns at such tests. */
  slowTest(name: string, run: () => Promise<void>): void;
}

function compilerWith(own: ModelOptions): TestedTarget['compile'] {
  return (source, options = {}) =>
    compile(source, { ...options, ...own, flags: [own, options].flatMap(({ flags = [] }) => flags) });
}

/** The tests skip on a target whose tool is missing. `cuda` takes a C++ compiler's time for each, so only on request. */
export function onEachTarget(define: (target: TestedTarget) => void): void {
  for (const { name } of createSession().targets.filter(({ device }) => !device)) {
    describe(`on ${name}`, () => {
      if (name === 'llvm-cpu') beforeEach((context) => skipWithoutCompiler(context));
      const flags = [`--iree-hal-target-backends=${name}`];
      const every = name === 'llvm-cpu' && !askedMachines() ? NATIVE_ROWS : 1;
      define({
        compile: compilerWith({ flags }),
        hasF64: true,
        keepsSubnormals: true,
        rows: (table) => table.filter((_, at) => at % every === every - 1 || table.length < every),
        slowTest: test,
      });
    });
  }
  const asked = askedGpus();
  (asked ?? [WEBGPU, VULKAN]).forEach(({ target, hasF64, keepsSubnormals, options, skipIfAbsent }, position, gpus) => {
    const isTaken = (at: number): boolean =>
      asked !== undefined || at % GPU_ROWS === (position * GPU_ROWS) / gpus.length;
    let slowTests = 0;
    describe(`on ${target}`, () => {
      beforeEach((context) => skipIfAbsent(context));
      define({
        compile: compilerWith(options()),
        hasF64,
        keepsSubnormals,
        rows: (table) => table.filter((row, at) => isTaken(at) && (hasF64 || !JSON.stringify(row).includes('f64'))),
        slowTest(name, run) {
          if (asked || ++slowTests % gpus.length === position) test(name, run);
        },
      });
    });
  });
}
