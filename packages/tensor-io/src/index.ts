// Tensors in files and on command lines.

export { compareResults, compareTensors, DEFAULT_TOLERANCE, describeDifferences } from './compare.ts';
export type { FloatType, Tolerance } from './compare.ts';
export { parseFlagFile } from './flag-file.ts';
export { readNpy, writeNpy } from './npy.ts';
export { readNpz, writeNpz } from './npz.ts';
export { readParameters, splitScope, writeParameters } from './parameter-file.ts';
export type { ParameterFormat } from './parameter-file.ts';
export { formatTensor, parseTensor } from './tensor-text.ts';
export { readArguments, readExpectations } from './values.ts';
export type { ReadFile } from './values.ts';
