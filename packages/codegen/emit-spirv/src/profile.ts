// What a kernel may ask of the device that runs it.

/** Beyond Vulkan 1.1 with nothing optional. docs/module-format.md says what each stands for. */
export const FEATURES = ['subgroups', 'int64', 'float64', 'float16', 'storage8', 'storage16'] as const;

/** One of the optional features of a Vulkan device. */
export type Feature = (typeof FEATURES)[number];

/** What one build of a kernel may use. */
export interface Profile {
  /** Those that the emitter may choose to use. A kernel that has shuffles or f64 takes what those need regardless. */
  readonly features: readonly Feature[];
  /** Whether the launch's words are push constants when there are few enough. If not, they are the last buffer. */
  readonly pushesWords: boolean;
  /** Whether the kernel must ask for f16's subnormals to be kept. */
  readonly asksForSubnormals: boolean;
}
