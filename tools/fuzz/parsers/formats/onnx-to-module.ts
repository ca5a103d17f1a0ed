// .onnx files through the whole compiler.
import { compiler } from '../compiling.ts';
import type { Format } from '../format.ts';
import { format as onnx, SURROUNDINGS } from './onnx.ts';

export const format: Format = { ...onnx, read: compiler([], SURROUNDINGS) };
