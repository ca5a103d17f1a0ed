// Before the page is bundled: compiles ResNet-18 with the hub's weights into dist/model, an ES module.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { main as weft } from '@weft/cli';
import { download, runCommand } from '@weft/example-hub';

const WEIGHTS = {
  repo: 'timm/resnet18.a1_in1k',
  revision: '491b427b45c94c7fb0e78b5474cc919aff584bbf',
  paths: ['model.safetensors'],
};
// timm keeps no names for ImageNet's classes with its weights. This model has the same classes, and does.
const LABELS = {
  repo: 'microsoft/resnet-50',
  revision: '34c2154c194f829b11125337b98c8f5f9965ff19',
  paths: ['config.json'],
};

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

await runCommand(async () => {
  const weights = join(await download(WEIGHTS), 'model.safetensors');
  const config = join(await download(LABELS), 'config.json');

  console.error('Compiling resnet18.mlir');
  const flags = [`--iree-parameter-import=${weights}`, '--output-format=esm', '-o', here('dist/model')];
  const status = await weft(['compile', here('resnet18.mlir'), ...flags], process);
  if (status !== 0) throw new Error('the model did not compile');

  const { id2label }: { id2label: Record<number, string> } = JSON.parse(await readFile(config, 'utf8'));
  const labels = Object.values(id2label).map((synonyms) => synonyms.split(',')[0]);
  await writeFile(here('dist/labels.json'), JSON.stringify(labels));
});
