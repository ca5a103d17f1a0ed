import type { Dialect } from '@weft/ir-core';
import * as util from './util.ts';

export { util };
export const utilDialect: Dialect = { name: 'util', ops: Object.values(util) };
