// Writes a StableHLO program in the generic form.
import { tensorBytes, tensorToNumbers, type Tensor } from '@weft/module-format';
import { isOperation, type Block, type Program, type Shaped, type Statement, type Value } from '../program.ts';
import { sizesIn } from '../sizes.ts';

const namesOf = (values: readonly Value[]): string => values.map(({ name }) => `%${name}`).join(', ');
const indented = (lines: readonly string[]): string => lines.join('\n').replace(/^/gm, '  ');

function literal(tensor: Tensor): string {
  if (tensor.data.length === 0) return '';
  if (tensor.type !== 'i1') return `"0x${Buffer.from(tensorBytes(tensor)).toString('hex')}"`;
  const values = tensorToNumbers(tensor).values();
  const nested = ([size, ...rest]: readonly number[]): string =>
    size === undefined ? `${values.next().value === 1}` : `[${Array.from({ length: size }, () => nested(rest))}]`;
  return nested(tensor.shape);
}

/** With `call`, every size is static, and as it is in that call. */
export function programText(program: Program<string>, call?: number): string {
  const typeOf = ({ type, shape }: Shaped): string => {
    const sizes =
      call === undefined ? shape.map((size) => (typeof size === 'number' ? size : '?')) : sizesIn(shape, call);
    return `tensor<${[...sizes, type].join('x')}>`;
  };
  const typesOf = (values: readonly Value[]): string => values.map(typeOf).join(', ');
  const declared = (values: readonly Value[]): string =>
    values.map((value) => `%${value.name}: ${typeOf(value)}`).join(', ');
  const body = ({ statements, results }: Block<string>, terminator: string): string =>
    indented([...statements.map(line), `${terminator} ${namesOf(results)} : ${typesOf(results)}`]);
  const region = (block: Block<string>): string =>
    `{\n${block.parameters.length > 0 ? `^bb0(${declared(block.parameters)}):\n` : ''}${body(block, 'stablehlo.return')}\n}`;
  const line = (statement: Statement<string>): string => {
    const { results } = statement;
    if (!isOperation(statement))
      return `${namesOf(results)} = stablehlo.constant dense<${literal(statement.tensor)}> : ${typesOf(results)}`;
    const { op, operands, detail, regions } = statement;
    const parts = [
      `"${op}"(${namesOf(operands)})`,
      detail && `<{${detail}}>`,
      regions.length > 0 && `(${regions.map(region).join(', ')})`,
    ];
    return `${namesOf(results)} = ${parts.filter(Boolean).join(' ')} : (${typesOf(operands)}) -> (${typesOf(results)})`;
  };
  const signature = `(${declared(program.parameters)}) -> (${typesOf(program.results)})`;
  const main = `func.func public @main${signature} {\n${body(program, 'return')}\n}`;
  // As JAX writes it. The attribute gives a scatter XLA's rule for windows that are partly out of bounds.
  return `module attributes {mhlo.num_partitions = 1 : i32} {\n${main}\n}\n`;
}
