// The command: prints SmolLM2's answer to a question as it is written.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from '@weft/api';
import { download, runCommand } from '@weft/example-hub';
import { answer, SMOLLM2 } from './chat.ts';

await runCommand(async (args) => {
  const options = { tokens: { type: 'string', default: '256' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const question = positionals.join(' ').trim();
  if (!question) throw new Error('give a question: npm run example:chat -- "Why is the sky blue?"');
  if (!/^[1-9]\d*$/.test(values.tokens))
    throw new Error(`--tokens must be a whole number above 0, not '${values.tokens}'`);

  const files = await download(SMOLLM2);
  const read = (name: string) => readFile(join(files, name), 'utf8');
  const tokenizer = {
    definition: JSON.parse(await read('tokenizer.json')),
    config: JSON.parse(await read('tokenizer_config.json')),
  };
  // The program holds no weights. Weft reads them from the hub's own file, by their names.
  console.error('Compiling smollm2.mlir\n');
  const model = await compile(new URL('smollm2.mlir', import.meta.url), {
    parameters: join(files, 'model.safetensors'),
  });

  for await (const piece of answer(model, tokenizer, question, Number(values.tokens))) process.stdout.write(piece);
  process.stdout.write('\n');
  await model.dispose();
});
