// Copies from a byte that starts no word, which WebGPU's own command cannot.

import type { NamedKernel } from './pipelines.ts';

/** In a workgroup. Each thread copies a word. */
export const COPY_THREADS = 64;

/** Its bindings are the source and the target, and its scalar is the number of words. */
export const COPY_KERNEL: NamedKernel = {
  name: 'copy',
  variants: [
    {
      features: [],
      scalarCount: 1,
      bindings: [
        { position: 0, accessors: ['load'] },
        { position: 1, accessors: ['store'] },
      ],
      source: `@compute @workgroup_size(${COPY_THREADS})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let word = i32(id.x + id.y * grid.x * ${COPY_THREADS}u);
  if word < launch.scalar0 { store_1(word, load_0(word)); }
}`,
    },
  ],
};
