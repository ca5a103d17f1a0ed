// The cuda target: the GPU schedules, written as CUDA C++ and compiled to PTX.

export { cudaSourceTarget } from './target.ts';
