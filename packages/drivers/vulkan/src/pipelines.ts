// Builds the pipeline of each kernel.

import { handleFrom } from '@weft/driver-core';
import { messageOf, WeftError, type GpuEntry } from '@weft/module-format';
import { IncompatibleCodeError } from '@weft/runtime';
import { descriptorCount, HEADER_WORDS, pushesWords } from './choice.ts';
import { VK } from './constants.ts';
import type { Gpu } from './gpu.ts';
import { checkMessages } from './instance.ts';
import { LAYOUTS } from './layouts.ts';
import { pack } from './structs.ts';

const SPIRV_MAGIC = 0x07230203;
const SPIRV_HEADER_BYTES = 20;

const FULL_SUBGROUPS =
  VK.PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT |
  VK.PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;

/** For how many milliseconds building may keep the event loop waiting. koffi's other threads have too little stack for it. */
const LONGEST_TURN = 50;

interface Layouts {
  readonly setLayout: bigint;
  readonly layout: bigint;
}

export interface Pipeline extends Layouts {
  readonly name: string;
  readonly build: GpuEntry;
  readonly handle: bigint;
}

export async function buildPipelines(
  gpu: Gpu,
  names: readonly string[],
  builds: readonly GpuEntry[],
  images: readonly Uint8Array[],
): Promise<Pipeline[]> {
  const known = new Map<string, Layouts>();
  const pipelines: Pipeline[] = [];
  let turnStart = performance.now();
  for (const [at, build] of builds.entries()) {
    const [name, code] = [names[at], wordsOf(images[build.image], names[at])];
    const [descriptors, pushed] = [descriptorCount(build), pushesWords(build) ? HEADER_WORDS + build.scalarCount : 0];
    try {
      const layouts = known.get(`${descriptors} ${pushed}`) ?? createLayouts(gpu, descriptors, pushed);
      known.set(`${descriptors} ${pushed}`, layouts);
      pipelines.push({ ...layouts, name, build, handle: createPipeline(gpu, build, code, layouts) });
    } catch (cause) {
      checkMessages(gpu.instance);
      // GPUs' compilers differ in what they take, so the module's next target may do better.
      const message = `${gpu.adapter.description} cannot build the kernel ${name}: ${messageOf(cause)}`;
      throw new IncompatibleCodeError(message, { cause });
    }
    if (performance.now() - turnStart < LONGEST_TURN) continue;
    await new Promise(setImmediate);
    turnStart = performance.now();
  }
  return pipelines;
}

/** A copy, which is aligned. */
function wordsOf(image: Uint8Array, name: string): Uint32Array {
  const isWhole = image.length >= SPIRV_HEADER_BYTES && image.length % 4 === 0;
  const words = isWhole ? new Uint32Array(new Uint8Array(image).buffer) : undefined;
  if (words?.[0] === SPIRV_MAGIC) return words;
  throw new WeftError(`the module is damaged: the kernel ${name} is not SPIR-V`);
}

function createLayouts(gpu: Gpu, bindingCount: number, pushedWords: number): Layouts {
  const stageFlags = VK.SHADER_STAGE_COMPUTE_BIT;
  const bindings = Array.from({ length: bindingCount }, (_, binding) => ({
    binding,
    descriptorType: VK.DESCRIPTOR_TYPE_STORAGE_BUFFER,
    descriptorCount: 1,
    stageFlags,
  }));
  const pBindings = pack('DescriptorSetLayoutBinding', ...bindings);
  const setLayout = gpu.create('DescriptorSetLayout', { bindingCount, pBindings }).handle;
  const layout = gpu.create('PipelineLayout', {
    setLayoutCount: 1,
    pSetLayouts: BigUint64Array.of(setLayout),
    pushConstantRangeCount: pushedWords > 0 ? 1 : 0,
    pPushConstantRanges: pack('PushConstantRange', { stageFlags, size: 4 * pushedWords }),
  }).handle;
  return { setLayout, layout };
}

function createPipeline(gpu: Gpu, { features, entryPoint }: GpuEntry, code: Uint32Array, { layout }: Layouts): bigint {
  const module = gpu.create('ShaderModule', { codeSize: code.byteLength, pCode: code });
  const info = pack('ComputePipelineCreateInfo', {
    'stage.sType': LAYOUTS.PipelineShaderStageCreateInfo.sType,
    'stage.flags': features.includes('subgroups') ? FULL_SUBGROUPS : 0,
    'stage.stage': VK.SHADER_STAGE_COMPUTE_BIT,
    'stage.module': module.handle,
    'stage.pName': entryPoint,
    layout,
  });
  const pipeline = handleFrom(gpu.vk.vkCreateComputePipelines, gpu.handle, 0, 1, info, null);
  gpu.destroy(module);
  return gpu.own('vkDestroyPipeline', pipeline).handle;
}
