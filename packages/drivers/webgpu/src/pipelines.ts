// A pipeline for each kernel, and for each unusual way in which its tensors turn out to lie.

import { messageOf, WeftError } from '@weft/module-format';
import { launchWords, link, plainLayout } from '@weft/wgsl-format';
import type { KernelVariant, Layout, WgslKernel } from '@weft/wgsl-format';
import type { Faults } from './faults.ts';
import { COMPUTE_STAGE } from './flags.ts';
import { roundUp } from './size-classes.ts';

export interface NamedKernel {
  readonly name: string;
  readonly variants: WgslKernel;
}

/** What bind groups are made for. Pipelines with equal signatures share them. */
export interface Signature {
  readonly layout: GPUBindGroupLayout;
  readonly uniformBytes: number;
}

export interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  readonly signature: Signature;
}

/** The variant of a kernel that the device can run. */
export interface Kernel extends KernelVariant {
  readonly name: string;
  readonly plain: Layout;
  readonly pipelines: Map<Layout | string, Pipeline>;
}

export class Pipelines {
  readonly #signatures = new Map<string, Signature>();

  constructor(
    private readonly gpu: GPUDevice,
    private readonly features: ReadonlySet<string>,
    private readonly partBytes: number,
    private readonly faults: Faults,
  ) {}

  choose({ name, variants }: NamedKernel): Kernel {
    const variant = variants.find(({ features }) => features.every((feature) => this.features.has(feature)));
    if (!variant) throw new WeftError(`the module is damaged: no variant of the kernel ${name} runs on every GPU`);
    return { ...variant, name, plain: plainLayout(variant), pipelines: new Map() };
  }

  /** Builds the usual pipelines side by side. A kernel with more bindings than the device allows has none. */
  async prepare(kernels: readonly Kernel[]): Promise<void> {
    const usual = kernels.filter(({ bindings }) => bindings.length <= this.gpu.limits.maxStorageBuffersPerShaderStage);
    const building = usual.map(async (kernel) => {
      const [signature, descriptor] = this.faults.guard(failureOf(kernel), () => this.#describe(kernel, kernel.plain));
      const pipeline = await this.gpu.createComputePipelineAsync(descriptor).catch((cause: unknown) => {
        throw new WeftError(`${failureOf(kernel)}: ${messageOf(cause)}`, { cause });
      });
      kernel.pipelines.set(kernel.plain, { pipeline, signature });
    });
    await this.faults.after(Promise.all(building), (error) => error as Error);
  }

  get(kernel: Kernel, layout: Layout): Pipeline {
    const key = layout === kernel.plain ? layout : JSON.stringify(layout);
    return kernel.pipelines.get(key) ?? this.#build(kernel, layout, key);
  }

  #build(kernel: Kernel, layout: Layout, key: Layout | string): Pipeline {
    const build = (): Pipeline => {
      const [signature, descriptor] = this.#describe(kernel, layout);
      return { pipeline: this.gpu.createComputePipeline(descriptor), signature };
    };
    const pipeline = this.faults.guard(failureOf(kernel), build, () => kernel.pipelines.delete(key));
    kernel.pipelines.set(key, pipeline);
    return pipeline;
  }

  #describe(kernel: Kernel, layout: Layout): [Signature, GPUComputePipelineDescriptor] {
    const [{ gpu, partBytes }, label] = [this, kernel.name];
    const code = link(kernel, layout, { partBytes, hasF16: this.features.has('shader-f16') });
    const signature = this.#signatureOf(kernel, layout);
    const bindGroupLayouts = [signature.layout];
    const compute = { module: gpu.createShaderModule({ label, code }) };
    return [signature, { label, layout: gpu.createPipelineLayout({ bindGroupLayouts }), compute }];
  }

  #signatureOf({ scalarCount, bindings }: Kernel, { slots }: Layout): Signature {
    const words = launchWords(0, [], []).length + scalarCount + bindings.length;
    const uniformBytes = roundUp(4 * words, this.gpu.limits.minUniformBufferOffsetAlignment);
    const types = slots.flatMap(({ parts, isWritten }) =>
      Array<GPUBufferBindingType>(parts).fill(isWritten ? 'storage' : 'read-only-storage'),
    );
    const key = `${uniformBytes} ${types.map((type) => type[0]).join('')}`;
    const buffers = [{ type: 'uniform' as const, hasDynamicOffset: true }, ...types.map((type) => ({ type }))];
    const entries = buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer }));
    const signature = this.#signatures.get(key) ?? {
      layout: this.gpu.createBindGroupLayout({ entries }),
      uniformBytes,
    };
    this.#signatures.set(key, signature);
    return signature;
  }
}

const failureOf = ({ name }: Kernel): string => `the GPU could not build the kernel ${name}`;
