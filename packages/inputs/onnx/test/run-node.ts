// Runs one ONNX node in the interpreter, with tensors written as on the command line: `2x2xf32=1 2 3 4`.
import { standardDialects } from '@weft/dialect-standard';
import { torchDialects, torchElement, torchTensorType } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { DYNAMIC, parse, runPasses, scalarTypeNamed, verify, type Pass } from '@weft/ir-core';
import { tensorToNumbers } from '@weft/module-format';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { onnxToTorch } from '../src/index.ts';

export interface NodeOptions {
  /** A number is an integer unless it has a fraction or is wrapped by `float`. A tensor is given by `dense`. */
  readonly attributes?: Record<string, unknown>;
  readonly opset?: number;
  readonly domain?: string;
  readonly outputs?: number;
  /** The positions of the inputs that are constants. The others are arguments. */
  readonly constants?: readonly number[];
  /** Whether the arguments' sizes are dynamic: all of them, or those of the inputs at these positions. */
  readonly dynamic?: boolean | readonly number[];
  /** The passes that follow, for nodes that become aten ops. */
  readonly passes?: readonly Pass[];
}

export const float = (value: number) => ({ text: `${value.toExponential(9)} : f32` });

export function dense(text: string) {
  const { shape, type } = parseTensor(text);
  const items = (text.split('=').at(1) ?? '').match(/[^\s[\],]+/g) ?? [];
  const literals = items.map((item) => (/^b?f/.test(type) ? Number(item).toExponential() : item));
  const nest = (values: string[], [size, ...inner]: readonly number[]): string => {
    if (inner.length === 0) return `[${values.join(', ')}]`;
    const step = values.length / size;
    return `[${Array.from({ length: size }, (_, at) => nest(values.slice(at * step, (at + 1) * step), inner)).join(', ')}]`;
  };
  const body = literals.length > 1 ? nest(literals, shape) : literals.join('');
  return { text: `dense<${body}> : tensor<${[...shape, torchElement(scalarTypeNamed(type)!).text].join('x')}>` };
}

function attributeText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(attributeText).join(', ')}]`;
  if (typeof value === 'number') return Number.isInteger(value) ? `${value} : si64` : float(value).text;
  return typeof value === 'string' ? JSON.stringify(value) : (value as { text: string }).text;
}

async function run(type: string, inputs: readonly (string | undefined)[], options: NodeOptions) {
  const { attributes = {}, opset = 21, domain, outputs = 1, constants = [], dynamic = false, passes = [] } = options;
  const tensors = inputs.map((text) => (text === undefined ? undefined : parseTensor(text)));
  const types = tensors.map((tensor, at) => {
    if (!tensor) return '!torch.none';
    const isDynamic = !constants.includes(at) && (dynamic === true || (dynamic && dynamic.includes(at)));
    const shape = tensor.shape.map((size) => (isDynamic ? DYNAMIC : size));
    return torchTensorType({ shape, element: scalarTypeNamed(tensor.type) }).text;
  });
  const given = [...tensors.keys()].filter((at) => tensors[at] && !constants.includes(at));
  const definitions = inputs.map((text, at) => {
    if (given.includes(at)) return '';
    return `%${at} = ${text ? `torch.vtensor.literal(${dense(text).text}) : ${types[at]}` : 'torch.constant.none'}`;
  });
  const entries = Object.entries(attributes).map(([name, value]) => `torch.onnx.${name} = ${attributeText(value)}`);
  if (domain) entries.push(`weft.domain = "${domain}"`);
  const results = Array.from({ length: outputs }, (_, at) => `%r${at}`).join(', ');
  const resultTypes = Array<string>(outputs).fill('!torch.vtensor').join(', ');
  const module = parse(
    `func.func @main(${given.map((at) => `%${at}: ${types[at]}`).join(', ')}) -> (${resultTypes})
        attributes {torch.onnx_meta.opset_version = ${opset} : si64, torch.onnx_meta.opset_versions = {com.microsoft = 1 : si64}} {
      ${definitions.join('\n')}
      ${results} = torch.operator "onnx.${type}"(${inputs.map((_, at) => `%${at}`).join(', ')}) {${entries.join(', ')}} : (${types.join(', ')}) -> (${resultTypes})
      return ${results} : ${resultTypes}
    }`,
    [...standardDialects, ...torchDialects],
  );
  verify(module);
  await runPasses(module, [onnxToTorch, ...passes], { verifyEach: true });
  return new Interpreter(module).run(
    'main',
    given.map((at) => tensors[at]!),
  );
}

/** The outputs as text, with six digits. */
export async function runNode(type: string, inputs: readonly (string | undefined)[], options: NodeOptions = {}) {
  return (await run(type, inputs, options)).map((tensor) => formatTensor(tensor));
}

/** The outputs' elements. */
export async function nodeNumbers(type: string, inputs: readonly (string | undefined)[], options: NodeOptions = {}) {
  return (await run(type, inputs, options)).map(tensorToNumbers);
}
