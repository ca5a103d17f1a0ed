// Which template takes a dispatch, and how it is shared out. @weft/target-wasm tests what the kernels compute.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { parse, verify } from '@weft/ir-core';
import { expect, it } from 'vitest';
import { scheduleExecutable } from './index.ts';

const CPU = {
  lanes: 4,
  interleave: 4,
  panelWidth: 8,
  tiling: { tileRows: 4, unroll: 4, blockDepth: 256, blockRows: 64, packedBytes: 65536, blockColumns: 256 },
};
const SIZES = { i: 197, j: 77, k: 130 };

/** Schedules one generic, whose maps are given as for einsum. `body` gives %y from %a, %b and the output's %sum. */
function schedule(maps, body) {
  const accesses = maps.split(/,|->/).map((indices) => [...indices]);
  const types = accesses.map((indices) => `tensor<${indices.map((index) => `${SIZES[index]}x`).join('')}f32>`);
  const [inputs, output] = [types.slice(0, -1), types.at(-1)];
  const loops = [...new Set(accesses.flat())].sort();
  const source = `flow.executable private @kernel { module {
    func.func @kernel(${inputs.map((type, at) => `%in${at}: ${type}`)}) -> ${output} {
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty() : ${output}
      %zeros = linalg.fill ins(%zero : f32) outs(%empty : ${output}) -> ${output}
      %result = linalg.generic {
        indexing_maps = [${accesses.map((indices) => `affine_map<(${loops}) -> (${indices})>`)}],
        iterator_types = [${loops.map((loop) => (accesses.at(-1).includes(loop) ? '"parallel"' : '"reduction"'))}]
      } ins(${inputs.map((_, at) => `%in${at}`)} : ${inputs}) outs(${body.includes('%sum') ? '%zeros' : '%empty'} : ${output}) {
      ^bb0(${inputs.map((_, at) => `%${'ab'[at]}: f32`)}, %sum: f32):
        ${body}
        linalg.yield %y : f32
      } -> ${output}
      return %result : ${output}
    }
  } }`;
  const module = parse(source, [...standardDialects, ...linalgDialects, flowDialect]);
  verify(module);
  return scheduleExecutable(module.body.first, CPU);
}

const NEGATE = '%y = arith.negf %a : f32';
const SUM = '%y = arith.addf %sum, %a : f32';
const MULTIPLY_ADD = '%p = arith.mulf %a, %b : f32\n%y = arith.addf %sum, %p : f32';

it.each([
  ['ij->ij', 'pointwise', NEGATE],
  ['ji->ij', 'transpose', NEGATE],
  ['ij->i', 'rows', SUM],
  ['ji->i', 'pointwise', SUM],
  ['ik,kj->ij', 'contraction', MULTIPLY_ADD],
  ['ik,jk->ij', 'contraction', MULTIPLY_ADD],
])('gives %s of odd sizes to %s, in several work items', (maps, expected, body) => {
  const { template, items } = schedule(maps, body);
  expect(template).toBe(expected);
  expect(items).toBeGreaterThan(1);
});

it('estimates the work of a matrix product to within a factor of two', () => {
  const { items, itemCost } = schedule('ik,kj->ij', MULTIPLY_ADD);
  const share = (items * itemCost) / (SIZES.i * SIZES.j * SIZES.k);
  expect(share).toBeGreaterThanOrEqual(1);
  expect(share).toBeLessThan(2);
});
