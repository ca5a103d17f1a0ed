// Answers a question a token at a time, with a cache that never leaves the device. Runs in browsers too.
import { Template } from '@huggingface/jinja';
import { Tokenizer } from '@huggingface/tokenizers';
import { tensorToNumbers, type Model } from '@weft/api';

export const SMOLLM2 = {
  repo: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  paths: ['model.safetensors', 'tokenizer.json', 'tokenizer_config.json'],
};

/** The model was trained on no more. */
const MOST_TOKENS = 8192;
/** A long prompt goes in by parts, which bounds the memory that attention takes. */
const TOKENS_A_CALL = 256;

/** The contents of tokenizer.json and tokenizer_config.json. */
export interface TokenizerFiles {
  readonly definition: object;
  readonly config: { readonly chat_template: string; readonly eos_token: string };
}

/** Yields the likeliest token to follow `prompt`, then the likeliest after that, up to `limit` of them. */
export async function* generate(model: Model, prompt: readonly number[], limit: number): AsyncGenerator<number> {
  const capacity = prompt.length + limit;
  if (capacity > MOST_TOKENS) {
    throw new Error(
      `the model takes ${MOST_TOKENS} tokens, but the prompt has ${prompt.length} and the answer up to ${limit}`,
    );
  }
  // The program is (tokens, start, cache) -> (logits, cache). It leaves the cache's length for its caller to choose.
  const shape = model.signature.inputs[2].shape.map((size) => size ?? capacity);
  let cache = await model.upload({ type: 'f32', shape, data: new Float32Array(shape.reduce((a, b) => a * b)) });
  try {
    const all = [...prompt];
    for (let start = 0; all.length < capacity;) {
      const tokens = all.slice(start, start + TOKENS_A_CALL);
      // JAX marked the cache as donated, so the call updates it in place. Only the logits come back.
      const { results, kept } = await model.invoke({ tokens, start, cache }, { keep: [1] });
      [cache] = kept;
      start += tokens.length;
      if (start < all.length) continue;
      const logits = tensorToNumbers(results[0]);
      const token = logits.reduce((best, logit, index) => (logit > logits[best] ? index : best), 0);
      all.push(token);
      yield token;
    }
  } finally {
    cache.dispose();
  }
}

/** Yields the answer in pieces, as they are made. It ends where the model ends it, or after `limit` tokens. */
export async function* answer(
  model: Model,
  { definition, config }: TokenizerFiles,
  question: string,
  limit: number,
): AsyncGenerator<string> {
  const tokenizer = new Tokenizer(definition, config);
  const messages = [{ role: 'user', content: question }];
  const text = new Template(config.chat_template).render({ messages, add_generation_prompt: true });
  const prompt = tokenizer.encode(text, { add_special_tokens: false }).ids;

  const end = tokenizer.token_to_id(config.eos_token);
  let waiting: number[] = [];
  for await (const token of generate(model, prompt, limit)) {
    if (token === end) break;
    waiting.push(token);
    // A token may end within a character, which then waits for the rest of its bytes.
    const piece = tokenizer.decode(waiting, { clean_up_tokenization_spaces: false });
    if (!piece.endsWith('\uFFFD')) {
      yield piece;
      waiting = [];
    }
  }
}
