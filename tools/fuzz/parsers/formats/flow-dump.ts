// Dumps of the phase `flow`, from which a compilation resumes.
import { compiler } from '../compiling.ts';
import type { Format } from '../format.ts';
import { format as mlir } from './mlir.ts';

export const format: Format = {
  ...mlir,
  extension: '.flow.mlir',
  seeds: async () => Promise.all((await mlir.seeds()).slice(0, 8).map(compiler(['--compile-to=flow']))),
  read: compiler(['--compile-from=flow']),
};
