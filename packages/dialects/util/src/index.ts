import { func } from '@weft/dialect-standard';
import type { Dialect } from '@weft/ir-core';
import * as utilInput from './input.ts';
import * as util from './util.ts';

export { util, utilInput };
export type { InitialValue, NamedParameter } from './initial-value.ts';
export { parameterSpecOf } from './parameter-spec.ts';

export const utilDialect: Dialect = {
  name: 'util',
  ops: Object.values(util),
  aliases: { 'util.func': func.func, 'util.call': func.call },
};

export const utilInputDialect: Dialect = { name: 'util', ops: Object.values(utilInput) };
