// Compares a compiled program with the interpreter, which runs it as input conversion left it.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { Interpreter } from '@weft/interpreter';
import { parse, SourceFile, verify } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { compareTensors } from '@weft/tensor-io';
import { compile, createSession, type ModelOptions } from '../../src/index.ts';
import { programText, type Program } from './random-program.ts';

export async function interpreterFor(source: string | Uint8Array): Promise<Interpreter> {
  const text = await createSession(['--compile-to=input']).compile(source);
  const dialects = [...standardDialects, ...linalgDialects, utilDialect, flowDialect];
  const module = parse(new SourceFile('input.mlir', text), dialects);
  verify(module);
  return new Interpreter(module);
}

/** The results of each call. */
export async function interpreted(program: Program): Promise<Tensor[][]> {
  const interpreter = await interpreterFor(programText(program));
  return program.calls.map((tensors) => interpreter.run('main', tensors));
}

export async function compiled(program: Program, options: ModelOptions): Promise<Tensor[][]> {
  const model = await compile(programText(program), options);
  try {
    return await Promise.all(program.calls.map((tensors) => model.run(...tensors)));
  } finally {
    await model.dispose();
  }
}

/** A line for each result that differs by more than the errors of both sides allow. */
export function differences(program: Program, actual: readonly Tensor[][], expected: readonly Tensor[][]): string[] {
  return expected.flatMap((tensors, call) =>
    program.results.flatMap(({ name, error }, at) => {
      const limit = { absolute: 2 * error, relative: 0 };
      const difference = compareTensors(actual[call][at], tensors[at], {
        f16: limit,
        bf16: limit,
        f32: limit,
        f64: limit,
      });
      return difference ? `call ${call}, ${name}: ${difference}` : [];
    }),
  );
}
