// Prints a function as text, for people and tests. Dead values are left out, and the rest numbered in order.

import { countUses, type Block, type KernelFunction, type Statement, type Value } from './ir.ts';
import { formatType } from './types.ts';

/** The text of a function. Nothing reads it back. */
export function printFunction(source: KernelFunction): string {
  const uses = countUses(source);
  const numbers = new Map<Value, number>();
  const lines: string[] = [];

  const name = (value: Value): string => {
    if (value.literal !== undefined) return Object.is(value.literal, -0) ? '-0' : String(value.literal);
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `%${numbers.get(value)}`;
  };
  const names = (values: readonly Value[]) => values.map(name).join(', ');
  const declare = (values: readonly Value[]) => values.map((v) => `${name(v)}: ${formatType(v)}`).join(', ');
  const assign = (values: readonly Value[]) => (values.length > 0 ? `${declare(values)} = ` : '');
  const carry = (carried: readonly Value[], initial: readonly Value[]) =>
    carried.length > 0 ? ` with ${names(carried)} = ${names(initial)}` : '';

  const printBlock = (heading: string, { statements, yields }: Block, indent: string): void => {
    lines.push(`${indent}${heading} {`);
    for (const statement of statements) printStatement(statement, `${indent}  `);
    if (yields.length > 0) lines.push(`${indent}  yield ${names(yields)}`);
    lines.push(`${indent}}`);
  };

  const printStatement = (statement: Statement, indent: string): void => {
    switch (statement.kind) {
      case 'let': {
        const { id, op, operands, immediates } = statement.value;
        const suffix = immediates.length > 0 ? ` [${immediates.join(', ')}]` : '';
        if (uses[id] > 0) lines.push(`${indent}${assign([statement.value])}${op} ${names(operands)}${suffix}`);
        return;
      }
      case 'store': {
        const { pointer, index, value } = statement;
        lines.push(`${indent}store ${names([pointer, index, value])}: ${formatType(value)}`);
        return;
      }
      case 'prefetch':
        lines.push(`${indent}prefetch ${name(statement.pointer)}`);
        return;
      case 'barrier':
        lines.push(`${indent}barrier ${statement.memory}`);
        return;
      case 'exit':
        lines.push(`${indent}exit if ${name(statement.condition)} with ${names(statement.values)}`);
        return;
      case 'call':
        lines.push(`${indent}${assign(statement.results)}call ${statement.callee.name}(${names(statement.operands)})`);
        return;
      case 'for': {
        const { results, index, start, end, step, carried, initial, body } = statement;
        const range = `${assign(results)}for ${name(index)} = ${name(start)} to ${name(end)} step ${name(step)}`;
        printBlock(range + carry(carried, initial), body, indent);
        return;
      }
      case 'while':
        printBlock(
          `${assign(statement.results)}while${carry(statement.carried, statement.initial)}`,
          statement.test,
          indent,
        );
        printBlock('do', statement.body, indent);
        return;
      case 'if': {
        const { results, condition, whenTrue, whenFalse } = statement;
        printBlock(`${assign(results)}if ${name(condition)}`, whenTrue, indent);
        if (whenFalse.statements.length + whenFalse.yields.length > 0) printBlock('else', whenFalse, indent);
      }
    }
  };

  printBlock(`function ${source.name}(${declare(source.parameters)})`, source.body, '');
  return lines.join('\n');
}
