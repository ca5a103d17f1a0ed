// Gives each node its type, in place, and bridges the edges between a spared node and a converted one.
import { tensor } from '@weft/dialect-standard';
import { Builder } from '@weft/ir-core';
import type { Attribute, Block, Use, Value } from '@weft/ir-core';
import { mendCast, resize } from './casts.ts';
import { convertType, type Conversion, type Rules } from './conversion.ts';
import { type Dataflow, type Node } from './dataflow.ts';

/** Those of constants and globals. Any other, such as an axis, keeps its type. */
const TYPED_ATTRIBUTES = ['value', 'initial_value', 'type'];

export function rewrite(dataflow: Dataflow, conversion: Conversion, rules: Rules): void {
  // All are found first, since a bridge is a use that the graph lacks.
  const outgoing = new Map(dataflow.nodes.map((node) => [node, node.values.flatMap((value) => value.uses)]));
  for (const [node, uses] of outgoing) {
    const isKept = (use: Use): boolean => dataflow.readerOf(use).isSpared;
    if (node.op.has('constant') || tensor.empty.is(node.op)) {
      splitOff(node, uses.filter(isKept));
      if (node.op.block) retype(node, node.op.result.uses, conversion, rules);
      continue;
    }
    if (!node.isSpared) retype(node, uses, conversion, rules);
    const crossing = uses.filter((use) => isKept(use) !== node.isSpared && !tensor.dim.is(use.user));
    bridge(crossing, (builder, value) =>
      resize(builder, value, node.isSpared ? conversion.to : conversion.from, rules.isUnsigned?.(node)),
    );
  }
  for (const { op } of dataflow.nodes) if (op.block) mendCast(op);
}

/** An op that has no inputs needs no bridge: its spared readers get a copy. */
function splitOff({ op }: Node, kept: readonly Use[]): void {
  if (kept.length === 0) return;
  const { result } = Builder.before(op).clone(op);
  for (const use of kept) use.set(result);
  if (!op.result.isUsed) op.erase();
}

function retype(node: Node, uses: readonly Use[], conversion: Conversion, rules: Rules): void {
  const convert = (attribute: Attribute): Attribute => {
    switch (attribute.kind) {
      case 'integer':
      case 'float':
      case 'dense':
        if (convertType(attribute.type, conversion) === attribute.type) return attribute;
        return rules.convertConstant(attribute, node, uses);
      case 'array':
        return { ...attribute, elements: attribute.elements.map(convert) };
      case 'type':
        return { ...attribute, value: convertType(attribute.value, conversion) };
      case 'opaque':
        return attribute.type ? { ...attribute, type: convertType(attribute.type, conversion) } : attribute;
      default:
        return attribute;
    }
  };
  const { op } = node;
  for (const name of TYPED_ATTRIBUTES) {
    if (name in op.attributes) op.attributes = { ...op.attributes, [name]: convert(op.attributes[name]) };
  }
  for (const value of node.values) value.type = convertType(value.type, conversion);
}

/** A tensor is cast where it is made, since a body can't cast one. A scalar is cast in each block that reads it. */
function bridge(uses: readonly Use[], cast: (builder: Builder, value: Value) => Value): void {
  const bridges = new Map<Value, Map<Block, Value>>();
  for (const use of uses) {
    const { value } = use;
    const block = (value.type.kind === 'tensor' ? value.block : use.user.block) as Block;
    const casts = bridges.get(value) ?? new Map<Block, Value>();
    const before = block === value.block && value.definingOp ? value.definingOp.next : block.first;
    const result = casts.get(block) ?? cast(new Builder(block, use.user.location, before), value);
    bridges.set(value, casts.set(block, result));
    use.set(result);
  }
}
