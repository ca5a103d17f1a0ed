// Finds the lowering of a node by its type, its domain and the model's opsets.
import { onnxForm, torch } from '@weft/dialect-torch';
import { attr, type Operation } from '@weft/ir-core';
import type { Lowering } from './lowering.ts';
import { lowerings } from './lowerings/index.ts';

/** The version of each domain that a function imports. The default domain's name is empty. */
export type Opsets = ReadonlyMap<string, number>;

export function isOnnxFunction(op: Operation): boolean {
  return onnxForm.opset in op.attributes;
}

export function opsetsOf({ attributes }: Operation): Opsets {
  const others = onnxForm.otherOpsets in attributes ? attr.dictionary.decode(attributes[onnxForm.otherOpsets]) : {};
  const versions = Object.entries({ ...others, '': attributes[onnxForm.opset] });
  return new Map(versions.map(([domain, version]) => [domain, version.kind === 'integer' ? Number(version.value) : 0]));
}

/** The operator's type, if `op` is an ONNX node. */
export function nodeTypeOf(op: Operation): string | undefined {
  const name = torch.operator.match(op)?.name;
  return name?.startsWith(onnxForm.operatorPrefix) ? name.slice(onnxForm.operatorPrefix.length) : undefined;
}

export function domainOfNode({ attributes }: Operation): string | undefined {
  return onnxForm.domain in attributes ? attr.string.decode(attributes[onnxForm.domain]) : undefined;
}

let byType: Map<string, Lowering[]> | undefined;

/** Every lowering of an operator, newest first, and the default domain's before the others. */
export function loweringsOf(type: string): readonly Lowering[] {
  if (!byType) {
    byType = new Map();
    for (const lowering of [...lowerings].sort((a, b) => a.domain.length - b.domain.length || b.since - a.since))
      byType.set(lowering.type, [...(byType.get(lowering.type) ?? []), lowering]);
  }
  return byType.get(type) ?? [];
}

/** Where the node's domain is not recorded, it is the first of those imported that has such an operator. */
export function findLowering(node: Operation, opsets: Opsets): Lowering | undefined {
  const wanted = domainOfNode(node);
  return loweringsOf(nodeTypeOf(node) ?? '').find(
    ({ domain, since }) => domain === (wanted ?? domain) && since <= (opsets.get(domain) ?? 0),
  );
}

/** An operator, and the opset from which one of its lowerings serves. */
export type OnnxOperator = Pick<Lowering, 'type' | 'domain' | 'since'>;

/** Every operator that has a lowering. */
export const onnxOperators: readonly OnnxOperator[] = lowerings;
