// Shows a failure, and saves it as a case that `weft run` and the conformance runner take.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatTensorType, tensorBytes, tensorToNumbers, type Tensor } from '@weft/module-format';
import type { Language } from './language.ts';
import { isOperation, type Block, type Program, type Value } from './program.ts';
import type { Contestant } from './trial.ts';

const SHOWN_ELEMENTS = 12;

function valuesText(tensor: Tensor): string {
  const numbers = tensorToNumbers(tensor).map((value) => (Object.is(value, -0) ? '-0' : Number(value.toPrecision(7))));
  return `[${numbers.slice(0, SHOWN_ELEMENTS).join(' ')}${numbers.length > SHOWN_ELEMENTS ? ' ...' : ''}]`;
}

function declared({ name, type, shape }: Value): string {
  return `${name}: ${[...shape.map((size) => (typeof size === 'number' ? size : `(${size.byCall.join('|')})`)), type].join('x')}`;
}

const namesOf = (values: readonly Value[]): string => values.map(({ name }) => name).join(', ');

function linesOf({ statements, results }: Block<unknown>): string[] {
  const lines = statements.flatMap((statement) => {
    const start = `${statement.results.map(declared).join(', ')} =`;
    if (!isOperation(statement)) return `${start} ${valuesText(statement.tensor)}`;
    const detail = JSON.stringify(statement.detail, (_, value: unknown) =>
      typeof value === 'bigint' ? `${value}` : value,
    );
    const regions = statement.regions.flatMap((region) => [
      `  region(${region.parameters.map(declared).join(', ')}):`,
      ...linesOf(region).map((line) => `    ${line}`),
    ]);
    return [
      `${start} ${statement.op}(${namesOf(statement.operands)}) ${detail.length > 2 ? detail : ''}`.trim(),
      ...regions,
    ];
  });
  return [...lines, `return ${namesOf(results)}`];
}

export function programListing(program: Program): string {
  const parameters = program.parameters.map(
    (value, at) => `${declared(value)} = ${program.calls.map((tensors) => valuesText(tensors[at])).join(', then ')}`,
  );
  return [...parameters, ...linesOf(program)].join('\n');
}

export function setupText(contestant: Contestant): string {
  if (contestant === 'peer') return '';
  const { compilerFlags, options, isPlain, isOnDevice } = contestant;
  return [...compilerFlags, JSON.stringify({ ...options, isPlain, isOnDevice })].join(' ');
}

/** `expected` has the interpreter's results, if it gave any. */
export function saveCase(
  folder: string,
  language: Language,
  program: Program,
  expected: readonly Tensor[][] = [],
): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `model${language.extension}`), language.write(program));
  program.calls.forEach((inputs, call) => {
    const flagsFor = (flag: string, tensors: readonly Tensor[]): string[] =>
      tensors.map((tensor, at) => {
        const file = `${flag}_${call}_${at}.bin`;
        writeFileSync(join(folder, file), tensorBytes(tensor));
        return `--${flag}=${formatTensorType(tensor.type, tensor.shape)}=@${file}\n`;
      });
    const flags = [...flagsFor('input', inputs), ...flagsFor('expected_output', expected[call] ?? [])];
    writeFileSync(join(folder, `run_module_io_flags_${call}.txt`), flags.join(''));
  });
}
