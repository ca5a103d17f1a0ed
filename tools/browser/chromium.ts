// Finds and starts the Chromium that is installed, for tests that need a browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import type { TestContext } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** A browser that lasts as long as the test. Without one the test skips or, in CI, fails. */
export async function launchChromium({ skip, onTestFinished }: TestContext): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath =
    process.env.CHROMIUM ?? NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (executablePath === undefined) {
    const reason = 'Chromium is not on the PATH; install it, or set CHROMIUM to its path';
    if (process.env.CI === 'true') throw new Error(reason);
    return skip(reason);
  }
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  return browser;
}
