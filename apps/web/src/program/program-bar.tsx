// Chooses, opens, shares and discards programs.
import { FileButton } from '../controls/file-button.tsx';
import { EXAMPLES } from './examples.ts';
import { openFiles } from './open-files.ts';
import { addDraft, choose, current, discard, entries, exampleNamed } from './programs.ts';
import { ShareButton } from './share-button.tsx';

/** No file can have this name. */
const NEW = '/new';

const BLANK = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = stablehlo.add %x, %x : tensor<4xf32>
  return %y : tensor<4xf32>
}
`;

export function ProgramBar() {
  const { name } = current.value;
  const isStored = (wanted: string) => entries.value.some((entry) => entry.name === wanted);
  const own = entries.value.filter((entry) => !exampleNamed(entry.name));
  const pick = (menu: HTMLSelectElement) => {
    if (menu.value !== NEW) return void choose(menu.value);
    addDraft({ name: 'untitled.mlir', text: BLANK, flags: '' });
    // An untouched new program is reused, and then nothing is drawn again.
    if (current.value.name === name) menu.value = name;
  };
  return (
    <div class="bar program-bar">
      <select aria-label="Program" value={name} onChange={({ currentTarget }) => pick(currentTarget)}>
        <optgroup label="Examples">
          {EXAMPLES.map((example) => (
            <option key={example.name} value={example.name}>
              {isStored(example.name) ? `${example.title}, edited` : example.title}
            </option>
          ))}
        </optgroup>
        <optgroup label="Yours">
          {own.map((entry) => (
            <option key={entry.name} value={entry.name}>
              {entry.name}
            </option>
          ))}
          <option value={NEW}>New program</option>
        </optgroup>
      </select>
      {isStored(name) && (
        <button type="button" onClick={discard}>
          {exampleNamed(name) ? 'Reset' : 'Remove'}
        </button>
      )}
      <FileButton label="Open a model" multiple onFiles={openFiles}>
        Open…
      </FileButton>
      <ShareButton />
    </div>
  );
}
