// Runs llvm-cpu modules in Node.
export { nativeDriver } from './driver.ts';
