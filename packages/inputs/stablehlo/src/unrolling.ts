// Unrolls a short loop of elementwise work into one kernel. JAX's Threefry is such a loop, behind each random draw:
// with a `linalg.generic` for each of its ops, those would be most of what a program with dropout has to compile.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import type { Block, OpDefinition, Operation, SymbolTable, Value } from '@weft/ir-core';
import { mapMany, Tensor, type Scalar, type Shape } from '@weft/tensor-builder';
import type { Context } from './lowering.ts';
import { BINARY, ofOneShape, UNARY } from './lowerings/elementwise.ts';

/** Threefry, which is five iterations of about 60 ops, sets the limits. */
const MAX_TRIPS = 8;
const MAX_OPS = 512;

type Compute = (...operands: Scalar[]) => Scalar;

const ELEMENTWISE = new Map<OpDefinition, Compute>([...UNARY, ...BINARY]);

/** The other ops that an unrolled body may hold. They cost little, or fuse later. */
const CHEAP = new Set<OpDefinition>([
  ...[stablehlo.constant, stablehlo.convert, stablehlo.compare, stablehlo.select, stablehlo.slice, stablehlo.reshape],
  ...[stablehlo.concatenate, stablehlo.broadcastInDim, stablehlo.dynamicBroadcastInDim],
]);

/** The number of ops that `block` inlines to, or Infinity if that exceeds `limit` or any of them is costly. */
function inlinedSize(block: Block, symbols: SymbolTable, limit: number): number {
  let size = 0;
  for (let op = block.first; op?.next && size <= limit; op = op.next) {
    const callee = func.call.match(op)?.callee;
    if (callee) size += 1 + inlinedSize(symbols.get(callee).body, symbols, limit - size - 1);
    else size += ELEMENTWISE.has(op.definition) || CHEAP.has(op.definition) ? 1 : Infinity;
  }
  return size <= limit ? size : Infinity;
}

export function shouldUnroll(body: Block, trips: number, symbols: SymbolTable): boolean {
  return trips > 0 && trips <= MAX_TRIPS && inlinedSize(body, symbols, MAX_OPS / trips) < Infinity;
}

/** An elementwise op that has not been emitted yet. */
interface Pending {
  readonly op: Operation;
  readonly compute: Compute;
  readonly operands: readonly Node[];
  readonly shape: Shape;
  emitted?: Tensor;
}

type Node = Tensor | Pending;

/** The values that `trips` runs of `body` make of `initial`. */
export function unroll(body: Block, trips: number, initial: readonly Tensor[], context: Context): Tensor[] {
  let nodes: readonly Node[] = initial;
  for (let trip = 0; trip < trips; trip++) nodes = defer(body, nodes, context);
  return emit(nodes);
}

function defer(block: Block, inputs: readonly Node[], context: Context): readonly Node[] {
  const nodes = new Map<Value, Node>(block.arguments.map((argument, at) => [argument, inputs[at]]));
  const operandsOf = (op: Operation): Node[] => op.operands.map((value) => nodes.get(value) ?? context.tensorOf(value));
  const resultsOf = (op: Operation, operands: readonly Node[]): readonly Node[] => {
    const callee = func.call.match(op)?.callee;
    if (callee) return defer(context.symbols.get(callee).body, operands, context);
    const compute = ELEMENTWISE.get(op.definition);
    const folds = operands.every((node) => node instanceof Tensor && (node.splat ?? node.integers));
    return compute && !folds
      ? [{ op, compute, operands, shape: operands[0].shape }]
      : context.apply(op, emit(operands));
  };
  for (const op of block.operations.slice(0, -1))
    resultsOf(op, operandsOf(op)).forEach((node, at) => nodes.set(op.results[at], node));
  return operandsOf(block.terminator);
}

function settled(node: Node): Node {
  return node instanceof Tensor ? node : (node.emitted ?? node);
}

/** Emits one kernel for each shape among `nodes`. */
function emit(nodes: readonly Node[]): Tensor[] {
  return nodes.map(settled).map((node) => {
    if (node instanceof Tensor) return node;
    if (node.emitted) return node.emitted;
    const isAlike = (other: Node): other is Pending =>
      !(other instanceof Tensor) &&
      other.shape.length === node.shape.length &&
      other.shape.every((size, axis) => size === node.shape[axis]);
    const roots = [...new Set(nodes.map(settled).filter(isAlike))];
    const tensors = emitKernel(roots);
    roots.forEach((root, at) => (root.emitted = tensors[at]));
    return tensors[roots.indexOf(node)];
  });
}

function emitKernel(roots: readonly Pending[]): Tensor[] {
  const reached = new Set<Node>(roots);
  for (const node of reached)
    if (!(node instanceof Tensor)) for (const operand of node.operands) reached.add(settled(operand));
  const leaves = [...reached].filter((node) => node instanceof Tensor);
  const [{ builder }] = leaves;
  return mapMany(ofOneShape(leaves), (...elements) => {
    const scalars = new Map<Node, Scalar>(leaves.map((leaf, at) => [leaf, elements[at]]));
    const scalarOf = (node: Node): Scalar => {
      const known = scalars.get(node);
      if (known) return known;
      const { op, compute, operands } = node as Pending;
      const inputs = operands.map(settled).map(scalarOf);
      builder.location = op.location;
      const scalar = compute(...inputs);
      scalars.set(node, scalar);
      return scalar;
    };
    return roots.map(scalarOf);
  });
}
