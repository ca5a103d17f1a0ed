// The program that Explore and Run work on, and the others that can be chosen. Leaving one never loses its edits.
import { batch, computed, signal } from '@preact/signals';
import { notice } from '../notice.tsx';
import type { Program } from '../workers/compilation.ts';
import { deleteDraft, loadChoice, loadDrafts, saveChoice, saveDraft, watchDrafts, type Draft } from './drafts.ts';
import { EXAMPLES } from './examples.ts';
import { splitFlags } from './flag-text.ts';

/** A source that is binary, or too large to edit. It lasts only as long as the page. */
export interface OpenedFile {
  readonly name: string;
  readonly file: File;
  readonly companions: readonly File[];
  readonly flags: string;
}

export type Entry = Draft | OpenedFile;

export const isDraft = (entry: Entry): entry is Draft => 'text' in entry;
export const exampleNamed = (name: string) => EXAMPLES.find((example) => example.name === name);

/** The user's own programs, and the examples that they have edited. */
export const entries = signal<readonly Entry[]>([]);
export const current = signal<Entry>({ name: EXAMPLES[0].name, text: EXAMPLES[0].text as string, flags: '' });

/** The current entry, as a worker takes it. */
export const program = computed((): Program => {
  const entry = current.value;
  const [name, flags] = [entry.name, splitFlags(entry.flags)];
  return isDraft(entry)
    ? { name, flags, source: entry.text, companions: [] }
    : { name, flags, source: entry.file, companions: entry.companions };
});

/** The names of the entries that exist nowhere but in this page. */
const unsaved = new Set<string>();
let latestChoice = '';

export function restoreProgram(): void {
  entries.value = loadDrafts();
  // It can be typed in while the chosen example is fetched, which must not replace its stored edits.
  current.value = entryNamed(current.value.name) ?? current.value;
  const name = loadChoice() ?? '';
  void choose(entryNamed(name) || exampleNamed(name) ? name : EXAMPLES[0].name);
  watchDrafts(followOtherTab);
  addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());
}

/** A tab that kept an older text would save it over the newer one. But what only this tab has is never given up. */
function followOtherTab(name: string, draft?: Draft): void {
  const [own, isCurrent] = [entryNamed(name), name === current.value.name];
  if (unsaved.has(name) || (own && !isDraft(own))) return;
  if (draft) {
    put(draft);
    if (isCurrent) current.value = draft;
  } else {
    unlist(name);
    if (own && isCurrent) leave(own, ' in another tab');
  }
}

const entryNamed = (name: string) => entries.value.find((entry) => entry.name === name);

export async function choose(name: string): Promise<void> {
  latestChoice = name;
  const [entry, text = ''] = [entryNamed(name), exampleNamed(name)?.text];
  if (entry) return show(entry);
  if (typeof text === 'string') return show({ name, text, flags: '' });
  try {
    const fetched = await text();
    if (latestChoice === name) show({ name, text: fetched, flags: '' });
  } catch {
    notice.value = { text: `${name} could not be loaded. Check the connection, and reload the page.`, isFault: true };
  }
}

function show(entry: Entry): void {
  current.value = entry;
  latestChoice = entry.name;
  if (isDraft(entry)) saveChoice(entry.name);
}

export function edit(changes: { readonly text: string } | { readonly flags: string }): void {
  keep({ ...current.value, ...changes });
}

/** Stores an entry, and makes it the current one. */
function keep(entry: Entry): void {
  const { name } = entry;
  const isPristine = isDraft(entry) && entry.text === exampleNamed(name)?.text && entry.flags === '';
  batch(() => {
    if (isPristine) forget(entry);
    else put(entry);
    show(entry);
  });
  if (isPristine || !isDraft(entry)) return;
  if (saveDraft(entry)) return void unsaved.delete(name);
  if (!unsaved.has(name))
    notice.value = { text: `This browser has no room to store ${name}, so a reload would lose it.`, isFault: true };
  unsaved.add(name);
}

function put(entry: Entry): void {
  const at = entries.value.findIndex(({ name }) => name === entry.name);
  entries.value = at < 0 ? [...entries.value, entry] : entries.value.with(at, entry);
}

function unlist(name: string): void {
  entries.value = entries.value.filter((entry) => entry.name !== name);
  unsaved.delete(name);
}

function forget(entry: Entry): void {
  unlist(entry.name);
  if (isDraft(entry)) deleteDraft(entry.name);
}

/** Opens a text. It replaces nothing, and is not stored a second time. */
export function addDraft(draft: Draft): void {
  const isSame = (entry: Entry) => isDraft(entry) && entry.text === draft.text && entry.flags === draft.flags;
  const same =
    entries.value.find(isSame) ??
    EXAMPLES.find(({ name, text }) => !entryNamed(name) && text === draft.text && !draft.flags);
  if (same) void choose(same.name);
  else keep({ ...draft, name: freeName(draft.name) });
}

/** A file that is opened again takes its own place, and keeps its flags. One that was pasted has no other copy. */
export function addFile(file: File, companions: readonly File[], { isPasted = false } = {}): void {
  const earlier = entryNamed(file.name);
  const isAgain = earlier && !isDraft(earlier) && !isPasted && !unsaved.has(file.name);
  const name = isAgain ? file.name : freeName(file.name);
  keep({ name, file, companions, flags: isAgain ? earlier.flags : '' });
  if (isPasted) unsaved.add(name);
}

export function addCompanions(files: readonly File[]): void {
  const entry = current.value;
  if (isDraft(entry)) return;
  const others = entry.companions.filter(({ name }) => !files.some((file) => file.name === name));
  keep({ ...entry, companions: [...others, ...files] });
  notice.value = { text: `Opened ${files.map(({ name }) => name).join(' and ')} as data for ${entry.name}.` };
}

function freeName(wanted: string): string {
  // Another tab may have stored drafts since this one started.
  const taken = new Set([...entries.value, ...loadDrafts(), ...EXAMPLES].map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = wanted.replace(/(\.[^.]*)?$/, `-${count}$1`);
  return name;
}

/** Returns an example to how it came, or removes one of the user's own programs. */
export function discard(): void {
  forget(current.value);
  leave(current.value);
}

function leave(entry: Entry, where = ''): void {
  const { name } = entry;
  const example = exampleNamed(name);
  void choose(example ? name : EXAMPLES[0].name);
  // Whatever has been typed under the name since then stays too.
  const undo = () => keep(entryNamed(name) ? { ...entry, name: freeName(name) } : entry);
  notice.value = { text: `${name} was ${example ? 'reset' : 'removed'}${where}.`, undo };
}
