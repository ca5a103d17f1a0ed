// The ops of the torch dialect that have a syntax of their own. All the others are `plainOp`s.
import { attr, defineOp, type AffineMap, type Codec, type Op, type Value } from '@weft/ir-core';
import { integer } from './syntax.ts';
import { readTorchTensorType, torchTypes } from './types.ts';

export * from './constants.ts';
export * from './control-flow.ts';

export const listConstruct = defineOp({
  name: 'torch.prim.ListConstruct',
  operands: { operands: 'many' },
  traits: ['pure'],
  format: '$operands attr-dict `:` function-type',
});

export const print = defineOp({
  name: 'torch.prim.Print',
  operands: { operands: 'many' },
  results: 0,
  format: '`(` $operands `)` attr-dict `:` type($operands)',
});

export const runtimeAssert = defineOp({
  name: 'torch.runtime.assert',
  operands: { condition: 'one' },
  attributes: { message: attr.string },
  results: 0,
  format: '$condition `,` $message attr-dict',
});

/** Names a size that the exporter left open. The bounds are those that it traced with. */
export const symbolicInt = defineOp({
  name: 'torch.symbolic_int',
  attributes: { symbol_name: attr.string, min_val: integer, max_val: integer },
  format: '$symbol_name `{` `min_val` `=` $min_val `,` `max_val` `=` $max_val `}` attr-dict `:` type(results)',
  infer: () => [torchTypes.int],
});

const formulas: Codec<AffineMap> = {
  description: 'an affine map',
  decode: (a) => (a.kind === 'affine-map' ? a.value : undefined),
  encode: (value) => ({ kind: 'affine-map', value, overSymbols: true }),
};

/** States a tensor's sizes as formulas in symbolic ints. */
export const bindSymbolicShape = defineOp({
  name: 'torch.bind_symbolic_shape',
  operands: { operand: 'one', symbols: 'many' },
  attributes: { shape_expressions: formulas },
  results: 0,
  format: '$operand `,` `[` $symbols `]` `,` $shape_expressions attr-dict `:` type($operand)',
  verify({ operand, symbols, shape_expressions: { loopCount, results } }) {
    if (symbols.length !== loopCount) return `needs ${loopCount} symbols for its map, but has ${symbols.length}`;
    return readTorchTensorType(operand.type)?.shape?.length !== results.length && 'needs a formula for each dim';
  },
});

export const overwrite = defineOp({
  name: 'torch.overwrite.tensor.contents',
  operands: { value: 'one', overwritten: 'one' },
  results: 0,
  format: '$value `overwrites` $overwritten attr-dict `:` type($value) `,` type($overwritten)',
});

function unaryOp(name: string, types: string): Op<{ readonly operand: Value }> {
  return defineOp({ name, operands: { operand: 'one' }, format: `$operand attr-dict \`:\` ${types}` });
}

export const copyToTensor = unaryOp('torch.copy.to_tensor', 'type(results)');
export const copyToVtensor = unaryOp('torch.copy.to_vtensor', 'type(results)');
export const staticInfoCast = unaryOp('torch.tensor_static_info_cast', 'type($operand) `to` type(results)');
export const derefine = unaryOp('torch.derefine', 'type($operand) `to` type(results)');
