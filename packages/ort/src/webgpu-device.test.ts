import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';

test('a look at a device that cannot be had leaves no unhandled rejection', async () => {
  // A copy of the module, in which no other test has left a device.
  const { sharedDevice, webGpuFlags } = await import('./webgpu-device.ts?fresh');
  const unhandled = vi.fn();
  const requestDevice = vi.fn(() => Promise.reject(new Error('no device')));
  webGpuFlags.adapter = { features: new Set(), limits: {}, requestDevice };
  process.on('unhandledRejection', unhandled);
  onTestFinished(() => {
    process.off('unhandledRejection', unhandled);
    delete webGpuFlags.adapter;
  });
  expect(webGpuFlags.device).toBeDefined();
  await vi.waitUntil(() => requestDevice.mock.calls.length > 0, 60_000);
  await setImmediate();
  expect(unhandled).not.toHaveBeenCalled();
  await expect(sharedDevice()).rejects.toThrow('no device');
});
