import { func } from '@weft/dialect-standard';
import type { Dialect } from '@weft/ir-core';
import * as utilInput from './input.ts';
import * as util from './util.ts';

export { util, utilInput };
export type { InitialValue, NamedParameter } from './initial-value.ts';
export { parameterSpecOf } from './parameter-spec.ts';

/** Globals and initializers. It reads `util.func` and `util.call` as those of `func`. */
export const utilDialect: Dialect = {
  name: 'util',
  ops: Object.values(util),
  aliases: { 'util.func': func.func, 'util.call': func.call },
};

/** The ops of `util` that only inputs hold. */
export const utilInputDialect: Dialect = { name: 'util', ops: Object.values(utilInput) };
