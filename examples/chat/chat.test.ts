import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { compile, type Model } from '@weft/api';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { answer, generate } from './chat.ts';

// SmolLM2's signature, on a model that writes its tokens to the cache, and predicts their sum modulo 8.
const SUMMING_MODEL = `
func.func @main(%tokens: tensor<?xi32> loc("tokens"), %start: tensor<i32> loc("start"),
                %cache: tensor<?xf32> {tf.aliasing_output = 1 : i32} loc("cache")) -> (tensor<8xf32>, tensor<?xf32>) {
  %entries = stablehlo.convert %tokens : (tensor<?xi32>) -> tensor<?xf32>
  %updated = stablehlo.dynamic_update_slice %cache, %entries, %start : (tensor<?xf32>, tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%updated init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<?xf32>, tensor<f32>) -> tensor<f32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %eight = stablehlo.constant dense<8.0> : tensor<8xf32>
  %next = stablehlo.remainder %sums, %eight : tensor<8xf32>
  %all = stablehlo.iota dim = 0 : tensor<8xf32>
  %isNext = stablehlo.compare EQ, %all, %next : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %logits = stablehlo.convert %isNext : (tensor<8xi1>) -> tensor<8xf32>
  return %logits, %updated : tensor<8xf32>, tensor<?xf32>
}`;

// A token is a byte. Those written Ã and © are the two of é.
const byteLevel = { type: 'ByteLevel', add_prefix_space: false };
const TOKENIZER = {
  definition: {
    model: { type: 'BPE', vocab: { '.': 0, a: 1, Ã: 2, b: 3, '©': 4, '?': 5, c: 6, d: 7 }, merges: [] },
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: null,
    decoder: byteLevel,
  },
  config: { chat_template: '{{ messages[0].content }}{% if add_generation_prompt %}?{% endif %}', eos_token: '.' },
};

let model: Model;
beforeAll(async () => void (model = await compile(SUMMING_MODEL)));
afterAll(() => model.dispose());

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

test('each token is read once, after a prompt that takes several calls', async () => {
  expect(await collect(generate(model, new Array(601).fill(3), 3))).toEqual([3, 6, 4]);
});

test('an answer comes in whole characters, and stops at the end token', async () => {
  // The prompt 'ab?' sums to 9, so the tokens are 1, 2, 4 and 0.
  expect(await collect(answer(model, TOKENIZER, 'ab', 100))).toEqual(['a', 'é']);
});

test('an answer stops at its limit, without half a character', async () => {
  expect(await collect(answer(model, TOKENIZER, 'ab', 2))).toEqual(['a']);
});

test('more tokens than the model knows positions for are refused', async () => {
  await expect(generate(model, [1, 2], 8191).next()).rejects.toThrow(
    'the model takes 8192 tokens, but the prompt has 2',
  );
});

test('the command refuses a bad limit before it downloads', () => {
  const main = fileURLToPath(new URL('main.ts', import.meta.url));
  const args = ['--import=tsx', '--conditions=weft-source', main, 'Why?', '--tokens=many'];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, "error: --tokens must be a whole number above 0, not 'many'\n"]);
});
