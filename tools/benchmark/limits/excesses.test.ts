import { createSession } from '@weft/api';
import { LIMITS } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { EXCESSES } from './excesses.ts';

test.each(EXCESSES.filter(({ isLarge }) => !isLarge))(
  '$name: the refusal names the limit',
  async ({ limit, source }) => {
    const [most, counted] = LIMITS[limit];
    await expect(createSession().compile(source())).rejects.toThrow(
      `more than ${most.toLocaleString('en-US')} ${counted}`,
    );
  },
);
