// The driver's options, and the optional features of a device that they name.

export const FEATURES = ['int64', 'float64', 'float16', 'storage8', 'storage16', 'subgroups'] as const;

export type VulkanFeature = (typeof FEATURES)[number];

export interface VulkanOptions {
  /** Runs under the Khronos validation layer, with its synchronisation checks. Any warning or error fails the call. */
  readonly validate?: boolean;
  /** The optional features that kernels may use, where the device has them. By default, all. */
  readonly features?: readonly VulkanFeature[];
}
