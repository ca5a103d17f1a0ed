// The interpreter's results for the IR of a phase.
import type { CompileOptions, Session } from '@weft/api';
import { abiDescription, func } from '@weft/dialect-standard';
import { parameterSpecOf } from '@weft/dialect-util';
import { coreDialects } from '@weft/flow-transforms';
import { Interpreter } from '@weft/interpreter';
import { parse, SourceFile, SymbolTable } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';

export interface Program {
  readonly session: Session;
  readonly source: string | Uint8Array;
  readonly options: CompileOptions;
}

/**
 * A function's results and then its updated arguments, as a module would give them.
 * Undefined if the IR still has external parameters at that phase.
 */
export async function interpret(
  { session, source, options: { name: sourceName, files } }: Program,
  phase: string,
  name: string,
  inputs: readonly Tensor[],
): Promise<Tensor[] | undefined> {
  const flags = [`--compile-to=${phase}`, '--mlir-elide-elementsattrs-if-larger=-1'];
  const text = await session.fork({ flags }).compile(source, { name: sourceName, files });
  const module = parse(new SourceFile(phase, text), coreDialects);
  if (module.body.operations.some(parameterSpecOf)) return undefined;
  const { res_attrs } = func.func.read(new SymbolTable(module).get(name));
  const results = new Interpreter(module).run(name, inputs);
  const place = (result: Tensor): number => abiDescription(res_attrs.at(results.indexOf(result))).mutates ?? -1;
  return results.toSorted((a, b) => place(a) - place(b));
}
