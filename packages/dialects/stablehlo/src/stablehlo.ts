// Every op of the StableHLO dialect.
export * from './arithmetic.ts';
export * from './batch-norm.ts';
export * from './collectives.ts';
export * from './comparison.ts';
export * from './control-flow.ts';
export * from './conversion.ts';
export * from './convolution.ts';
export * from './indexing.ts';
export * from './legacy.ts';
export * from './linear-algebra.ts';
export * from './quantisation.ts';
export * from './random.ts';
export * from './reductions.ts';
export * from './shapes.ts';
export * from './slices.ts';
export * from './tuples.ts';
