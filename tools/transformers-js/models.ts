// Puts each task's model in a folder, laid out as transformers.js reads it. What is there already is kept.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, WeftError } from '@weft/module-format';
import { runPython } from '../benchmark/python.ts';
import type { DataType } from './protocol.ts';
import type { Task } from './tasks.ts';

const GRAPHS: Record<DataType, string> = { fp32: 'onnx/model.onnx', q8: 'onnx/model_quantized.onnx' };
const TEXT_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

export async function provideModel({ model, exportedFor }: Task, dataType: DataType, folder: string): Promise<void> {
  if (model === undefined) return;
  const home = join(folder, model);
  if (exportedFor === undefined) {
    for (const file of [...TEXT_FILES, GRAPHS[dataType]]) await download(model, file, join(home, file));
  } else if (!existsSync(home)) {
    const requirements = 'tools/transformers-js/requirements.txt';
    runPython('tools.transformers-js.export_model', [model, exportedFor, home], `export ${model}`, requirements);
  }
  // Otherwise the engine that starts first would alone pay for the disk.
  await readFile(join(home, GRAPHS[dataType]));
}

/** The file gets its name only once it is whole. */
async function download(model: string, file: string, path: string): Promise<void> {
  if (existsSync(path)) return;
  const url = `${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${model}/resolve/main/${file}`;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the status is ${response.status}`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.part`, new Uint8Array(await response.arrayBuffer()));
    await rename(`${path}.part`, path);
  } catch (cause) {
    throw new WeftError(`cannot download ${url}: ${messageOf(cause)}`, { cause });
  }
}
