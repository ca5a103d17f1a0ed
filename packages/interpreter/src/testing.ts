// Loads programs from text, for this package's tests.
import { parse, verify } from '@weft/ir-core';
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { Interpreter } from './interpreter.ts';

export function interpret(source: string): Interpreter {
  const module = parse(source, [...standardDialects, ...linalgDialects, utilDialect, flowDialect]);
  verify(module);
  return new Interpreter(module);
}
