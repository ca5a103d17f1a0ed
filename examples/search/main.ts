// The command: finds the passages in a folder whose meaning is nearest to each query.
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { compile } from '@weft/api';
import { download, progressBar, runCommand } from '@weft/example-hub';
import { readPassages } from './folder.ts';
import { embed, MINILM, nearest, type Entry } from './search.ts';

const SHOWN = 3;

await runCommand(async ([folder, ...queries]) => {
  if (queries.length === 0) throw new Error('give a folder and a query: npm run example:search -- FOLDER "query"');
  // npm runs a script in the repository's root, and says in INIT_CWD where it was called.
  const passages = await readPassages(resolve(process.env.INIT_CWD ?? '', folder));

  const files = await download(MINILM);
  const readJson = async (name: string): Promise<object> => JSON.parse(await readFile(join(files, name), 'utf8'));
  const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
  const model = await compile(join(files, 'onnx/model.onnx'));

  const entries: Entry[] = [];
  const bar = progressBar(`Reading ${passages.length} passages`, passages.length);
  try {
    for (const passage of passages) {
      entries.push({ ...passage, vector: await embed(model, tokenizer, passage.text) });
      bar.increment();
    }
  } finally {
    bar.stop();
  }

  for (const query of queries) {
    console.log(`\n${query}`);
    for (const { score, file, line, text } of nearest(entries, await embed(model, tokenizer, query), SHOWN)) {
      console.log(`\n  ${score.toFixed(3)}  ${join(folder, file)}:${line}\n  ${text}`);
    }
  }
  await model.dispose();
});
