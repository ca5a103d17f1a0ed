// Decides what keeps the old type: the ops that would go wrong in the new one, and what they need of their producers.
import { abiDescription, func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { isPublic, type Type } from '@weft/ir-core';
import type { Rules } from './conversion.ts';
import type { Dataflow, Node } from './dataflow.ts';

export function chooseSpared({ nodes }: Dataflow, rules: Rules): void {
  propagateFacts(nodes, rules);
  const spared = new Set(nodes.filter((node) => rules.needsOldType(node)));
  for (const node of spared) {
    for (const source of node.sources) if (!isPinned(source) && rules.isWorthSparing(source)) spared.add(source);
    for (const companion of rules.companionsOf?.(node) ?? []) spared.add(companion);
  }
  for (const node of nodes) node.isSpared = spared.has(node) || isParameter(node);
}

/** Facts only grow, so a node is visited at most once for each. */
function propagateFacts(nodes: readonly Node[], rules: Rules): void {
  const pending = new Set(nodes);
  for (const node of pending) {
    pending.delete(node);
    const facts = node.facts | rules.factsOf(node);
    if (facts !== node.facts) for (const reader of node.readers) pending.add(reader);
    node.facts = facts;
  }
}

/** An argument or a result of a public function, or an argument that no call in the module gives. */
export function isPort({ op, inputs }: Node): boolean {
  return func.func.is(op) && (isPublic(op) || inputs.length === 0);
}

/** The element type that callers see, where it is not the stored one. */
export function declaredTypeOf({ op, slot }: Node): Type | undefined {
  const signature = func.func.match(op);
  return abiDescription(slot < 0 ? signature?.res_attrs[~slot] : signature?.arg_attrs[slot]).elementType;
}

/** Its file has the old type, so the global keeps that, and its readers convert what they load. */
export function isParameter({ op }: Node): boolean {
  return util.global.match(op)?.initial_value?.kind === 'parameter';
}

/** Whether the node takes the new type, whatever its readers need. */
function isPinned(node: Node): boolean {
  return isPort(node) || node.op.has('unregistered') || node.op.name === 'flow.dispatch';
}

/** Whether the node's values come from outside the module, or from an op of which nothing is known. */
export function isExternal(node: Node): boolean {
  return isPinned(node) || isParameter(node);
}

/** The union of the facts of the node's inputs. */
export function inputFacts({ sources }: Node): number {
  return sources.reduce((facts, source) => facts | source.facts, 0);
}
