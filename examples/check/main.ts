// `npm run check:examples [-- WORD]`: runs each example for real, or those checks whose names have the word.
import { startChromium } from '@weft/tools/browser/chromium';
import { checkChatCommand, checkSearchCommand, checkTrainCommand } from './commands.ts';
import { checkChatCore, checkSearchCore, checkTrainCore } from './cores.ts';
import { checkPhotoPage } from './photo.ts';

const [word = ''] = process.argv.slice(2);
const browser = await startChromium();

// Compiling takes one core, so two series run side by side. A command comes before the page that needs its download.
const SERIES: Record<string, () => Promise<void>>[] = [
  {
    'chat in Node': checkChatCommand,
    'chat in Chromium': () => checkChatCore(browser),
    'train in Node': checkTrainCommand,
  },
  {
    'photo in Chromium': () => checkPhotoPage(browser),
    'search in Node': checkSearchCommand,
    'search in Chromium': () => checkSearchCore(browser),
    'train in Chromium': () => checkTrainCore(browser),
  },
];

const outcomes: boolean[] = [];
await Promise.all(
  SERIES.map(async (checks) => {
    for (const [name, check] of Object.entries(checks).filter(([name]) => name.includes(word))) {
      const start = performance.now();
      try {
        await check();
        console.log(`ok      ${name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
        outcomes.push(true);
      } catch (error) {
        console.error(`FAILED  ${name}\n`, error);
        outcomes.push(false);
      }
    }
  }),
);
await browser.close();
if (outcomes.length === 0) console.error(`error: no check has '${word}' in its name`);
process.exitCode = outcomes.length > 0 && outcomes.every(Boolean) ? 0 : 1;
