import { createSession } from '@weft/api';
import { expect, test } from 'vitest';
import { flagsPage } from './flags-page.ts';
import { passesPage } from './passes-page.ts';

test.each([
  ['passes.md', passesPage],
  ['flags.md', flagsPage],
])('%s is that of the declarations; `npm run reference` rewrites it', async (name, page) => {
  await expect(page(createSession())).toMatchFileSnapshot(`../../docs/${name}`);
});
