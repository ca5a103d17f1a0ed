// MLIR text in StableHLO, torch and linalg, through input conversion.
import { readdirSync, readFileSync } from 'node:fs';
import { compiler, COMPILER_RULES } from '../compiling.ts';
import type { Format } from '../format.ts';
import { MLIR_MUTATORS } from '../mlir-mutators.ts';

const EXAMPLES = new URL('../../../../apps/web/src/program/examples/', import.meta.url);

const convert = compiler(['--compile-to=input']);

export const format: Format = {
  extension: '.mlir',
  async seeds() {
    const examples = readdirSync(EXAMPLES)
      .filter((name) => name.endsWith('.mlir'))
      .map((name) => readFileSync(new URL(name, EXAMPLES)));
    const printGenerically = compiler(['--compile-to=start', '--mlir-print-op-generic', '--mlir-print-debuginfo']);
    return [...examples, ...(await Promise.all(examples.flatMap((text) => [printGenerically(text), convert(text)])))];
  },
  mutators: MLIR_MUTATORS,
  read: convert,
  ...COMPILER_RULES,
};
