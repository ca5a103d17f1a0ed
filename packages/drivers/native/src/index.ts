// Runs llvm-cpu modules in Node.
export { nativeDriver, withheldNativeDriver } from './driver.ts';
