// From source to result in two calls, with the default plugins and drivers.
export { PHASES, type CatalogueEntry, type CompileOptions, type Phase, type PipelineOptions } from '@weft/compiler';
export { createCudaDriver, type CudaOptions } from '@weft/driver-cuda';
export { nativeDriver } from '@weft/driver-native';
export { createVulkanDriver, type VulkanOptions } from '@weft/driver-vulkan';
export { createWebGpuDriver, requestWebGpuDevice, type WebGpuOptions } from '@weft/driver-webgpu';
export { CompileError, InternalError, InvalidInputError, UnsupportedError, UsageError } from '@weft/ir-core';
export type { Diagnostic, Plugin } from '@weft/ir-core';
export { tensorToNumbers, WeftError } from '@weft/runtime';
export type {
  CallOptions,
  DeviceTensor,
  ElementType,
  Input,
  LoadProgress,
  Model,
  Outcome,
  ParameterProvider,
  Signature,
  Tensor,
} from '@weft/runtime';
export { compile, createSession, load, requireDriverFor, type LoadOptions, type ModelOptions } from './compile.ts';
export { builtInDrivers, listDevices, type DeviceList, type ListedDevice } from './devices.ts';
export type { ModelParameters, ParameterSource } from './parameters.ts';
export { filesBeside } from './files-beside.ts';
export type { LocatingSession as Session, Source } from './source-locations.ts';
export type { Toolkit } from './toolkit.ts';
export { resolvePlugin, type UserPlugin } from './user-plugins.ts';
