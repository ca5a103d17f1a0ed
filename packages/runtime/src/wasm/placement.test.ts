import { expect, test } from 'vitest';
import type { DeviceOptions, Workload } from '../device.ts';
import { choosePlacement } from './placement.ts';
import type { Host } from './placement.ts';

const node = { cores: 4, sharedMemory: true, mayWait: true };
const isolatedPage = { ...node, mayWait: false };
const page = { ...isolatedPage, sharedMemory: false };
const tiny = { bytes: 1e3, work: 1e3, parallel: false };
const small = { bytes: 1e6, work: 1e8, parallel: true };
const large = { bytes: 1e8, work: 1e10, parallel: true };

test.each<[Workload, DeviceOptions, Host, number, boolean, RegExp]>([
  [tiny, {}, node, 1, true, /too small/],
  [tiny, { threads: 2 }, node, 2, true, /^$/],
  [small, {}, node, 4, true, /^$/],
  [large, {}, node, 4, false, /^$/],
  [large, { inline: true }, node, 4, true, /^$/],
  [small, {}, isolatedPage, 4, false, /^$/],
  [small, { inline: true }, isolatedPage, 1, true, /cannot wait/],
  [small, {}, page, 1, true, /cross-origin isolated/],
  [large, { threads: 2 }, page, 1, false, /cross-origin isolated/],
])('%j with %j on %j', (workload, options, host, threads, inline, note) => {
  const placement = choosePlacement(workload, options, host);
  expect(placement).toMatchObject({ threads, inline });
  expect(placement.notes.join()).toMatch(note);
});
