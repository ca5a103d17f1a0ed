// Loads programs from text, for this package's tests.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { parse, verify } from '@weft/ir-core';
import { formatTensorType, tensorToNumbers } from '@weft/module-format';
import { Interpreter, type Argument } from '../src/index.ts';

export function interpret(source: string): Interpreter {
  const module = parse(source, [...standardDialects, ...linalgDialects, utilDialect, flowDialect]);
  verify(module);
  return new Interpreter(module);
}

/** Calls `@main`, and writes each result as `2xi32=1,2`. */
export function resultsOf(program: string | Interpreter, ...values: Argument[]): string[] {
  const results = (typeof program === 'string' ? interpret(program) : program).call('main', values);
  return results.map((result) => `${formatTensorType(result.type, result.shape)}=${tensorToNumbers(result)}`);
}
