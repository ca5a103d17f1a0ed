// A composite runs its decomposition, unless its name is that of an op which has a better lowering.
import { quantisationOf, stablehlo } from '@weft/dialect-stablehlo';
import { attr, f32, type Attributes, type Codec } from '@weft/ir-core';
import { topK, type Tensor } from '@weft/tensor-builder';
import { broadcastAttention } from '@weft/tensor-builder/library';
import { lower, type Lowering, type Results } from '../lowering.ts';
import { CHLO_FUNCTIONS } from './elementwise.ts';

/** Gives undefined for a use of the name that it doesn't understand in full. */
type Shortcut = (inputs: readonly Tensor[], attributes: Attributes) => Results | undefined;

function read<T>(attributes: Attributes, name: string, codec: Codec<T>): T | undefined {
  return name in attributes ? codec.decode(attributes[name]) : undefined;
}

function largest(inputs: readonly Tensor[], attributes: Attributes): Results | undefined {
  const k = read(attributes, 'k', attr.integer);
  return k !== undefined && inputs.length === 1 ? topK(inputs[0], k) : undefined;
}

/** Queries, keys, values and perhaps a mask. */
function torchAttention(inputs: readonly Tensor[], attributes: Attributes): Results | undefined {
  const [isCausal, isGrouped] = ['is_causal', 'enable_gqa'].map((name) => read(attributes, name, attr.boolean));
  const scale = read(attributes, 'scale', attr.floatOf(f32));
  const hasOtherAttributes = Object.keys(attributes).length > (scale === undefined ? 2 : 3);
  if (isCausal === undefined || isGrouped === undefined || hasOtherAttributes) return undefined;
  if (inputs.length < 3 || inputs.length > 4) return undefined;
  return broadcastAttention(inputs.slice(0, 3), { mask: inputs.at(3), isCausal, scale, isGrouped }).output;
}

const SHORTCUTS = new Map<string, Shortcut>([
  ...CHLO_FUNCTIONS.map(([name, compute]): [string, Shortcut] => [
    `chlo.${name}`,
    (inputs) => (inputs.length === 1 ? inputs[0].map(compute) : undefined),
  ]),
  ['chlo.top_k', largest],
  ['torch.scaled_dot_product_attention', torchAttention],
]);

export const composites: readonly Lowering[] = [
  lower(stablehlo.composite, ({ name, inputs, decomposition, composite_attributes }, context) => {
    const { operands, results } = context.op;
    const isQuantised = [...operands, ...results].some(({ type }) => quantisationOf(type));
    const shortcut = isQuantised ? undefined : SHORTCUTS.get(name);
    return shortcut?.(inputs, composite_attributes) ?? context.call(decomposition, inputs);
  }),
];
