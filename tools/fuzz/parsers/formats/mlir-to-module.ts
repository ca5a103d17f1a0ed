// MLIR text through the whole compiler.
import { compiler } from '../compiling.ts';
import type { Format } from '../format.ts';
import { format as mlir } from './mlir.ts';

export const format: Format = { ...mlir, read: compiler([]) };
