// What an executable's function reads, computes and writes.
import { entryPointOf, flowTensor } from '@weft/dialect-flow';
import { linalg, linalgExt, LoopNest, scatter } from '@weft/dialect-linalg';
import { func, keptAxes, sliceOf, tensor } from '@weft/dialect-standard';
import { dims, ShapeAnalysis, UnsupportedError } from '@weft/ir-core';
import type { Dim, Operation, Use, Value } from '@weft/ir-core';
import { rowMajor, storageOf, windowOfView, type View, type Window } from './views.ts';

/** A tensor that the kernel must write. For a `tensor.insert_slice` or a last transpose, it is what that reads. */
export interface Output {
  readonly value: Value;
  readonly view: View;
}

interface Part {
  readonly whole: Dispatch;
  readonly nests: readonly LoopNest[];
  readonly inputs: readonly Output[];
  readonly outputs: readonly Output[];
}

/** An executable's function, analysed for scheduling. */
export class Dispatch {
  readonly name: string;
  /** The tensor arguments, then the results. */
  readonly bindings: readonly Value[];
  readonly bindingCount: number;
  /** The bindings that nothing writes while it runs. */
  readonly inputBindings: readonly View['binding'][];
  /** A symbol for each index argument. Every size and offset here is an expression over these. */
  readonly scalars: readonly Dim[];
  /** The generics, in order. Each has its parallel loops first, in the order of its outputs' axes. */
  readonly nests: readonly LoopNest[];
  /** The scatter, sort or scan, in a dispatch that has one. */
  readonly ordered: Operation | undefined;
  readonly outputs: readonly Output[];

  private readonly shapes: ShapeAnalysis;
  private readonly extents = new Map<LoopNest, readonly Dim[]>();
  private readonly views = new Map<Value, View | undefined>();
  private readonly symbols: ReadonlyMap<Dim, Dim>;
  private readonly tensors: readonly Value[];
  private readonly nestsByOp: ReadonlyMap<Operation | undefined, LoopNest>;

  constructor(
    private readonly executable: Operation,
    part?: Part,
  ) {
    this.shapes = part?.whole.shapes ?? new ShapeAnalysis();
    const entry = entryPointOf(executable);
    const { arguments: parameters, operations, terminator } = entry.body;
    this.name = func.func.read(entry).sym_name;
    this.tensors = parameters.filter(({ type }) => type.kind === 'tensor');
    this.tensors.forEach(expectTiedSizes);
    this.bindings = [...this.tensors, ...terminator.operands];
    this.bindingCount = this.bindings.length;
    this.inputBindings = [...this.tensors.keys(), ...(part?.inputs ?? []).map(({ view }) => view.binding)];

    const indices = parameters.filter(({ type }) => type.kind !== 'tensor');
    this.symbols =
      part?.whole.symbols ?? new Map(indices.map((value) => [this.shapes.integerOf(value), symbolFor(value)]));
    this.scalars = [...this.symbols.values()];

    this.nests =
      part?.nests ?? operations.flatMap((op) => LoopNest.of(op) ?? []).filter((nest) => !isStoredOrder(nest));
    this.nests.forEach(expectParallelLoopsFirst);
    this.nestsByOp = new Map(this.nests.map((nest) => [nest.op, nest]));
    this.ordered = operations.find((op) => scatter.is(op) || linalgExt.sort.is(op) || linalgExt.scan.is(op));
    this.outputs =
      part?.outputs ?? terminator.operands.map((value, at) => this.outputFor(value, this.tensors.length + at));
    for (const { value, view } of part?.inputs ?? []) this.views.set(value, view);
  }

  /** Some of the generics as a dispatch of their own, which finds `inputs` in memory. */
  part(nests: readonly LoopNest[], inputs: readonly Output[], outputs: readonly Output[]): Dispatch {
    return new Dispatch(this.executable, { whole: this, nests, inputs, outputs });
  }

  shapeOf(value: Value): readonly Dim[] {
    const shape = this.shapes.shapeOf(value);
    return value.tensorType.isStatic ? shape : shape.map((size) => this.overScalars(size));
  }

  /** The value of an index that is defined outside the bodies. */
  integerOf(value: Value): Dim {
    return this.overScalars(this.shapes.integerOf(value));
  }

  extentsOf(nest: LoopNest): readonly Dim[] {
    const extents = this.extents.get(nest) ?? nest.extents(this.shapes).map((extent) => this.overScalars(extent));
    this.extents.set(nest, extents);
    return extents;
  }

