// Starts a headless Chromium, and drives it over its DevTools pipe. Playwright would have it record all requests, which
// copies each response into the page's process, and so would add to both the times and the memory that are measured.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { messageOf } from '@weft/module-format';
import { chromiumPath } from '../../browser/chromium.ts';

const FLAGS = [
  ...[
    '--headless',
    '--remote-debugging-pipe',
    '--no-sandbox',
    '--disable-gpu',
    '--no-startup-window',
    '--no-first-run',
  ],
  // Nothing but the page may take processor time. The address bar's pop-up alone would take a second.
  ...['--disable-background-networking', '--disable-component-update', '--disable-extensions', '--disable-sync'],
  ...['--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup', '--disable-renderer-backgrounding'],
  ...['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
];

interface Message {
  /** An answer has its command's number, and an event has a name. */
  readonly id?: number;
  readonly method?: string;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

export interface DevTools {
  send<Result>(method: string, params?: object, sessionId?: string): Promise<Result>;
  /** Settles at the next event of this name. */
  next(event: string): Promise<unknown>;
  close(): Promise<void>;
}

/** Without `keptProfile`, the browser gets a folder that goes when it ends. */
export function startDevTools(flags: readonly string[], keptProfile?: string): DevTools {
  const path = chromiumPath();
  const profile = keptProfile ?? mkdtempSync(join(tmpdir(), 'weft-chromium-'));
  const browser = spawn(path, [...FLAGS, `--user-data-dir=${profile}`, ...flags], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [commands, messages] = [browser.stdio[3] as Writable, browser.stdio[4] as Readable];
  const ended = once(browser, 'close').then(() => `${path} has ended`, messageOf);
  // A broken pipe means that the browser has ended, which is reported below.
  for (const pipe of [commands, messages]) pipe.on('error', () => {});

  const listeners = new Map<number | string | undefined, (message: Message) => void>();
  let unfinished = '';
  messages.setEncoding('utf8').on('data', (chunk: string) => {
    const [first, ...others] = chunk.split('\0');
    const texts = [unfinished + first, ...others];
    unfinished = texts.pop() ?? '';
    for (const message of texts.map((text) => JSON.parse(text) as Message)) {
      listeners.get(message.id ?? message.method)?.(message);
    }
  });

  const next = (key: number | string) =>
    new Promise<unknown>((resolve, reject) => {
      listeners.set(key, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      listeners.set('Inspector.targetCrashed', () => reject(new Error('the page crashed')));
      void ended.then((reason) => reject(new Error(reason)));
    });
  let count = 0;
  const send = <Result>(method: string, params: object = {}, sessionId?: string) => {
    commands.write(`${JSON.stringify({ id: ++count, method, params, sessionId })}\0`);
    return next(count) as Promise<Result>;
  };
  const close = async () => {
    await Promise.allSettled([send('Browser.close'), ended]);
    if (keptProfile === undefined) rmSync(profile, { recursive: true, maxRetries: 5 });
  };
  return { send, next, close };
}
