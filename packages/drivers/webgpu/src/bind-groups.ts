// Makes each bind group once. They are found through a tree of their buffers, from which destroyed ones are collected.

import type { Signature } from './pipelines.ts';

/** Where shapes keep changing, new combinations of buffers may never stop coming. */
const MOST_BIND_GROUPS = 1 << 15;

interface Branch {
  children?: WeakMap<object, Branch>;
  bindGroup?: GPUBindGroup;
}

export class BindGroups {
  #root: Branch = {};
  #count = 0;

  constructor(private readonly gpu: GPUDevice) {}

  /** Binds a page of uniforms, and then the whole of each buffer. */
  get(signature: Signature, page: GPUBuffer, buffers: readonly GPUBuffer[]): GPUBindGroup {
    if (this.#count === MOST_BIND_GROUPS) this.clear();
    let branch = childOf(childOf(this.#root, signature), page);
    for (const buffer of buffers) branch = childOf(branch, buffer);
    return (branch.bindGroup ??= this.#make(signature, page, buffers));
  }

  clear(): void {
    [this.#root, this.#count] = [{}, 0];
  }

  #make({ layout, uniformBytes }: Signature, page: GPUBuffer, buffers: readonly GPUBuffer[]): GPUBindGroup {
    this.#count++;
    const resources = [{ buffer: page, size: uniformBytes }, ...buffers.map((buffer) => ({ buffer }))];
    return this.gpu.createBindGroup({ layout, entries: resources.map((resource, binding) => ({ binding, resource })) });
  }
}

function childOf(branch: Branch, key: object): Branch {
  const children = (branch.children ??= new WeakMap());
  let child = children.get(key);
  if (!child) children.set(key, (child = {}));
  return child;
}
