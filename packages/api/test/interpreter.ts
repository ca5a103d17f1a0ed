// The interpreter for a source, as input conversion leaves it.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { Interpreter } from '@weft/interpreter';
import { parse, SourceFile, verify } from '@weft/ir-core';
import { createSession } from '../src/index.ts';

export async function interpreterFor(source: string | Uint8Array): Promise<Interpreter> {
  const text = await createSession(['--compile-to=input']).compile(source);
  const dialects = [...standardDialects, ...linalgDialects, utilDialect, flowDialect];
  const module = parse(new SourceFile('input.mlir', text), dialects);
  verify(module);
  return new Interpreter(module);
}
