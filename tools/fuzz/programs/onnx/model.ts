// Writes a program as an .onnx file.
import { dataTypeOf, node, tensor, tensorType, writeModel, type GraphParts } from '@weft/input-onnx/testing';
import { elementWidth, tensorBytes, type Tensor } from '@weft/module-format';
import { isOperation, operationsIn, type Block, type Operation, type Program, type Value } from '../program.ts';
import type { Size } from '../sizes.ts';
import type { Node } from './builder.ts';

/** Two elements of four bits share a byte. */
export function tensorProto(name: string, value: Tensor): Uint8Array {
  const bytes = tensorBytes(value);
  const pair = (_: unknown, at: number): number => (bytes[2 * at] & 15) | ((bytes[2 * at + 1] ?? 0) << 4);
  const data = elementWidth(value.type) === 4 ? Uint8Array.from({ length: Math.ceil(bytes.length / 2) }, pair) : bytes;
  return tensor(name, value.shape, { 9: data }, dataTypeOf(value.type));
}

/** A choice between two spellings, which shrinking leaves as it is. */
const isEveryThird = ({ name }: Value): boolean => Number(name.slice(1)) % 3 === 0;

function typeOf({ type, shape }: Value, names?: Size[]): Uint8Array {
  const dims = shape.map((size) => (typeof size === 'number' ? size : names && `n${names.indexOf(size)}`));
  return tensorType(dims, dataTypeOf(type));
}

function nodeOf({ op, operands, results, regions, detail }: Operation<Node>): Uint8Array {
  const inputs = operands.map(({ name }) => name);
  for (const at of detail.omitted ?? []) inputs.splice(at, 0, '');
  const subgraphs = regions.map((region, at) => {
    const name = op === 'If' ? ['then_branch', 'else_branch'][at] : 'body';
    return [name, { graph: graphOf(region, `${results[0].name}_${name}`) }] as const;
  });
  const attributes = Object.entries(detail.attributes ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, typeof value === 'boolean' ? Number(value) : value] as const],
  );
  const text = `${results.map(({ name }) => name)} = ${op}(${inputs})`;
  return node(text, Object.fromEntries([...attributes, ...subgraphs]));
}

/** With `names`, most of its inputs have named dims. */
function graphOf({ parameters, statements, results }: Block<Node>, label: string, names?: Size[]): GraphParts {
  const [nodes, initializers]: Uint8Array[][] = [[], []];
  for (const statement of statements) {
    const [value] = statement.results;
    if (isOperation(statement)) nodes.push(nodeOf(statement));
    else if (!isEveryThird(value)) initializers.push(tensorProto(value.name, statement.tensor));
    else nodes.push(node(`${value.name} = Constant()`, { value: { tensor: tensorProto('', statement.tensor) } }));
  }
  // Each output must come from a node of this graph, and have a name of its own.
  const unclaimed = new Set(statements.filter(isOperation).flatMap((each) => each.results));
  const outputs = results.map((value, at) => {
    if (unclaimed.delete(value)) return [value.name, typeOf(value)] as const;
    nodes.push(node(`${label}_${at} = Identity(${value.name})`));
    return [`${label}_${at}`, typeOf(value)] as const;
  });
  const inputs = parameters.map(
    (value) => [value.name, typeOf(value, isEveryThird(value) ? undefined : names)] as const,
  );
  return { inputs: Object.fromEntries(inputs), outputs: Object.fromEntries(outputs), nodes, initializers };
}

export function modelOf(program: Program<Node>): Uint8Array {
  const names = [...new Set(program.parameters.flatMap(({ shape }) => shape))];
  const opset = operationsIn(program).at(0)?.detail.opset ?? 21;
  return writeModel({ ...graphOf(program, 'result', names), opsets: { '': opset, 'com.microsoft': 1 } });
}
