// Runs in a browser: the model code of the examples that are commands in Node, on files that the check serves.
import { Tokenizer } from '@huggingface/tokenizers';
import { compile } from '@weft/api';
import { answer } from '@weft/example-chat';
import { embed, nearest } from '@weft/example-search';
import { train } from '@weft/example-train';
import { readNpz } from '@weft/tensor-io';
import type { Cases } from './answers.ts';

const url = (path: string) => new URL(path, location.href);
const readJson = async (path: string) => (await fetch(path)).json();

const cores = {
  async search({ notes, query }: Cases) {
    const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
    const model = await compile(url('onnx/model.onnx'));
    const entries = [];
    for (const text of Object.values(notes).flatMap((note) => note.split('\n\n'))) {
      entries.push({ file: '', line: 1, text, vector: await embed(model, tokenizer, text) });
    }
    return nearest(entries, await embed(model, tokenizer, query), 3);
  },

  async chat({ question, tokens }: Cases) {
    const tokenizer = { definition: await readJson('tokenizer.json'), config: await readJson('tokenizer_config.json') };
    const model = await compile(url('smollm2.mlir'), { parameters: url('model.safetensors') });
    const pieces = [];
    for await (const piece of answer(model, tokenizer, question, tokens)) pieces.push(piece);
    return pieces;
  },

  async train() {
    const digits = await readNpz(new Uint8Array(await (await fetch('digits.npz')).arrayBuffer()));
    const epochs = [];
    for await (const epoch of train(await compile(url('training.mlir')), digits, 20)) epochs.push(epoch);
    return epochs;
  },
};

declare global {
  interface Window {
    cores: typeof cores;
  }
}
window.cores = cores;
