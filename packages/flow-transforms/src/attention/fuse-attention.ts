// Merges the three dispatch regions of attention. Its kernel holds the scores of a few queries at a time, so its memory
// grows with the length of the sequence, and not with the square of that.
import { flow } from '@weft/dialect-flow';
import { LoopNest, matchAttention, matchContraction, type AttentionNests } from '@weft/dialect-linalg';
import { Block, Builder, capturedValues, dims, f32, f64, ShapeAnalysis } from '@weft/ir-core';
import type { Capabilities, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { splatOf } from '../views.ts';

/** So few queries have few scores. Their products also run better apart, as threads can share a head's keys. */
const FEW_QUERIES = 2;

/** With no more multiply-adds than this for each head, plain loops finish before a block could be set up. */
const TINY_PRODUCT = 1024;

export function fuseAttention({ fusesAttention, maxBindings }: Capabilities): Pass {
  return {
    name: 'weft-fuse-attention',
    summary: 'Merges the dispatch regions of attention into one, which never stores all the scores.',
    run(module) {
      const shapes = new ShapeAnalysis();
      for (const scores of fusesAttention ? hostOps(module) : []) {
        const softmax = flow.region.is(scores) && scores.block && hasProduct(scores) ? onlyReaderOf(scores) : undefined;
        const output = softmax && onlyReaderOf(softmax);
        if (!output || !hasProduct(output)) continue;
        const merged = mergedBody([scores, softmax, output]);
        const attention = matchAttention(nestsIn(merged));
        const isFused =
          attention && isWorthFusing(attention, shapes) && bindingsOf([scores, softmax, output]) <= maxBindings;
        if (isFused) replace([scores, softmax, output], merged);
        else for (const op of merged.operations.reverse()) op.erase();
      }
    },
  };
}

function nestsIn({ operations }: Block): LoopNest[] {
  return operations.flatMap((op) => LoopNest.of(op) ?? []);
}

function hasProduct({ body }: Operation): boolean {
  return nestsIn(body).some((nest) => matchContraction(nest));
}

/** The region beside `region` in which all its results are used. */
function onlyReaderOf(region: Operation): Operation | undefined {
  const [reader, ...others] = region.results.flatMap(({ uses }) => uses.map(({ user }) => user.parent));
  const isOnly = reader?.block === region.block && others.every((other) => other === reader);
  return isOnly && flow.region.is(reader) ? reader : undefined;
}

/** A copy of the regions' ops, in a block that stands nowhere yet. It returns what the last does. */
function mergedBody(regions: readonly Operation[]): Block {
  const [block, mapping] = [new Block(), new Map<Value, Value>()];
  for (const region of regions) {
    const [builder, { operations, terminator }] = [new Builder(block, region.location), region.body];
    for (const op of operations) if (op !== terminator || region === regions.at(-1)) builder.clone(op, mapping);
    region.results.forEach((result, at) => {
      mapping.set(result, mapping.get(terminator.operands[at]) ?? terminator.operands[at]);
    });
  }
  return block;
}

function replace(regions: readonly Operation[], merged: Block): void {
  const { body } = regions[regions.length - 1];
  for (const op of body.operations.reverse()) op.erase();
  for (const op of merged.operations) body.insert(op);
  for (const region of regions.slice(0, -1).reverse()) region.erase();
}

function bindingsOf(regions: readonly Operation[]): number {
  const isOuter = ({ type, definingOp }: Value): boolean =>
    type.kind === 'tensor' && !regions.some((region) => region === definingOp);
  return new Set(regions.flatMap(capturedValues).filter(isOuter)).size + regions[regions.length - 1].results.length;
}

function isWorthFusing({ scores: { nest }, queries }: AttentionNests, shapes: ShapeAnalysis): boolean {
  const extents = nest.extents(shapes);
  const rows = dims.product(queries.map((position) => extents[position]));
  const size = dims.product([rows, ...extents.slice(nest.parallelCount - 1)]);
  const { element } = nest.op.result.tensorType;
  const isPlainSum = (element === f32 || element === f64) && splatOf(nest.outputs[0].value)?.value === 0;
  return isPlainSum && !dims.isAtMost(rows, FEW_QUERIES) && !dims.isAtMost(size, TINY_PRODUCT);
}
