// Removes the traffic that changes nothing: idle loads and stores, and values that control flow only hands round.
import { isControlFlow } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import type { Operation, Pass, Use, Value } from '@weft/ir-core';
import { edgesOf, isDefinedIn, removeEdges, type Edge } from '../control-flow/edges.ts';
import { hostOps } from '../host-blocks.ts';

export const applyPatterns: Pass = {
  name: 'iree-util-apply-patterns',
  summary: 'Erases unused loads and stores of what was just loaded, and stops carrying values that never change.',
  run(module) {
    for (const op of hostOps(module).reverse()) {
      if (util.load.is(op) ? !op.result.isUsed : storesWhatItLoaded(op)) op.erase();
      else if (isControlFlow(op)) simplifyEdges(op);
    }
  },
};

/** Only pure ops may stand between the two. `iree-util-simplify-global-accesses` sees further. */
function storesWhatItLoaded(op: Operation): boolean {
  const store = util.store.match(op);
  if (!store || util.load.match(store.value)?.global !== store.global) return false;
  let earlier = op.previous;
  while (earlier?.has('pure')) earlier = earlier.previous;
  return earlier === store.value.definingOp;
}

/** A weight that a loop carries unchanged becomes a constant in its body, and a bound becomes known outside it. */
function simplifyEdges(op: Operation): void {
  const edges = edgesOf(op);
  const arrivals = new Map(edges.flatMap((edge) => edge.receivers.map((value) => [value, edge] as const)));
  for (const edge of edges) {
    const source = onlySource(edge, arrivals);
    if (source && !isDefinedIn(op, source)) for (const value of edge.receivers) value.replaceAllUsesWith(source);
  }

  const departures = new Set<Use>(edges.flatMap(({ senders }) => senders));
  const isRead = (value: Value): boolean => value.uses.some((use) => !departures.has(use));
  const live = new Set<Edge | undefined>(edges.filter(({ receivers }) => receivers.some(isRead)));
  for (const edge of live) for (const { value } of edge?.senders ?? []) live.add(arrivals.get(value));
  const dead = edges.filter((edge) => !live.has(edge));
  if (dead.length > 0) removeEdges(op, dead);
}

/** The one value that ever travels along `edge`, through however many others. */
function onlySource(edge: Edge, arrivals: ReadonlyMap<Value, Edge>): Value | undefined {
  const [route, sources] = [new Set([edge]), new Set<Value>()];
  for (const { senders } of route) {
    for (const { value } of senders) {
      const earlier = arrivals.get(value);
      if (earlier) route.add(earlier);
      else sources.add(value);
    }
    if (sources.size > 1) return undefined;
  }
  return [...sources][0];
}
