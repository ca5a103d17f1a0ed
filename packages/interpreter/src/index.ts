// Runs programs of any phase from `input` to `flow` with plain loops.
export { Interpreter, type Argument } from './interpreter.ts';
export { denseFromTensor, storedType } from './storage.ts';
