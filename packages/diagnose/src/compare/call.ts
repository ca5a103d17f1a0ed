// The call that is compared, and how the interpreter makes it.
import { abiDescription, func } from '@weft/dialect-standard';
import type { Interpreter } from '@weft/interpreter';
import { SymbolTable, type Operation } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';

/** A function's name, and its arguments. */
export interface Call {
  readonly name: string;
  readonly inputs: readonly Tensor[];
}

/** A function's results and then its updated arguments, as a module would give them. */
export function resultsOf(interpreter: Interpreter, module: Operation, { name, inputs }: Call): Tensor[] {
  const { res_attrs } = func.func.read(new SymbolTable(module).get(name));
  const place = (at: number): number => abiDescription(res_attrs.at(at)).mutates ?? -1;
  const results = [...interpreter.run(name, inputs).entries()];
  return results.sort(([a], [b]) => place(a) - place(b)).map(([, result]) => result);
}
