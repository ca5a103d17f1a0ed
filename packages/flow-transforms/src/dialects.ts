// The dialects of a module from waist 1 on.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import type { Dialect } from '@weft/ir-core';

/** The dialects that the flow pipeline reads and writes. */
export const coreDialects: readonly Dialect[] = [...standardDialects, ...linalgDialects, utilDialect, flowDialect];
