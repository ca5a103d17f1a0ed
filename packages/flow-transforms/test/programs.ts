// Writes short linalg programs, and checks that passes keep their meaning.
import { func } from '@weft/dialect-standard';
import { Interpreter, storedType } from '@weft/interpreter';
import { DYNAMIC, parse, SymbolTable, type Pass } from '@weft/ir-core';
import { checkPasses } from '@weft/ir-core/testing';
import { elementCount, tensorFromValues, type Tensor } from '@weft/module-format';
import { expect } from 'vitest';
import { coreDialects } from '../src/index.ts';

/** `4x8` gives `tensor<4x8xf32>`. */
export const floats = (shape: string): string => `tensor<${shape}${shape && 'x'}f32>`;

/**
 * A generic on f32, with its maps in the manner of einsum. `inputs` is as `x: 4x8, b: 8`. The body names the inputs'
 * elements %a, %b and %c, and the output's %sum; `body` lists ops, whose results are %0, %1 and so on.
 * A reduction starts from zero. `sizes` gives the output's dynamic sizes.
 */
export function generic(name: string, maps: string, inputs: string, shape: string, body: string[], sizes = ''): string {
  const operands = inputs
    .split(', ')
    .filter(Boolean)
    .map((input) => input.split(':').map((part) => part.trim()));
  const indices = maps.split(/,|->/).slice(operands.length > 0 ? 0 : 1);
  const loops = [...new Set(indices.join(''))].sort();
  const kinds = loops.map((loop) => (indices.at(-1)?.includes(loop) ? '"parallel"' : '"reduction"'));
  const type = floats(shape);
  const ins = `ins(${operands.map(([value]) => `%${value}`)} : ${operands.map(([, each]) => floats(each))})`;
  return `
    %${name}.empty = tensor.empty(${sizes}) : ${type}
    %${name}.zero = arith.constant 0.0 : f32
    %${name}.zeros = linalg.fill ins(%${name}.zero : f32) outs(%${name}.empty : ${type}) -> ${type}
    %${name} = linalg.generic {
      indexing_maps = [${indices.map((each) => `affine_map<(${loops}) -> (${[...each]})>`)}], iterator_types = [${kinds}]
    } ${operands.length > 0 ? ins : ''} outs(%${name}.${kinds.includes('"reduction"') ? 'zeros' : 'empty'} : ${type}) {
    ^bb0(${[...operands.map((_, position) => 'abc'[position]), 'sum'].map((each) => `%${each}: f32`)}):
      ${body.map((op, position) => `%${position} = ${op} : f32`).join('\n')}
      linalg.yield ${body.length > 0 ? `%${body.length - 1}` : '%a'} : f32
    } -> ${type}`;
}

export const MULTIPLY_ADD = ['arith.mulf %a, %b', 'arith.addf %sum, %0'];
export const SUM = ['arith.addf %sum, %a'];

/** Of an image [batch, place, channel] by a filter [tap, channel, feature]. */
export function convolution(name: string, inputs: string, shape: string, stride = 1, sizes = ''): string {
  const place = stride === 1 ? 'h + j' : `h * ${stride} + j`;
  return generic(name, 'bhk,jki->bhi', inputs, shape, MULTIPLY_ADD, sizes).replace('(b,h,k)', `(b,${place},k)`);
}

export function reshape(name: string, source: string, from: string, to: string): string {
  return `%${name} = flow.tensor.reshape %${source} : ${floats(from)} -> ${floats(to)}`;
}

/** `window` is as `[0, 2] [4, 3] [1, 1]`. */
export function slice(name: string, source: string, window: string, from: string, to: string): string {
  return `%${name} = tensor.extract_slice %${source}${window} : ${floats(from)} to ${floats(to)}`;
}

/** The size of the first axis of `tensor`. */
export function size(name: string, tensor: string, shape: string): string {
  return `%${name}.axis = arith.constant 0 : index\n%${name} = tensor.dim %${tensor}, %${name}.axis : ${floats(shape)}`;
}

/** A function called main. `parameters` and `results` are as `x: 4x8, b: 8`. */
export function main(parameters: string, results: string, ...body: string[]): string {
  const split = (list: string): string[][] =>
    list
      .split(', ')
      .filter(Boolean)
      .map((each) => each.split(':').map((part) => part.trim()));
  const types = split(results).map(([, shape]) => floats(shape));
  return `func.func @main(${split(parameters).map(([name, shape]) => `%${name}: ${floats(shape)}`)}) -> (${types}) {
    ${body.join('\n')}
    return ${split(results).map(([name]) => `%${name}`)} : ${types}
  }`;
}

/** A constant whose elements all differ. */
export function constant(name: string, rows: number, columns: number): string {
  const row = (_: unknown, at: number): string =>
    `[${Array.from({ length: columns }, (_, column) => `${at * columns + column}.5`)}]`;
  return `%${name} = arith.constant dense<[${Array.from({ length: rows }, row)}]> : ${floats(`${rows}x${columns}`)}`;
}

/** Runs `passes`, matches the result against the CHECK lines, and requires that main gives the results that it gave. */
export async function check(
  passes: readonly Pass[],
  source: string,
  checks = '',
  flags: string[] = [],
): Promise<string> {
  const output = await checkPasses(
    `${source}\n${checks.replace(/^\s*CHECK/gm, '// CHECK')}`,
    coreDialects,
    passes,
    flags,
  );
  expect(interpret(output)).toEqual(interpret(source));
  return output;
}

export function count(text: string, word: string): number {
  return text.split(word).length - 1;
}

const DYNAMIC_SIZE = 3;

/** Calls main twice, so that what it does to globals shows. */
function interpret(source: string): Tensor[] {
  const module = parse(source, coreDialects);
  const inputs = func.func.read(new SymbolTable(module).get('main')).function_type.inputs.map((type, position) => {
    const shape = type.kind === 'tensor' ? type.shape.map((size) => (size === DYNAMIC ? DYNAMIC_SIZE : size)) : [];
    const values = Array.from({ length: elementCount(shape) }, (_, at) => ((at * 7 + position * 3) % 11) - 4);
    return tensorFromValues(storedType(type), shape, values);
  });
  const interpreter = new Interpreter(module);
  return [...interpreter.call('main', inputs), ...interpreter.call('main', inputs)];
}