  /** The generic in this dispatch that computes `value`. */
  producerOf(value: Value): LoopNest | undefined {
    return this.nestsByOp.get(value.definingOp);
  }

  /** Where an argument, or a slice of one, lies. Fills and computed tensors lie nowhere. */
  viewOf(value: Value): View | undefined {
    if (!this.views.has(value)) this.views.set(value, this.findView(value));
    return this.views.get(value);
  }

  /** The window of an `extract_slice` or an `insert_slice`. Dynamic offsets are clamped, since data may decide them. */
  windowOf(op: Operation): Window {
    const insertion = tensor.insertSlice.match(op);
    const fields = insertion ?? tensor.extractSlice.read(op);
    const [part, whole] = insertion ? [insertion.source, insertion.destination] : [op.result, fields.source];
    const slice = sliceOf(fields);
    const [starts, sizes, steps] = [slice.offsets, slice.sizes, slice.strides].map((list) =>
      list.map((item) => (typeof item === 'number' ? item : this.integerOf(item))),
    );
    const offsets = this.shapeOf(whole).map((size, axis) => {
      if (typeof starts[axis] === 'number') return starts[axis];
      const reach = dims.max(dims.mul(dims.sub(sizes[axis], 1), steps[axis]), 0);
      return dims.max(dims.min(starts[axis], dims.sub(dims.sub(size, 1), reach)), 0);
    });
    return { offsets, steps, axes: keptAxes(fields, part.tensorType) };
  }

  private findView(value: Value): View | undefined {
    const op = value.definingOp;
    if (op && tensor.extractSlice.is(op)) {
      const whole = this.viewOf(op.operands[0]);
      return whole && windowOfView(whole, this.windowOf(op));
    }
    const binding = this.tensors.indexOf(flowTensor.tieShape.match(op)?.source ?? value);
    return binding < 0 ? undefined : rowMajor(binding, storageOf(value), this.shapeOf(value));
  }

  private outputFor(value: Value, binding: number): Output {
    const view = rowMajor(binding, storageOf(value), this.shapeOf(value));
    const op = value.definingOp;
    if (!op || !tensor.insertSlice.is(op)) return beforeTranspose({ value, view });
    return beforeTranspose({ value: op.operands[0], view: windowOfView(view, this.windowOf(op)) });
  }

  private overScalars(dim: Dim): Dim {
    return typeof dim === 'number' ? dim : dims.substitute(dim, (atom) => this.symbols.get(dims.ofAtom(atom)));
  }
}

/** Whether it is a transpose of a computed tensor, which is only stored. That needs no loops, only other strides. */
function isStoredOrder({ op, isCopy, inputs }: LoopNest): boolean {
  const isStore = ({ user, index }: Use): boolean => func.ret.is(user) || (tensor.insertSlice.is(user) && index === 0);
  if (!isCopy || !inputs[0].map.isPermutation || !linalg.generic.is(inputs[0].value.definingOp)) return false;
  return op.result.uses.every(isStore);
}

function beforeTranspose({ value, view }: Output): Output {
  const nest = LoopNest.of(value.definingOp);
  if (!nest || !isStoredOrder(nest)) return { value, view };
  const [{ value: source, map }] = nest.inputs;
  return { value: source, view: { ...view, strides: map.apply(view.strides) } };
}

/** An argument that sizes a tensor is not negative. Any other may be any 32-bit integer. */
function symbolFor(argument: Value): Dim {
  const isSize = argument.uses.some(({ user }) => flowTensor.tieShape.is(user) || tensor.empty.is(user));
  return dims.symbol(argument, isSize ? {} : { min: -(2 ** 31) });
}

function expectParallelLoopsFirst({ op, outputs }: LoopNest): void {
  if (outputs.every(({ map }) => map.positions.every((position, axis) => position === axis))) return;
  throw new UnsupportedError("a dispatched generic's loops must follow its outputs' axes", op.location, [
    'run iree-flow-interchange-generic-ops first',
  ]);
}

/** Outlining ties them, but a dump may have been edited. */
function expectTiedSizes({ tensorType, uses, index, location }: Value): void {
  if (tensorType.isStatic || uses.every(({ user }) => flowTensor.tieShape.is(user))) return;
  throw new UnsupportedError(
    `a kernel's dynamic argument ${index} needs its sizes from ${flowTensor.tieShape.name}`,
    location,
  );
}
