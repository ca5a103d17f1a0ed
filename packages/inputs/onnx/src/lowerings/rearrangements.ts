// Repeating elements, and moving them by fixed rules.
import { i64 } from '@weft/ir-core';
import { conform, readIntegers } from '@weft/tensor-builder';
import { depthToSpace, spaceToDepth, tile, triangle } from '@weft/tensor-builder/library';
import { integer, oneOf } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

const ORDERS = { DCR: 'block-major', CRD: 'channel-major' } as const;
const blocks = { blocksize: integer, mode: oneOf('DCR', 'CRD') };

export const rearrangements: readonly Lowering[] = [
  onnx('Tile(input, repeats)', { since: 6 }, ([x, repeats]) => tile(x, readIntegers(conform(repeats, [x.rank])))),
  onnx('Trilu(input, k?)', { since: 14, attributes: { upper: true } }, ([x, k], { upper }, { builder }) =>
    triangle(x, upper ? 'upper' : 'lower', k?.reshape([]) ?? builder.full([], 0, i64)),
  ),
  onnx('DepthToSpace(input)', { attributes: blocks }, ([x], op) => depthToSpace(x, op.blocksize, ORDERS[op.mode])),
  onnx('SpaceToDepth(input)', { attributes: blocks }, ([x], op) => spaceToDepth(x, op.blocksize, ORDERS[op.mode])),
];
