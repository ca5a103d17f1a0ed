// Lets a test run the behaviour suite in a page, one case at a time, against the implementation that its URL names.
import { CASES, runCase, type Host } from './behaviour.ts';
import { GPU_CASES } from './gpu-behaviour.ts';

const implementation: Promise<Host['ort']> = import(location.pathname.replace('.html', '.mjs'));

async function run(name: string): Promise<void> {
  const ort = await implementation;
  ort.env.logLevel = 'error';
  await runCase({ ...CASES, ...GPU_CASES }[name], { ort, locate: (file) => `/${file}` });
}

Object.assign(globalThis, { run });
