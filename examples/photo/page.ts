// The page: loads the compiled model, and classifies each photo that is chosen or dropped.
import labels from './dist/labels.json';
import { load } from './dist/model/index.js';

const SIDE = 224;
const SHOWN = 5;

const chooser = document.querySelector('input')!;
const preview = document.querySelector('img')!;
const progress = document.querySelector('progress')!;
const status = document.querySelector('output')!;
const list = document.querySelector('ol')!;

const loading = load({ onProgress: ({ loaded, total }) => (progress.value = loaded / total) });
loading
  .then(({ threads }) => (status.value = `The model is ready, on ${threads} ${threads > 1 ? 'threads' : 'thread'}.`))
  .catch((error: Error) => (status.value = `The model did not load: ${error.message}`))
  .finally(() => (progress.hidden = true));

/** The middle square of a picture, at the model's size, as RGBA bytes. */
function pixelsOf(picture: ImageBitmap): Uint8ClampedArray {
  const { width, height } = picture;
  const square = Math.min(width, height);
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d')!;
  context.fillStyle = 'white';
  context.fillRect(0, 0, SIDE, SIDE);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (width - square) / 2, (height - square) / 2, square, square, 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

function row(label: string, probability: number): HTMLElement {
  const item = document.createElement('li');
  const share = document.createElement('data');
  share.value = String(probability);
  share.textContent = `${(100 * probability).toFixed(1)}%`;
  item.style.setProperty('--share', share.textContent);
  item.append(label, share);
  return item;
}

async function classify(file: File): Promise<void> {
  list.replaceChildren();
  preview.hidden = true;
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error('it is not a picture that this browser can read');
  });
  URL.revokeObjectURL(preview.src);
  preview.src = URL.createObjectURL(file);
  preview.hidden = false;
  const pixels = pixelsOf(picture);
  picture.close();

  const model = await loading;
  const start = performance.now();
  const { result } = await model.run({ pixels });
  status.value = `Classified ${file.name} in ${(performance.now() - start).toFixed(0)} ms.`;

  const ranked = labels.map((label, index) => ({ label, probability: result.data[index] }));
  ranked.sort((a, b) => b.probability - a.probability);
  list.replaceChildren(...ranked.slice(0, SHOWN).map(({ label, probability }) => row(label, probability)));
}

// Photos take turns, so the labels always belong to the photo that is shown.
let turn = Promise.resolve();
function accept(file: File | undefined): void {
  if (!file) return;
  turn = turn
    .then(() => classify(file))
    .catch((error: Error) => void (status.value = `Cannot classify ${file.name}: ${error.message}.`));
}

chooser.addEventListener('change', () => {
  accept(chooser.files?.[0]);
  chooser.value = '';
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  accept(event.dataTransfer?.files[0]);
});
