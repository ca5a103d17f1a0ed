import { arith, denseValueOf } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { DenseElements, parse, SourceFile, type Operation } from '@weft/ir-core';
import { tensorBytes } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { coreDialects } from '../dialects.ts';
import { rearrangeConstants } from './rearrange-constants.ts';

function program(
  element: string,
  shape: string,
  op: (source: string, result: string) => string,
  height = 3,
): Operation {
  const values = Array.from({ length: 4 * height }, (_, at) => (element[0] === 'f' ? `${at + 1}.5` : `${-at - 1}`));
  const rows = Array.from({ length: height }, (_, row) => `[${values.slice(4 * row, 4 * row + 4).join(', ')}]`);
  const [source, result] = [`tensor<${height}x4x${element}>`, `tensor<${shape}x${element}>`];
  const text = `func.func @main() -> ${result} {
    %w = arith.constant dense<[${rows.join(', ')}]> : ${source}
    ${op(source, result)}
    return %y : ${result}
  }`;
  return parse(new SourceFile('test.mlir', text), coreDialects);
}

function copy(element: string, shape: string, reads: string, writes: string, yielded = '%in', height = 3): Operation {
  const loops = shape.split('x').map((_, at) => 'ijk'[at]);
  const maps = [reads, writes].map((results) => `affine_map<(${loops.join(', ')}) -> (${results})>`);
  const iterators = loops.map(() => '"parallel"').join(', ');
  return program(
    element,
    shape,
    (source, result) => `%e = tensor.empty() : ${result}
    %y = linalg.generic {indexing_maps = [${maps.join(', ')}], iterator_types = [${iterators}]}
        ins(%w : ${source}) outs(%e : ${result}) {
      ^bb0(%in: ${element}, %out: ${element}):
        linalg.yield ${yielded} : ${element}
    } -> ${result}`,
    height,
  );
}

function pad(filler: string): Operation {
  return program(
    'f32',
    '4x7',
    (source, result) => `%filler = arith.constant ${filler} : f32
    %y = tensor.pad %w low[1, 1] high[0, 2] {
      ^bb0(%i: index, %j: index):
        tensor.yield %filler : f32
    } : ${source} to ${result}`,
  );
}

function rearranged(module: Operation): Uint8Array | undefined {
  const [main] = module.body.operations;
  // As in a file, the weights are not aligned.
  const { type, bytes } = denseValueOf(main.body.operations[0].result) as DenseElements;
  const value = new DenseElements(type, false, Uint8Array.of(0, ...bytes).subarray(1));
  arith.constant.update(main.body.operations[0], { value });
  rearrangeConstants(main);
  return denseValueOf(main.body.terminator.operands[0])?.expand();
}

function expectAsInterpreted(module: Operation): void {
  const [expected] = new Interpreter(module).call('main', []);
  expect(rearranged(module)).toEqual(tensorBytes(expected));
}

describe.each(['i8', 'f16', 'f32', 'i64'])('elements of %s', (element) => {
  it.each([
    ['transposed by the read', '4x3', 'j, i', 'i, j'],
    ['transposed by the write', '4x3', 'i, j', 'j, i'],
    ['packed in panels', '2x3x2', 'j, i * 2 + k', 'i, j, k'],
    ['reversed', '3x4', '2 - i, 3 - j', 'i, j'],
  ])('are %s', (_, shape, reads, writes) => expectAsInterpreted(copy(element, shape, reads, writes)));
});

it.each([
  ['transposes', '4x150', 'j, i', 'i, j'],
  ['packs', '2x150x2', 'j, i * 2 + k', 'i, j, k'],
  ['reverses', '150x4', '149 - i, j', 'i, j'],
])('%s more rows than one strip', (_, shape, reads, writes) =>
  expectAsInterpreted(copy('f32', shape, reads, writes, '%in', 150)),
);

it('pads with zeros', () => expectAsInterpreted(pad('0.0')));

it('leaves what is no linear copy, and other padding', () => {
  expect(rearranged(copy('f32', '12', 'i floordiv 4, i mod 4', 'i'))).toBeUndefined();
  expect(rearranged(copy('f32', '3x4', 'i, j', 'i, j', '%out'))).toBeUndefined();
  expect(rearranged(copy('f32', '3x4', 'i + 1, j', 'i, j'))).toBeUndefined();
  expect(rearranged(pad('-0.0'))).toBeUndefined();
});
