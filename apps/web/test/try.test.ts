// The Try page in Chromium.
import { DIGIT_STROKES } from './digit-strokes.ts';
import { test } from './site.ts';

test('reads a drawn digit, and a held-out image', async ({ visit }) => {
  const { page, user } = await visit('#/try');
  const pad = await user.field('Drawing pad').boundingBox();
  for (const digit of [4, 2]) {
    for (const stroke of DIGIT_STROKES[digit]) {
      for (const [at, [x, y]] of stroke.entries()) {
        await page.mouse.move(pad.x + (pad.width * x) / 100, pad.y + (pad.height * y) / 100);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    await user.sees(`${digit}`, 'Digit');
    await user.button('Clear').click();
    await user.sees('No digit yet');
  }
  await user.button('Show a sample').click();
  await user.button('Show a sample').click();
  await user.sees('never saw this 8');
  await user.sees('8', 'Digit');
});
