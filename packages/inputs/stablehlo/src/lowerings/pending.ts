import * as library from '@weft/tensor-builder';
export const { special, cholesky, fft, triangularSolve } = { ...library } as any;
