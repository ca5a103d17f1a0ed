// Decides what to make of files that were chosen or dropped.
import { messageOf, toUtf8 } from '@weft/module-format';
import { notice } from '../notice.tsx';
import { goTo, page } from '../route.ts';
import { MOST_TEXT } from './link.ts';
import { addCompanions, addDraft, addFile, current, isDraft } from './programs.ts';

const SOURCE = /\.(onnx|mlir)$/i;
const WEIGHTS = /\.(safetensors|irpa|onnx[._]data)$/i;
/** Files that are no part of a program, and what to do instead. */
const STRAYS: readonly (readonly [RegExp, string])[] = [
  [/\.np[yz]$/i, 'holds tensors. Upload it as an input on the Run page'],
  [/\.weft$/i, 'is compiled already. Open the .onnx or .mlir file that it came from'],
];

export async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  try {
    notice.value = undefined;
    await open(files);
    if (page.value === 'try') goTo('explore');
  } catch (error) {
    notice.value = { text: messageOf(error), isFault: true };
  }
}

async function open(files: readonly File[]): Promise<void> {
  const sources = files.filter(({ name }) => SOURCE.test(name));
  if (sources.length > 1)
    throw new Error(`Open one model at a time, not ${sources.map(({ name }) => name).join(' and ')}.`);
  const source = sources.at(0) ?? files[0];
  const [, fault] = STRAYS.find(([pattern]) => pattern.test(source.name)) ?? [];
  if (fault) throw new Error(`${source.name} ${fault}.`);
  const [entry, text] = [current.value, await editableText(source)];
  // Weights, whose files may have any name, can follow a model that has asked for them.
  if (sources.length === 0 && text === undefined && !isDraft(entry)) return addCompanions(files);
  if (WEIGHTS.test(source.name)) throw new Error(`${source.name} holds only weights. Open it together with its model.`);
  if (text !== undefined && files.length === 1) return addDraft({ name: source.name, text, flags: '' });
  addFile(
    source,
    files.filter((file) => file !== source),
  );
}

/** Anything else goes to the compiler as it is, which knows best how to say what is wrong with it. */
async function editableText(file: File): Promise<string | undefined> {
  const isSmall = file.size <= MOST_TEXT;
  const bytes = await (isSmall ? file : file.slice(0, 1)).arrayBuffer().catch(() => {
    throw new Error(`${file.name} can't be read. If it is a folder, open the files that are in it.`);
  });
  if (!isSmall || /\.onnx$/i.test(file.name)) return undefined;
  const text = new TextDecoder().decode(toUtf8(new Uint8Array(bytes))).replace(/\r\n?/g, '\n');
  return /[^\P{Cc}\s]|\uFFFD/u.test(text) ? undefined : text;
}
