// Runs one kernel on a WebGPU device that has no optional feature.
import { requestDevice } from '@weft/driver-webgpu/testing';
import type { GpuProcessor } from '@weft/kernel-tests';
import { launchWords, link, plainLayout } from '@weft/wgsl-format';
import { emitKernel } from '../src/emitter/emit-kernel.ts';

/** WebGPU's flags, which Node has no globals for. */
const USAGE = { mapRead: 0x1, copySource: 0x4, copyTarget: 0x8, uniform: 0x40, storage: 0x80 };

let opening: Promise<GPUDevice> | undefined;

/** `edit` may change each shader's text. */
export function createProcessor(edit = (code: string) => code): GpuProcessor {
  return async ({ kernel, groups, input, outputBytes }) => {
    const device = await (opening ??= requestDevice());
    const variant = emitKernel(kernel, []);
    const code = edit(link(variant, plainLayout(variant), { partBytes: 128 << 20, hasF16: false }));
    device.pushErrorScope('validation');
    const pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const upload = (bytes: ArrayBufferView, usage: number): GPUBuffer => {
      const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | USAGE.copyTarget });
      device.queue.writeBuffer(buffer, 0, bytes.buffer);
      return buffer;
    };
    const buffers = [
      upload(Int32Array.from(launchWords(groups, [], [0, 0])), USAGE.uniform),
      upload(input, USAGE.storage),
      upload(new Uint8Array(outputBytes).fill(0xa5), USAGE.storage | USAGE.copySource),
    ];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const readable = device.createBuffer({ size: outputBytes, usage: USAGE.mapRead | USAGE.copyTarget });

    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(groups);
    pass.end();
    encoder.copyBufferToBuffer(buffers[2], 0, readable, 0, outputBytes);
    device.queue.submit([encoder.finish()]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);

    await readable.mapAsync(USAGE.mapRead);
    const output = new Uint8Array(readable.getMappedRange()).slice();
    for (const buffer of [...buffers, readable]) buffer.destroy();
    return output;
  };
}
