// Runs vmvx modules on the interpreter.
export { vmvxDriver } from './driver.ts';
