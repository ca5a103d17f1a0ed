// Finds and starts the Chromium that is installed, for the tests and benchmarks that need a browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { WeftError } from '@weft/module-format';
import { type Browser, chromium } from 'playwright-core';
import type { TestContext } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const MISSING = 'Chromium is not on the PATH; install it, or set CHROMIUM to its path';

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return process.env.CHROMIUM ?? NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function chromiumPath(): string {
  const path = findChromium();
  if (path === undefined) throw new WeftError(MISSING);
  return path;
}

/** With `webgpu`, pages get an adapter even where there is no GPU. */
export function startChromium({ webgpu = false } = {}): Promise<Browser> {
  const args = [webgpu ? '--enable-unsafe-webgpu' : '--disable-gpu', '--disable-quic'];
  return chromium.launch({ executablePath: chromiumPath(), args });
}

/** Without Chromium a test skips, but in CI it goes on and fails. */
export function skipWithoutChromium({ skip }: TestContext): void {
  if (findChromium() === undefined && process.env.CI !== 'true') skip(MISSING);
}
