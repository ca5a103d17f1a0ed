// The driver's options, and the optional features of a device that they name.

export const FEATURES = ['int64', 'float64', 'float16', 'storage8', 'storage16', 'subgroups'] as const;

/** An optional feature of a device, which some builds of a kernel need. */
export type VulkanFeature = (typeof FEATURES)[number];

/** The options of `createVulkanDriver`. */
export interface VulkanOptions {
  /** Runs under the Khronos validation layer, with its synchronisation checks. Any warning or error fails the call. */
  readonly validate?: boolean;
  /** The optional features that kernels may use, where the device has them. By default, all. */
  readonly features?: readonly VulkanFeature[];
}
