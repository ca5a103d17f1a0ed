// Merges all-parallel generics into the generics that read them.
//
// One backward sweep decides, for each op, in which roots it is computed and at which position; then each root is built
// once. A producer that only moves data (a broadcast, a transpose, an iota) joins every reader. Any other joins only if
// that computes each of its elements once, and otherwise becomes a root itself. There are two exceptions: a matrix product
// decodes quantised weights as it packs them, and a mask is computed wherever it is read.
import {
  holdsCodes,
  isWidening,
  linalg,
  LoopNest,
  matchContraction,
  matchDecodingContraction,
} from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { AffineMap, Builder, capturedValues, loopsIn, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Capabilities, Dim, Operation, Pass, Value } from '@weft/ir-core';
import { hostBlocks } from '../host-blocks.ts';
import { splatOf } from '../views.ts';
import { Formulas } from './formulas.ts';
import { NestComposer } from './nest-composer.ts';

/** Scalar ops in one kernel. Past this, a longer body saves no memory traffic that matters, and spills registers. */
export const MAX_BODY_SIZE = 256;
/** The longest body that is repeated in each reader for being computed from indices alone. */
const MAX_REPEATED_SIZE = 8;

interface Root {
  readonly nest: LoopNest;
  /** A contraction must stay recognisable, so it takes no arithmetic. */
  readonly isContraction: boolean;
  readonly members: Set<Operation>;
  readonly tensors: Set<Value>;
  size: number;
}

/** An op is computed inside `root`, where `loops` maps the root's loops to its own. */
interface Placement {
  readonly root: Root;
  readonly loops: AffineMap;
}

export function fuseElementwise({ maxBindings }: Capabilities): Pass {
  return {
    name: 'iree-flow-fusion-of-tensor-ops',
    summary: 'Fuses elementwise operations, broadcasts and transposes into their consumers.',
    aliases: ['iree-dispatch-creation-elementwise-op-fusion'],
    run(module) {
      const shapes = new ShapeAnalysis();
      for (const block of hostBlocks(module)) fuseAmong(block.operations, shapes, maxBindings);
      removeDeadCode(module);
    },
  };
}

/** `ops` are some of one block's, in order. Those that are fused are left as dead code. */
export function fuseAmong(ops: readonly Operation[], shapes: ShapeAnalysis, maxBindings: number): void {
  // Last first, so that a root is rebuilt while its members still read the old results of earlier roots.
  for (const root of new FusionPlanner(maxBindings).plan(ops)) rebuild(root, shapes);
}

class FusionPlanner {
  private readonly placed = new Map<Operation, { nest: LoopNest; placements: Placement[] }>();

  private readonly formulas = new Formulas();

  constructor(private readonly maxBindings: number) {}

  /** The roots, last first. */
  plan(ops: readonly Operation[]): Root[] {
    const roots: Root[] = [];
    for (const op of ops.toReversed()) {
      const nest = LoopNest.of(op);
      if (!nest) continue;
      const { requests, isNeededWhole } = this.requestsFor(nest);
      const placements = this.accepted(nest, requests, isNeededWhole);
      if (isNeededWhole || placements.length < requests.length) {
        const isContraction = (matchContraction(nest) ?? matchDecodingContraction(nest)) !== undefined;
        const root: Root = { nest, isContraction, members: new Set(), tensors: new Set(op.results), size: 0 };
        roots.push(root);
        placements.push(join({ root, loops: AffineMap.identity(nest.loopCount) }, nest));
      }
      this.placed.set(op, { nest, placements });
    }
    return roots;
  }

  /** Where the readers of `nest` would compute it, and whether something else needs its results in memory. */
  private requestsFor(nest: LoopNest): { requests: Placement[]; isNeededWhole: boolean } {
    // Interchange leaves every parallel generic so, but this pass may be run without it.
    const isPlain = nest.outputs.every(({ map }, at) => map.isIdentity && !nest.reads(nest.inputs.length + at));
    if (!nest.isParallel || !isPlain) return { requests: [], isNeededWhole: true };
    const byRoot = new Map<Root, Set<AffineMap>>();
    let isNeededWhole = false;
    for (const { user, index } of nest.op.results.flatMap((result) => result.uses)) {
      const reader = this.placed.get(user);
      const access = reader?.nest.inputs[index];
      if (!reader || !access) isNeededWhole = true;
      else if (reader.nest.reads(index)) {
        for (const { root, loops } of reader.placements) {
          byRoot.set(root, (byRoot.get(root) ?? new Set<AffineMap>()).add(access.map.compose(loops)));
        }
      }
    }
    const requests = [...byRoot].flatMap(([root, maps]) => [...maps].map((loops) => ({ root, loops })));
    return { requests, isNeededWhole };
  }

