import { testFolding, testOperations } from '@weft/kernel-tests';
import { describe } from 'vitest';
import { PORTABLE, RELAXED } from '../../test/processor.ts';

describe('on scalars', () => testOperations({ processor: PORTABLE, lanes: 1 }));
describe('on one vector', () => testOperations({ processor: PORTABLE, lanes: 4 }));
describe('on two relaxed vectors', () => testOperations({ processor: RELAXED, lanes: 8 }));
testFolding(PORTABLE);
