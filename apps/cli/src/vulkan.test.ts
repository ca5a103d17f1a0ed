// Each command on the vulkan-spirv target.
import { skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { beforeEach, expect, test } from 'vitest';
import { CHECKS, SOURCE as stdin } from '../test/programs.ts';
import { weft } from '../test/weft.ts';

beforeEach(skipWithoutVulkan);

const CALL = ['--input=3xf32=1,2,3', '--expected_output=3xf32=2,4,6'];

test('a device that is listed is profiled under that name', async () => {
  const { stdout: listed } = await weft(['run', '--list_devices=vulkan']);
  const flags = ['--device=vulkan://0', '--json', '--profile', '--benchmark_min_time=1x'];
  const { device, description, dispatches } = JSON.parse(
    (await weft(['bench', '-', ...CALL, ...flags], { stdin })).stdout,
  );
  expect(device).toBe('vulkan');
  expect(listed).toContain(`vulkan://0  ${description}`);
  expect(dispatches).toContainEqual(expect.objectContaining({ kernel: 'main_dispatch_0', line: 2 }));
});

test('run takes it over Wasm only if it is hardware, and says which', async () => {
  const isSoftware = /^vulkan:\/\/0 .*in software/.test((await weft(['run', '--list_devices=vulkan'])).stdout);
  const { status, stderr } = await weft(['run', '-', ...CALL, '--iree-hal-target-device=local,vulkan'], { stdin });
  expect(status).toBe(0);
  expect(stderr).toMatch(
    isSoftware ? /^note: running on wasm.*\nnote: passed over vulkan: .*software/ : /^note: running on vulkan, /,
  );
});

test.for(['--device=vulkan://0', '--iree-hal-target-device=vulkan'])('compare and check run with %s', async (flag) => {
  expect((await weft(['compare', '-', flag], { stdin })).stdout).toContain('[SUCCESS] vulkan-spirv agrees');
  expect((await weft(['check', '-', flag], { stdin: CHECKS })).stdout).toContain('[SUCCESS] 1 passed, 0 failed');
});

test.for(['run', 'compare', 'check'])('%s refuses a device that is not there', async (command) => {
  const { status, stderr } = await weft([command, '-', '--device=vulkan://99'], {
    stdin: command === 'check' ? CHECKS : stdin,
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('there is no device vulkan://99')]);
});