  private accepted(nest: LoopNest, requests: readonly Placement[], isNeededWhole: boolean): Placement[] {
    if (requests.length === 0) return [];
    const size = bodySizeOf(nest);
    const isMove = onlyMoves(nest);
    const isFree = isMove || (size <= MAX_REPEATED_SIZE && tensorsOf(nest).length === 0) || this.formulas.has(nest.op);
    const isComputedOnce = !isNeededWhole && requests.length === 1 && requests[0].loops.isPermutation;
    const isDecoding = !isNeededWhole && requests.every((request) => decodesWeights(nest, request));
    if (!isFree && !isComputedOnce && !isDecoding) return [];

    // A root takes all of its requests for an op, or none.
    const tensors = tensorsOf(nest);
    const admitted = new Set<Root>();
    for (const { root } of requests) {
      const added = tensors.filter((value) => !root.tensors.has(value)).length - nest.op.results.length;
      const fits = root.size + size <= MAX_BODY_SIZE && (added <= 0 || root.tensors.size + added <= this.maxBindings);
      if (fits && ((isMove && stepsEvenly(nest)) || isDecoding || !root.isContraction)) admitted.add(root);
    }
    if (isMove) for (const { root, loops } of requests) if (movesChannelsLast(nest, loops)) admitted.delete(root);
    return requests.filter(({ root }) => admitted.has(root)).map((request) => join(request, nest));
  }
}

/** Whether `nest` makes a float matrix product's right operand from codes that lie along its columns. */
function decodesWeights(nest: LoopNest, { root, loops }: Placement): boolean {
  const product = root.isContraction ? matchContraction(root.nest) : undefined;
  if (!product || product.batch.length > 0 || product.n.length !== 1) return false;
  const isLast = ({ positions }: AffineMap, count: number): boolean => positions.at(-1) === count - 1;
  return (
    root.nest.inputs[product.rhs].value === nest.op.result &&
    root.nest.op.result.tensorType.element.kind === 'float' &&
    isLast(loops, root.nest.parallelCount) &&
    nest.inputs.some(({ value, map }) => holdsCodes(value) && map.isPermutation && isLast(map, nest.loopCount)) &&
    nest.inputs.every(({ value }) => !LoopNest.of(value.definingOp))
  );
}

function join(placement: Placement, nest: LoopNest): Placement {
  const { root } = placement;
  root.members.add(nest.op);
  root.size += bodySizeOf(nest);
  if (nest !== root.nest) for (const result of nest.op.results) root.tensors.delete(result);
  for (const value of tensorsOf(nest)) root.tensors.add(value);
  return placement;
}

/** The ops in the body, constants aside. The terminator counts, so that a chain of copies is bounded too. */
export function bodySizeOf({ op }: LoopNest): number {
  let size = 0;
  for (let nested = op.body.first; nested; nested = nested.next) if (!nested.has('constant')) size++;
  return size;
}

/** The tensors in memory that the body reads. */
export function tensorsOf(nest: LoopNest): Value[] {
  const read = nest.inputs.filter((_, position) => nest.reads(position)).map(({ value }) => value);
  return [...read, ...capturedValues(nest.op)].filter((value) => value.type.kind === 'tensor' && !splatOf(value));
}

/** Whether the body yields an input, at most widened. */
function onlyMoves({ op, inputs }: LoopNest): boolean {
  return (
    inputs.length > 0 &&
    op.body.operations.every((nested) => linalg.yieldOp.is(nested) || isWidening(nested.definition))
  );
}

/** Whether windows, which read through `loops`, would slide along the last axis of the input in place of the result's. */
function movesChannelsLast({ inputs }: LoopNest, loops: AffineMap): boolean {
  const slides = (axis = -1): boolean => axis >= 0 && loopsIn(loops.results[axis]).length > 1;
  const last = loops.results.length - 1;
  return loops.positions[last] >= 0 && inputs.some(({ map }) => map.isPermutation && slides(map.positions[last]));
}

/** A contraction's template needs each loop to walk its operands in even steps, which a roll does not. */
function stepsEvenly({ inputs }: LoopNest): boolean {
  const isLinear = (index: Dim): boolean =>
    typeof index === 'number' || index.terms.every(({ factors }) => factors.every(({ kind }) => kind === 'symbol'));
  return inputs.every(({ map }) => map.isProjectedPermutation || map.results.every(isLinear));
}

function rebuild({ nest, members }: Root, shapes: ShapeAnalysis): void {
  if (members.size === 1 && !nest.inputs.some(({ value }, position) => splatOf(value) || !nest.reads(position))) return;
  const composer = new NestComposer(Builder.before(nest.op), shapes, nest.iterators, nest.extents(shapes));
  const outputs = nest.outputs.map((output) => composer.write(output));
  const computed = new Map<Operation, Map<AffineMap, Value[]>>();

  const compute = (member: LoopNest, loops: AffineMap): Value[] =>
    composer.inline(member, loops, (position) => {
      const input = member.inputs[position];
      return input ? elementAt(input.value, input.map.compose(loops)) : outputs[position - member.inputs.length];
    });
  const elementAt = (value: Value, map: AffineMap): Value => {
    const splat = splatOf(value);
    if (splat) return arith.constant.build(composer.body, { value: splat }).result;
    const op = value.definingOp;
    const producer = op && members.has(op) ? LoopNest.of(op) : undefined;
    if (!op || !producer) return composer.read({ value, map });
    const byMap = computed.get(op) ?? new Map<AffineMap, Value[]>();
    const results = byMap.get(map) ?? compute(producer, map);
    computed.set(op, byMap.set(map, results));
    return results[value.index];
  };
  const fused = composer.finish(compute(nest, AffineMap.identity(nest.loopCount)));
  nest.op.replaceWith(fused.results);
}
