// Runs one torch op in the interpreter, with tensors written as on the command line: `2x2xf32=1 2 3 4`.
import { standardDialects } from '@weft/dialect-standard';
import { torchDialects, torchListType, torchTensorType } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { complexType, DYNAMIC, opaqueType, parse, runPasses, scalarTypeNamed, verify, type Pass } from '@weft/ir-core';
import { tensorBytes, tensorToNumbers, type Tensor } from '@weft/module-format';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { qualified } from '../src/schema.ts';
import { torchToLinalg } from '../src/torch-to-linalg.ts';

/** A string with `=` is a tensor. A number is an int, unless it has a fraction or is wrapped by `float`. Null is None. */
export type Written = string | number | bigint | boolean | null | { float: number } | Written[];

export const float = (value: number) => ({ float: value });

export interface AtenOptions {
  readonly results?: number;
  /** Whether the one result is a list of tensors. */
  readonly list?: boolean;
  /** Whether the tensors' sizes are dynamic, but for those of 1. */
  readonly dynamic?: boolean;
  /** Whether the tensors of `i64` are constants, rather than arguments. */
  readonly constantIndices?: boolean;
  /** The passes that run before conversion. */
  readonly passes?: readonly Pass[];
}

/** A module that applies one op to arguments, and the tensors among those. */
export function atenModule(name: string, args: readonly Written[], options: AtenOptions = {}) {
  const { results = 1, list, dynamic, constantIndices } = options;
  const [lines, parameters, tensors] = [[] as string[], [] as string[], [] as Tensor[]];
  const define = (text: string, type: string) => ({ name: `%${lines.push(`%${lines.length + 1} = ${text}`)}`, type });
  const join = (values: { name: string; type: string }[], field: 'name' | 'type') =>
    values.map((each) => each[field]).join(', ');
  const emit = (value: Written): { name: string; type: string } => {
    if (value === null) return define('torch.constant.none', '!torch.none');
    if (Array.isArray(value)) {
      const items = value.map(emit);
      const type = torchListType(opaqueType(items.at(0)?.type.replace(/<.*/, '') ?? '!torch.int')).text;
      return define(`torch.prim.ListConstruct ${join(items, 'name')} : (${join(items, 'type')}) -> ${type}`, type);
    }
    if (typeof value === 'boolean') return define(`torch.constant.bool ${value}`, '!torch.bool');
    if (typeof value === 'bigint' || Number.isInteger(value))
      return define(`torch.constant.int ${value as number}`, '!torch.int');
    if (typeof value !== 'string') {
      const bits = new BigUint64Array(Float64Array.of(typeof value === 'number' ? value : value.float).buffer)[0];
      return define(`torch.constant.float 0x${bits.toString(16)}`, '!torch.float');
    }
    if (!value.includes('=')) return define(`torch.constant.str "${value}"`, '!torch.str');
    const tensor = parseTensor(value);
    if (constantIndices && tensor.type === 'i64') {
      const [type, bytes] = [
        `!torch.vtensor<[${tensor.shape}],si64>`,
        Buffer.from(tensorBytes(tensor)).toString('hex'),
      ];
      const literal = `dense<${bytes && `"0x${bytes}"`}> : tensor<${[...tensor.shape, 'si64'].join('x')}>`;
      return define(`torch.vtensor.literal(${literal}) : ${type}`, type);
    }
    const shape = tensor.shape.map((size) => (dynamic && size !== 1 ? DYNAMIC : size));
    const element = scalarTypeNamed(tensor.type) ?? complexType(scalarTypeNamed(tensor.type.slice(8, -1))!);
    const parameter = { name: `%arg${tensors.push(tensor)}`, type: torchTensorType({ shape, element }).text };
    parameters.push(`${parameter.name}: ${parameter.type}`);
    return parameter;
  };
  const operands = args.map(emit);
  const names = Array.from({ length: results }, (_, at) => `%r${at}`).join(', ');
  const types = Array<string>(results)
    .fill(list ? '!torch.list<vtensor>' : '!torch.vtensor')
    .join(', ');
  const source = `func.func @main(${parameters.join(', ')}) -> (${types}) {
    ${lines.join('\n')}
    ${names} = torch.operator "torch.${qualified(name)}"(${join(operands, 'name')}) : (${join(operands, 'type')}) -> (${types})
    return ${names} : ${types}
  }`;
  const module = parse(source, [...standardDialects, ...torchDialects]);
  verify(module);
  return { module, tensors };
}

async function run(name: string, args: readonly Written[], options: AtenOptions) {
  const { module, tensors } = atenModule(name, args, options);
  await runPasses(module, [...(options.passes ?? []), torchToLinalg], { verifyEach: true });
  return new Interpreter(module).run('main', tensors);
}

/** The results as text, with six digits. */
export async function runAten(name: string, args: readonly Written[], options: AtenOptions = {}) {
  return (await run(name, args, options)).map((tensor) => formatTensor(tensor));
}

/** The results' elements. */
export async function atenNumbers(name: string, args: readonly Written[], options: AtenOptions = {}) {
  return (await run(name, args, options)).map(tensorToNumbers);
}
