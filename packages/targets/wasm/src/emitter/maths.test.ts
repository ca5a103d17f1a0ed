import { testMaths } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { PORTABLE, RELAXED } from '../../test/processor.ts';

describe('on scalars', () => testMaths({ processor: PORTABLE, lanes: 1 }));
describe('on vectors', () => testMaths({ processor: PORTABLE, lanes: 4 }));
describe('on relaxed vectors', () => testMaths({ processor: RELAXED, lanes: 4 }));
