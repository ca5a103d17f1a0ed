// Each kernel's source, in each form that its target dumps.
import { signal } from '@preact/signals';
import { BlobView } from '../code/code-view.tsx';
import { Choice } from '../controls/choice.tsx';
import { ListBox } from '../controls/list-box.tsx';
import type { Kernel } from '../workers/explore.ts';
import { kernelName } from './state.ts';

const TITLES: Readonly<Record<string, string>> = {
  kernel: 'Kernel IR',
  cu: 'CUDA',
  spvasm: 'SPIR-V',
  'plain.spvasm': 'SPIR-V, plain',
  'f16.wgsl': '+ f16',
  'subgroups.wgsl': '+ subgroups',
  'subgroups.f16.wgsl': '+ both',
};

const chosenForm = signal<string>();

export function KernelsView({ kernels }: { kernels: readonly Kernel[] }) {
  const selected = Math.max(
    kernels.findIndex(({ name, executable }) => name === kernelName.value || executable === kernelName.value),
    0,
  );
  const { name, sources } = kernels[selected];
  const source = sources.find(({ extension }) => extension === chosenForm.value) ?? sources.at(1) ?? sources[0];
  return (
    <div class="browser">
      <div class="browser-list">
        <ListBox
          label="Kernels"
          takesFocus
          items={kernels.map((kernel) => ({ title: kernel.name, detail: kernel.template }))}
          selected={selected}
          onSelect={(at) => (kernelName.value = kernels[at].name)}
        />
      </div>
      <div class="browser-item">
        <div class="bar">
          <h2 class="code">{name}</h2>
          <Choice
            label="Form"
            choices={sources.map(({ extension }) => [extension, TITLES[extension] ?? extension.toUpperCase()])}
            value={source.extension}
            onChange={(extension) => (chosenForm.value = extension)}
          />
        </div>
        <BlobView label="Kernel source" language={source.extension === 'mlir' ? 'mlir' : 'kernel'} blob={source.text} />
      </div>
    </div>
  );
}
