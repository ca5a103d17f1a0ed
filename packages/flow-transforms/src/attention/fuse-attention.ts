// Merges the three dispatch regions of attention. Its kernel holds the scores of a few queries at a time, so its memory
// grows with the length of the sequence, and not with the square of that.
import { flow } from '@weft/dialect-flow';
import { LoopNest, matchAttention, matchContraction, type AttentionNests } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { Block, Builder, capturedValues, dims, ShapeAnalysis } from '@weft/ir-core';
import type { Capabilities, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { splatOf } from '../views.ts';
import { hasPower } from './chain.ts';

/** So few queries have few scores. Their products also run better apart, as threads can share a head's keys. */
const FEW_QUERIES = 2;

/** With no more multiply-adds than this for each head, plain loops finish before a block could be set up. */
const TINY_PRODUCT = 1024;

/**
 * Threads share the kernel by heads, and by blocks of at least `rows` queries. So `blocks` or fewer leave threads idle,
 * where the products could share out their columns. That matters from about `product` multiply-adds on.
 */
const FEW_BLOCKS = { blocks: 3, rows: 32, product: 2 ** 20 };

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
          attention &&
          suitsKernel(attention) &&
          isWorthFusing(attention, shapes) &&
          bindingsOf([scores, softmax, output]) <= maxBindings;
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

/** The kernel sums its scores from zero in floats, and both products read their factors from memory. */
function suitsKernel({ scores, output }: AttentionNests): boolean {
  const { op, inputs, outputs } = scores.nest;
  const isPlainSum = op.result.tensorType.element.kind === 'float' && splatOf(outputs[0].value)?.value === 0;
  return (
    isPlainSum && [...inputs, output.nest.inputs[1 - output.lhs]].every(({ value }) => isInMemory(value, op.block))
  );
}

function isInMemory(value: Value, body: Block | undefined): boolean {
  const source = tensor.extractSlice.match(value)?.source;
  return source ? isInMemory(source, body) : value.definingOp?.block !== body;
}

function isWorthFusing({ scores: { nest }, softmax, batch, queries }: AttentionNests, shapes: ShapeAnalysis): boolean {
  const extents = nest.extents(shapes);
  const [heads, rows] = [batch, queries].map((loops) => dims.product(loops.map((position) => extents[position])));
  const size = dims.product([rows, ...extents.slice(nest.parallelCount - 1)]);
  // Two layers with a norm between them have the same form, but their time goes into weights that threads should share.
  if (!softmax.some(hasPower)) return false;
  const blocks = dims.mul(heads, dims.ceilDiv(rows, FEW_BLOCKS.rows));
  const idlesThreads = dims.isAtMost(blocks, FEW_BLOCKS.blocks) && !dims.isAtMost(size, FEW_BLOCKS.product);
  return !idlesThreads && !dims.isAtMost(rows, FEW_QUERIES) && !dims.isAtMost(size, TINY_PRODUCT);
}
