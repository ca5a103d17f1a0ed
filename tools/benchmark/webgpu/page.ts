// The benchmark page: names the adapter, lists the models, and fills a table as each is raced.
import { messageOf } from '@weft/module-format';
import { contest } from './contest.ts';
import { byId, element } from './elements.ts';
import { ModelChoice } from './model-choice.ts';
import type { ModelFile, Offer } from './offer.ts';
import { cellsOf, describeAdapter, HEADINGS, isSoftware, markdownOf, SOFTWARE_WARNING } from './report.ts';

const offer = (await (await fetch('offer.json')).json()) as Offer;
const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
const [runButton, stopButton] = ['run', 'stop'].map(byId<HTMLButtonElement>);
const choices: ModelChoice[] = [];
const rows: string[][] = [];
const preamble: string[] = [];

function addModel(file: ModelFile): ModelChoice {
  const choice = new ModelChoice(file);
  choices.push(choice);
  byId('models').append(choice.view);
  return choice;
}

function addFiles(files: FileList | null | undefined): void {
  for (const file of files ?? [])
    addModel({ name: file.name, url: URL.createObjectURL(file), bytes: file.size }).choose();
}

function addRow(cells: string[]): void {
  rows.push(cells);
  const spanOf = (at: number): number => (at === cells.length - 1 ? HEADINGS.length - at : 1);
  byId('rows').append(element('tr', {}, ...cells.map((cell, at) => element('td', { colSpan: spanOf(at) }, cell))));
  byId('markdown').textContent = markdownOf(preamble, rows);
  byId('results').hidden = false;
}

async function raceChosen(signal: AbortSignal): Promise<string> {
  const turns = byId<HTMLInputElement>('turns').valueAsNumber;
  byId('status').textContent = 'Reading the models…';
  const entries = (await Promise.all(choices.map((choice) => choice.entry()))).filter((entry) => entry !== undefined);
  for (const entry of entries) {
    const onProgress = (step: string) => void (byId('status').textContent = `${entry.file.name}: ${step}…`);
    const outcome = await contest(entry, turns, { signal, onProgress }).catch(messageOf);
    if (signal.aborted) return 'Stopped.';
    addRow(cellsOf(entry, outcome));
  }
  return entries.length > 0 ? 'Done.' : 'Choose a model first.';
}

async function run(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const stopping = new AbortController();
  stopButton.onclick = () => stopping.abort();
  [runButton.disabled, stopButton.disabled] = [true, false];
  byId('status').textContent = await raceChosen(stopping.signal);
  [runButton.disabled, stopButton.disabled] = [false, true];
}

function warn(warning: string): void {
  Object.assign(byId('warning'), { textContent: warning, hidden: false });
  preamble.push(`**${warning}**`);
}

if (!adapter) warn('This browser gives no WebGPU adapter, so nothing can run.');
else {
  if (isSoftware(adapter.info)) warn(SOFTWARE_WARNING);
  byId('adapter').textContent = `Adapter: ${describeAdapter(adapter.info)}. onnxruntime-web ${offer.peerVersion}.`;
  preamble.push(`${byId('adapter').textContent} ${navigator.userAgent}`);
  runButton.disabled = false;
}
offer.models.forEach(addModel);
byId('headings').append(...HEADINGS.map((heading) => element('th', { scope: 'col' }, heading)));
byId('form').onsubmit = run;
byId('file').onchange = () => addFiles(byId<HTMLInputElement>('file').files);
byId('copy').onclick = () => navigator.clipboard.writeText(markdownOf(preamble, rows));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  addFiles(event.dataTransfer?.files);
};
