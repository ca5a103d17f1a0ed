import { standardDialects } from '@weft/dialect-standard';
import { parse, verify } from '@weft/ir-core';
import { roundTrip } from '@weft/ir-core/testing';
import { describe, expect, it } from 'vitest';
import { linalgDialects, LoopNest, matchContraction } from './index.ts';

const dialects = [...standardDialects, ...linalgDialects];

const convolution = (imageSize: number, filterMap = '(d2, d1)'): string => `
func.func @f(%x: tensor<${imageSize}xf16>, %w: tensor<3x3xf32>) -> tensor<4x3xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x3xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x3xf32>) -> tensor<4x3xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> ${filterMap}>, affine_map<(d0, d1, d2) -> (d0 * 2 + d2)>,
      affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%w, %x : tensor<3x3xf32>, tensor<${imageSize}xf16>) outs(%init : tensor<4x3xf32>) {
  ^bb0(%a: f32, %b: f16, %sum: f32):
    %wide = arith.extf %b : f16 to f32
    %product = arith.mulf %a, %wide : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}`;

describe('structured ops', () => {
  it('read back a generic', () => {
    expect(roundTrip(convolution(9), dialects)).toContain('(d0 * 2 + d2)');
  });

  it('read back sort, scan and scatter', () => {
    const source = `func.func @f(%x: tensor<?xf32>, %last: tensor<f32>) {
      %0 = iree_linalg_ext.sort dimension(0) outs(%x : tensor<?xf32>) {
      ^bb0(%a: f32, %b: f32):
        %less = arith.cmpf olt, %a, %b : f32
        iree_linalg_ext.yield %less : i1
      } -> tensor<?xf32>
      %1:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%0 : tensor<?xf32>) outs(%x, %last : tensor<?xf32>, tensor<f32>) {
      ^bb0(%a: f32, %b: f32):
        iree_linalg_ext.yield %b : f32
      } -> tensor<?xf32>, tensor<f32>
      %2 = "weft.scatter"(%1#1, %x) ({
        %at = arith.constant 2 : index
        "weft.yield"(%at) : (index) -> ()
      }, {
      ^bb0(%old: f32, %new: f32):
        "weft.yield"(%new) : (f32) -> ()
      }) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
      return
    }`;
    expect(roundTrip(source, dialects)).toContain('dimension(0) inclusive(true) ins(%0 : tensor<?xf32>)');
  });

  it('refuse a map that reads out of bounds, and a loop with no extent', () => {
    expect(() => verify(parse(convolution(8), dialects))).toThrow('reads past the end of axis 0 of operand 1');
    expect(() => verify(parse(convolution(9, '(d1, d1)'), dialects))).toThrow('extent of loop d2');
  });

  it("classify a contraction's loops, with the output's last axis in n", () => {
    const nest = LoopNest.of(parse(convolution(9), dialects).body.first?.body.terminator.operands[0].definingOp);
    expect(nest && matchContraction(nest)).toEqual({ lhs: 1, rhs: 0, batch: [], m: [0], n: [1], k: [2] });
  });
});
