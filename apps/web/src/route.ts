// Which page is shown. It is kept after the # of the address, so a static host needs no rewriting.
import { signal } from '@preact/signals';
import { messageOf } from '@weft/module-format';
import { notice } from './notice.tsx';
import { decodeLink, encodeLink, type Shared } from './program/link.ts';
import { addDraft } from './program/programs.ts';

export const PAGES = { explore: 'Explore', run: 'Run', try: 'Try' } as const;
export type Page = keyof typeof PAGES;

export const page = signal<Page>('explore');

export const addressOf = (name: Page): string => `#/${name}`;

export function goTo(name: Page): void {
  location.hash = addressOf(name);
}

export async function linkTo(shared: Shared): Promise<string> {
  return new URL(`${addressOf(page.value)}?program=${await encodeLink(shared)}`, location.href).href;
}

export function followAddress(): void {
  addEventListener('hashchange', readAddress);
  void readAddress();
}

async function readAddress(): Promise<void> {
  const [, name = '', query] = /^#\/([^?]*)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  page.value = Object.hasOwn(PAGES, name) ? (name as Page) : 'explore';
  document.title = `${PAGES[page.value]} · Weft`;
  const code = new URLSearchParams(query).get('program');
  if (code === null) return;
  try {
    addDraft({ name: 'shared.mlir', ...(await decodeLink(code)) });
  } catch (error) {
    notice.value = { text: messageOf(error), isFault: true };
  }
  // The program is now a draft. A reload must give the user's edits of it, not the link again.
  if (location.hash.includes(code)) history.replaceState(null, '', addressOf(page.value));
}
