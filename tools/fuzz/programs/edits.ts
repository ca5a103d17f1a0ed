// Ways to make a program smaller.
import type { Tensor } from '@weft/module-format';
import { isOperation, usesOf, type Block, type Program, type Statement, type Value } from './program.ts';

function withoutDeadStatements<Detail>(block: Block<Detail>): Block<Detail> {
  const live = new Set(block.results);
  const statements: Statement<Detail>[] = [];
  for (const statement of block.statements.toReversed()) {
    if (!statement.results.some((value) => live.has(value))) continue;
    const kept = isOperation(statement)
      ? { ...statement, regions: statement.regions.map(withoutDeadStatements) }
      : statement;
    for (const value of usesOf(kept)) live.add(value);
    statements.unshift(kept);
  }
  return { ...block, statements };
}

/** The program with only these results, and only the statements and parameters that they need. */
export function withResults(program: Program, results: readonly Value[]): Program {
  const { statements } = withoutDeadStatements({ ...program, results });
  const used = new Set([...statements.flatMap(usesOf), ...results]);
  const isUsed = (_: unknown, at: number): boolean => used.has(program.parameters[at]);
  const calls = program.calls.map((tensors) => tensors.filter(isUsed));
  return { parameters: program.parameters.filter(isUsed), statements, results, calls };
}

function substituted(block: Block<unknown>, old: Value, value: Value): Block<unknown> {
  const swap = (each: Value): Value => (each === old ? value : each);
  const statements = block.statements.map((statement) => {
    if (!isOperation(statement)) return statement;
    const regions = statement.regions.map((region) => substituted(region, old, value));
    return { ...statement, operands: statement.operands.map(swap), regions };
  });
  return { ...block, statements, results: block.results.map(swap) };
}

/** The program with `value` in place of `old`. */
export function replacing(program: Program, old: Value, value: Value): Program {
  const edited = { ...program, ...substituted(program, old, value) };
  return withResults(edited, edited.results);
}

/** The program with a new argument in place of `old`, which is `tensors[call]` in each call. */
export function cutAt(program: Program, old: Value, tensors: readonly Tensor[]): Program {
  const value = { ...old, name: old.name.replace('v', 'a') };
  const calls = program.calls.map((others, call) => [...others, tensors[call]]);
  return replacing({ ...program, parameters: [...program.parameters, value], calls }, old, value);
}
