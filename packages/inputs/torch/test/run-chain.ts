// Runs a few torch ops in the interpreter, each of which may use the results of those before it.
import { standardDialects } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { parse, runPasses } from '@weft/ir-core';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { torchToLinalg } from '../src/torch-to-linalg.ts';

/** `'%0'` is the argument, a matrix of f32 with dynamic sizes, and `'%1'` the result of the first step. Null is None. */
type Operand = `%${number}` | number | null | Operand[];

export type Step = [name: string, ...operands: Operand[]];

/** The result of the last step. */
export async function runChain(input: string, steps: readonly Step[]): Promise<string> {
  const lines: string[] = [];
  const types = new Map([['%0', '!torch.vtensor<[?,?],f32>']]);
  const define = (text: string, type: string, name = `%c${lines.length}`): string => {
    lines.push(`${name} = ${text}`);
    types.set(name, type);
    return name;
  };
  const typesOf = (names: string[]): string => names.map((name) => types.get(name)).join();
  const emit = (operand: Operand): string => {
    if (typeof operand === 'string') return operand;
    if (operand === null) return define('torch.constant.none', '!torch.none');
    if (typeof operand === 'number') return define(`torch.constant.int ${operand}`, '!torch.int');
    const [items, type] = [operand.map(emit), '!torch.list<int>'];
    return define(`torch.prim.ListConstruct ${items.join()} : (${typesOf(items)}) -> ${type}`, type);
  };
  steps.forEach(([name, ...operands], at) => {
    const [names, type] = [operands.map(emit), name.startsWith('sym_') ? '!torch.int' : '!torch.vtensor'];
    define(`torch.operator "torch.aten.${name}"(${names.join()}) : (${typesOf(names)}) -> ${type}`, type, `%${at + 1}`);
  });
  const last = `%${steps.length}`;
  const source = `func.func @main(%0: ${types.get('%0')}) -> ${types.get(last)} {
    ${lines.join('\n')}
    return ${last} : ${types.get(last)}
  }`;
  const module = parse(source, [...standardDialects, ...torchDialects]);
  await runPasses(module, [torchToLinalg], { verifyEach: true });
  return formatTensor((await new Interpreter(module).run('main', [parseTensor(input)]))[0]);
}
