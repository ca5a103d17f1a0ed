// Rewrites concatenations as insertions into a new tensor, in an order that lets the kernels that compute the parts write
// them there. Concatenations that extend one another, as in a dense block, share that tensor.
import { flowTensor } from '@weft/dialect-flow';
import { linalg } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { Builder, dims, DYNAMIC, type Dim, type Operation, type ShapeAnalysis, type Value } from '@weft/ir-core';
import { buildEmpty, buildInsertion, buildReshape, buildSlice, shapedOf } from '../views.ts';

/** A concatenation, and the parts that it adds to the one before it. */
interface Link {
  readonly op: Operation;
  readonly added: readonly Value[];
}

/** `ops` must be in order. */
export function lowerConcats(ops: readonly Operation[], shapes: ShapeAnalysis): void {
  const chains = chainsOf(
    ops.filter((op) => tensor.concat.is(op)),
    shapes,
  );
  const positions = new Map(chains.length > 0 ? ops.map((op, at) => [op, at]) : []);
  // A kernel can write in place only if the insertions before its own are made before it runs.
  const turnOf = (part: Value): number => positions.get(writerOf(part) as Operation) ?? ops.length;
  const replacements = new Map<Operation, Value>();
  for (const chain of chains) {
    const axis = tensor.concat.read(chain[0].op).dim;
    let whole: Value | undefined;
    let end: Dim = 0;
    for (const { op, added } of chain) {
      const [builder, like] = [Builder.before(op), shapedOf(shapes, op.result)];
      const zeros = like.shape.map((): Dim => 0);
      const placed = added.map((part) => {
        const offsets = zeros.with(axis, end);
        end = dims.add(end, shapes.shapeOf(part)[axis]);
        return { part, offsets };
      });
      whole ??= buildEmpty(builder, shapedOf(shapes, chain[chain.length - 1].op.result));
      for (const { part, offsets } of placed.sort((a, b) => turnOf(a.part) - turnOf(b.part)))
        whole = buildInsertion(builder, shapes, part, whole, offsets);
      const window = { offsets: zeros, sizes: like.shape, strides: zeros.map(() => 1) };
      replacements.set(op, buildReshape(builder, shapes, buildSlice(builder, shapes, whole, window), like));
    }
  }
  for (const [op, value] of replacements) op.replaceWith([value]);
}

/** The generic that computes `part` for concatenations alone. */
function writerOf({ definingOp: op, uses }: Value): Operation | undefined {
  if (!op || !uses.every(({ user }) => tensor.concat.is(user) || flowTensor.reshape.is(user))) return undefined;
  if (flowTensor.reshape.is(op)) return writerOf(op.operands[0]);
  return linalg.generic.is(op) ? op : undefined;
}

function chainsOf(concats: readonly Operation[], shapes: ShapeAnalysis): Link[][] {
  const chains: Link[][] = [];
  /** The latest chain whose last link starts with, or gives, each value. */
  const open = new Map<Value, Link[]>();
  for (const op of concats) {
    const [first] = op.operands;
    const earlier = open.get(first) ?? [];
    const count = earlier.length > 0 ? sharedParts(earlier[earlier.length - 1].op, op, shapes) : 0;
    const chain = count > 0 ? earlier : [];
    if (chain.push({ op, added: op.operands.slice(count) }) === 1) chains.push(chain);
    open.set(first, chain).set(op.result, chain);
  }
  return chains;
}

/** How many of the leading operands of `later` make up `earlier`, if the size of `later` is known where that stands. */
function sharedParts(earlier: Operation, later: Operation, shapes: ShapeAnalysis): number {
  const { dim: axis, inputs } = tensor.concat.read(later);
  const [before, after] = [earlier, later].map(({ result }) => shapes.shapeOf(result));
  const isAlike = earlier.block === later.block && tensor.concat.read(earlier).dim === axis;
  if (!isAlike || later.result.tensorType.shape[axis] === DYNAMIC) return 0;
  if (after.some((size, at) => at !== axis && size !== before[at])) return 0;
  if (inputs[0] === earlier.result) return 1;
  return earlier.operands.every((part, at) => part === inputs[at]) ? earlier.operands.length : 0;
}
