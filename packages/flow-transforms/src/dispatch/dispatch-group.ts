// Which ops may share a kernel. These rules are the contract with the schedules, and docs/architecture.md lists them.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, matchContraction, matchDecodingContraction, scatter, type Access } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { dims } from '@weft/ir-core';
import type { AffineMap, OpDefinition, Operation, ShapeAnalysis, Use, Value } from '@weft/ir-core';
import { bodySizeOf, MAX_BODY_SIZE, tensorsOf } from '../tensors/fuse-elementwise.ts';

/** A group with no parallel loop runs on one thread, so it takes no elementwise work larger than this. */
const MAX_SERIAL_ELEMENTS = 2 ** 16;

type Kind =
  /** All-parallel generics of one shape. */
  | 'elementwise'
  /** One contraction, and its elementwise epilogue. */
  | 'contraction'
  /** Reductions along the last axes, and elementwise work on those rows before, between and after them. */
  | 'rows'
  /** Other reductions, and their elementwise epilogue. */
  | 'columns'
  /** Nothing can join it. */
  | 'closed';

/** The operands that `op` updates in place, one for each result. */
export function tiedUsesOf(op: Operation): readonly Use[] {
  if (tensor.insertSlice.is(op)) return [op.uses[1]];
  return scatter.is(op) ? op.uses.slice(-op.results.length) : [];
}

export class DispatchGroup {
  readonly ops = new Set<Operation>();
  kind: Kind;
  /** How many leading loops all its ops share. */
  private sharedLoops: number;
  private readonly tensors = new Set<Value>();
  /** The results that are only another order in which to store some other. */
  private readonly transposes = new Set<Value>();
  /** Whether it ends with an insertion, after which nothing can join. */
  private inserts = false;
  private size = 0;

  /** `order` is the group's place among those of its block. */
  constructor(
    readonly order: number,
    root: Operation,
    private readonly shapes: ShapeAnalysis,
    private readonly maxBindings: number,
  ) {
    const nest = LoopNest.of(root);
    this.kind = nest ? kindOf(nest) : 'closed';
    this.sharedLoops = nest?.parallelCount ?? 0;
    this.add(root, nest);
  }

  produces(value: Value): boolean {
    return value.definingOp !== undefined && this.ops.has(value.definingOp);
  }

  /** Takes `op` if the rules allow. All that it needs must be produced by this group, or be ready before it. */
  tryAdd(op: Operation): boolean {
    if (this.kind === 'closed' || this.inserts) return false;
    const nest = LoopNest.of(op);
    if (nest && this.admitsTranspose(nest)) {
      this.transposes.add(op.result);
      this.ops.add(op);
      return true;
    }
    if (nest ? !this.admitsNest(nest) : !this.admitsInsertion(op)) return false;
    if (!nest) this.inserts = true;
    else if (this.kind === 'elementwise' && !nest.isParallel)
      [this.kind, this.sharedLoops] = ['rows', nest.parallelCount];
    this.add(op, nest);
    return true;
  }

  private add(op: Operation, nest: LoopNest | undefined): void {
    this.ops.add(op);
    if (!nest) return;
    this.size += bodySizeOf(nest);
    for (const value of [...tensorsOf(nest), ...op.results]) this.tensors.add(value);
  }

  private admitsNest(nest: LoopNest): boolean {
    const added = new Set([...tensorsOf(nest), ...nest.op.results].filter((value) => !this.tensors.has(value)));
    if (this.size + bodySizeOf(nest) > MAX_BODY_SIZE || this.tensors.size + added.size > this.maxBindings) return false;
    const reads = nest.inputs.filter(({ value }) => this.produces(value));
    const uses = nest.op.operands.filter((value) => this.produces(value));
    if (uses.length > reads.length || uses.some((value) => this.transposes.has(value))) return false;

    const kind = kindOf(nest);
    const readsInPlace = reads.every(({ map }) => map.isIdentity);
    switch (this.kind) {
      case 'closed':
        return false;
      case 'contraction':
        return kind === 'elementwise' && readsInPlace;
      case 'elementwise':
        return (
          readsInPlace && (kind === 'elementwise' || (kind === 'rows' && this.staysParallel(nest, nest.parallelCount)))
        );
      case 'rows':
      case 'columns': {
        if (!reads.every((access) => this.readsOwnRow(access))) return false;
        if (kind !== 'elementwise') return kind === this.kind && nest.parallelCount === this.sharedLoops;
        return (
          nest.loopCount === this.sharedLoops || (this.kind === 'rows' && this.staysParallel(nest, this.sharedLoops))
        );
      }
    }
  }

  /** One value for each row is read by the shared loops, and a whole row by all the loops, in order. */
  private readsOwnRow({ map }: Access): boolean {
    return (
      map.isIdentity ||
      (map.results.length === this.sharedLoops && map.positions.every((position, axis) => position === axis))
    );
  }

  private staysParallel(nest: LoopNest, sharedLoops: number): boolean {
    const elements = dims.product(nest.extents(this.shapes));
    // A dynamic size is taken to be small only for a single row.
    return sharedLoops > 0 || (typeof elements === 'number' ? elements <= MAX_SERIAL_ELEMENTS : nest.loopCount === 1);
  }

  /** Any kernel can store its rows in another order. */
  private admitsTranspose({ isCopy, inputs }: LoopNest): boolean {
    if (!isCopy) return false;
    const [{ value, map }] = inputs;
    return this.produces(value) && value.hasOneUse && !this.transposes.has(value) && !map.isIdentity && keepsRows(map);
  }

  /** A kernel whose only outcome is the inserted value can write it in place, unless it reads the destination. */
  private admitsInsertion(op: Operation): boolean {
    const insertion = tensor.insertSlice.match(op);
    if (!insertion || this.tensors.size >= this.maxBindings) return false;
    const destination = storageOf(insertion.destination);
    if ([...this.tensors].some((value) => storageOf(value) === destination)) return false;
    const members = [...this.ops];
    const uses = members.flatMap((member) => member.results.flatMap((result) => result.uses));
    return (
      insertion.source.definingOp === members.at(-1) && uses.every(({ user }) => user === op || this.ops.has(user))
    );
  }
}

/** Whether `map` is a permutation that leaves the last axis in its place. */
export function keepsRows(map: AffineMap): boolean {
  return map.isPermutation && map.positions.at(-1) === map.loopCount - 1;
}

function kindOf(nest: LoopNest): Kind {
  if (nest.isParallel) return 'elementwise';
  if (matchContraction(nest) ?? matchDecodingContraction(nest)) return 'contraction';
  const inOrder = ({ map: { positions } }: Access): boolean =>
    positions.every((position, axis) => position > (positions[axis - 1] ?? -1));
  return nest.inputs.every(inOrder) ? 'rows' : 'columns';
}

/** The tensor whose memory `value` is a view of. */
function storageOf(value: Value): Value {
  for (let op = value.definingOp; op && VIEWS.has(op.definition); op = value.definingOp) value = op.operands[0];
  return value;
}

const VIEWS = new Set<OpDefinition>([flowTensor.reshape, flowTensor.slice, tensor.extractSlice, tensor.pad]);
