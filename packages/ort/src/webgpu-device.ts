// The one GPUDevice that sessions share with each other and with the caller, and the flags that choose it.
import type { Env } from 'onnxruntime-common';

let device: GPUDevice | undefined;
let request: Promise<GPUDevice> | undefined;

export function sharedDevice(): GPUDevice | Promise<GPUDevice> {
  if (device) return device;
  request ??= requestDevice().finally(() => (request = undefined));
  // A program may only look whether `env.webgpu.device` is there, which must not end its process.
  request.catch(() => {});
  return request;
}

async function requestDevice(): Promise<GPUDevice> {
  const { requestWebGpuDevice } = await import('@weft/driver-webgpu');
  const { adapter, powerPreference, forceFallbackAdapter } = webGpuFlags;
  const granted = await requestWebGpuDevice({ adapter, powerPreference, forceFallbackAdapter });
  webGpuFlags.adapter = granted.adapter;
  return adopt(granted.device);
}

function adopt(given: GPUDevice): GPUDevice {
  if (typeof given?.createBuffer !== 'function') throw new TypeError('env.webgpu.device must be a GPUDevice');
  // An adapter gives only one device, so the next session starts afresh.
  void given.lost.then(() => {
    if (device !== given) return;
    device = undefined;
    Reflect.deleteProperty(webGpuFlags, 'adapter');
  });
  return (device = given);
}

/** As in onnxruntime, `device` is the device itself once there is one. Before that, reading it asks for one. */
export const webGpuFlags = Object.defineProperty({ profiling: {} }, 'device', {
  get: sharedDevice,
  set: adopt,
}) as Env.WebGpuFlags;
