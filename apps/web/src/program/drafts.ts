// What the user has typed, kept in this browser's storage. Each draft has a key of its own, so that tabs can share it.
import type { Shared } from './link.ts';

const DRAFT = 'weft:draft:';
const CURRENT = 'weft:current';
const COMPILING = 'weft:compiling';

export interface Draft extends Shared {
  /** A file name, which is also what identifies it. A draft with an example's name is that example, edited. */
  readonly name: string;
}

/** Storage may be full, or forbidden altogether. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function loadDraft(name: string): Draft | undefined {
  const { text, flags } = attempt(() => JSON.parse(localStorage[DRAFT + name]) as Partial<Shared> | null) ?? {};
  return typeof text === 'string' && typeof flags === 'string' ? { name, text, flags } : undefined;
}

export function loadDrafts(): Draft[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT))) ?? [];
  return keys.sort().flatMap((key) => loadDraft(key.slice(DRAFT.length)) ?? []);
}

/** Tells of each draft that another tab saves, or else deletes. */
export function watchDrafts(onChange: (name: string, draft?: Draft) => void): void {
  addEventListener('storage', ({ key }) => {
    if (!key?.startsWith(DRAFT)) return;
    const name = key.slice(DRAFT.length);
    onChange(name, loadDraft(name));
  });
}

/** Whether it could be saved. */
export function saveDraft({ name, text, flags }: Draft): boolean {
  return attempt(() => (localStorage.setItem(DRAFT + name, JSON.stringify({ text, flags })), true)) ?? false;
}

export function deleteDraft(name: string): void {
  attempt(() => localStorage.removeItem(DRAFT + name));
}

/** A reloaded tab returns to its own program, and a new tab to the one that was chosen last. */
export function loadChoice(): string | undefined {
  return attempt(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT)) ?? undefined;
}

export function saveChoice(name: string): void {
  attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(CURRENT, name)));
}

/** Notes which program this tab is compiling, if any. After a crash, a reload finds the note. */
export function saveCompiling(name: string | undefined): void {
  attempt(() => (name === undefined ? sessionStorage.removeItem(COMPILING) : sessionStorage.setItem(COMPILING, name)));
}

export function loadCompiling(): string | undefined {
  return attempt(() => sessionStorage.getItem(COMPILING)) ?? undefined;
}
