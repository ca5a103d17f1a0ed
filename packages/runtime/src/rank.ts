// The order in which `load` tries drivers.

/** Lower comes first. Your own driver may take any number between. */
export const Rank = {
  cuda: 10,
  vulkan: 20,
  webgpu: 30,
  /** This and all later ones run on the CPU. */
  native: 40,
  wasm: 50,
  /** Where a driver goes once it has said that its GPU is only a program on the CPU. */
  softwareGpu: 60,
  interpreter: 70,
} as const;
