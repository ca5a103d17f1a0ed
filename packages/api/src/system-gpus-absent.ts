// Takes the place of system-gpus.ts in a bundle for browsers, where those drivers could only refuse, and would weigh 18 kB.
import { IncompatibleCodeError, Rank, type Driver } from '@weft/runtime';

function refusing(name: 'cuda' | 'vulkan', target: string): Driver {
  const refuse = (): never => {
    throw new IncompatibleCodeError(`${target} code runs only in Node; for a browser, compile for webgpu`);
  };
  return { name, target, rank: Rank[name], createDevice: refuse, listDevices: refuse };
}

export const systemGpuDrivers: readonly Driver[] = [refusing('cuda', 'cuda'), refusing('vulkan', 'vulkan-spirv')];
