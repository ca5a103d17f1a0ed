// A page's script: it runs /model.weft on the GPU if it can, and writes what happened into the page.
import { webgpuDriver } from '@weft/driver-webgpu';
import { load } from '@weft/runtime';

// Left to itself, the runtime takes Wasm over an adapter in software.
const unprompted = await load('/model.weft', { drivers: [webgpuDriver] });
await unprompted.dispose();
const [adapter] = await Promise.resolve(webgpuDriver.listDevices?.() ?? []).catch(() => []);

const model = await load('/model.weft', { drivers: [webgpuDriver], device: ['webgpu', 'wasm'] });
const input = new Float32Array(await (await fetch('/input.bin')).arrayBuffer());
const { kept } = await model.invoke([input], { keep: [0] });
const result = await kept[0].read();
await model.dispose();

const report = document.createElement('output');
const { device, notes } = model;
report.textContent = JSON.stringify({
  adapter,
  unprompted: unprompted.device,
  device,
  notes,
  shape: result.shape,
  values: [...result.data],
});
document.body.append(report);
