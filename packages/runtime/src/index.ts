// Loads .weft modules and calls their functions.

export { tensorToNumbers, WeftError } from '@weft/module-format';
export type {
  ElementType,
  ModuleSource,
  ParameterEntry,
  ParameterProvider,
  Signature,
  Tensor,
  TensorSpec,
} from '@weft/module-format';
export { Arena } from './arena.ts';
export type { CallOptions } from './call.ts';
export { readCommands } from './command-table.ts';
export type { Command, CopyCommand, DispatchCommand } from './command-table.ts';
export type * from './device.ts';
export type { DeviceTensor } from './device-tensor.ts';
export { IncompatibleCodeError, outOfMemory, SoftwareDeviceError } from './device-errors.ts';
export type { Input, Inputs, InputValues } from './inputs.ts';
export { load } from './load.ts';
export type { LoadOptions } from './load.ts';
export type { LoadProgress } from './progress.ts';
export { Rank } from './rank.ts';
export { chooseThreads } from './thread-count.ts';
export type { DispatchDescription, TimedCommands } from './observers.ts';
export type { Model, Outcome } from './model.ts';
export { wasmDriver } from './wasm/driver.ts';
