// Builds one generic out of the bodies of others, under new loops. Unit-dim folding, interchange and fusion all do that.
import { linalg, LoopNest, type Access, type IteratorType } from '@weft/dialect-linalg';
import { DimEmitter } from '@weft/dialect-standard';
import { AffineMap, Block, Builder, i1 } from '@weft/ir-core';
import type { Dim, Operation, ShapeAnalysis, Value } from '@weft/ir-core';
import { buildSlice } from '../views.ts';

export class NestComposer {
  /** Inserts into the new body. */
  readonly body: Builder;
  private readonly inputs: Access[] = [];
  private readonly outputs: Access[] = [];
  /** What stands for each operand's element until the body's arguments exist. */
  private readonly elements = new Map<Access, Value>();
  private readonly indices: DimEmitter;
  /** Whether some inlined op indexes an axis by a formula of its loops, and so may read only part of it. */
  private readsWindows = false;

  /** The new op goes where `builder` inserts. */
  constructor(
    private readonly builder: Builder,
    private readonly shapes: ShapeAnalysis,
    private readonly iterators: readonly IteratorType[],
    private readonly extents: readonly Dim[],
  ) {
    this.body = new Builder(new Block(), builder.location);
    this.indices = new DimEmitter(
      this.body,
      ({ source }) => linalg.indexOp.build(this.body, { dim: source as number }).result,
    );
  }

  /** The element that `access` reads. Equal accesses share an operand. */
  read(access: Access): Value {
    const known = this.inputs.find(({ value, map }) => value === access.value && map === access.map);
    return known ? (this.elements.get(known) as Value) : this.add(this.inputs, access);
  }

  /** Adds an output, and gives its present element. */
  write(access: Access): Value {
    return this.add(this.outputs, access);
  }

  /**
   * Copies the body of `nest`, and gives what it yields. `loops` maps the new loops to those of `nest`.
   * `elementOf` supplies the operands that the body reads, by position.
   */
  inline(nest: LoopNest, loops: AffineMap, elementOf: (position: number) => Value): Value[] {
    this.readsWindows ||= nest.inputs.some(({ map }) =>
      map.results.some((result, axis) => typeof result !== 'number' && map.positions[axis] < 0),
    );
    const source = nest.op.body;
    const mapping = new Map<Value, Value>();
    for (const argument of source.arguments) if (argument.isUsed) mapping.set(argument, elementOf(argument.index));
    for (let op = source.first; op && op !== source.last; op = op.next) {
      const position = linalg.indexOp.match(op)?.dim;
      if (position === undefined) this.body.clone(op, mapping);
      else mapping.set(op.result, this.indices.index(loops.results[position]));
    }
    return source.terminator.operands.map((value) => mapping.get(value) ?? value);
  }

  finish(yielded: readonly Value[]): Operation {
    const { inputs, outputs, iterators } = this;
    this.boundAllLoops();
    const trimmed = this.readsWindows ? inputs.map((input) => this.trimmed(input)) : inputs;
    return LoopNest.build(this.builder, { inputs: trimmed, outputs, iterators }, (builder, elements) => {
      const standIns = [...inputs, ...outputs].map((access) => this.elements.get(access) as Value);
      standIns.forEach((standIn, position) => standIn.replaceAllUsesWith(elements[position]));
      for (const op of this.body.block.operations) builder.insert(op);
      return yielded.map((value) => elements[standIns.indexOf(value)] ?? value);
    });
  }

  private add(list: Access[], { value, map }: Access): Value {
    const access = { value, map };
    const element = this.body.block.addArgument(value.tensorType.element);
    list.push(access);
    this.elements.set(access, element);
    return element;
  }

  /** An axis that one loop indexes must be as long as that loop. Composing maps can leave a loop with only its start. */
  private trimmed({ value, map }: Access): Access {
    const whole = this.shapes.shapeOf(value);
    const shape = whole.map((size, axis) => this.extents[map.positions[axis]] ?? size);
    const window = { offsets: shape.map(() => 0), sizes: shape, strides: shape.map(() => 1) };
    return { value: buildSlice(this.builder, this.shapes, value, window), map };
  }

  /** Adds an operand that is never read, where no other gives some loop's extent. */
  private boundAllLoops(): void {
    const bounded = new Set([...this.inputs, ...this.outputs].flatMap(({ map }) => map.positions));
    const loops = this.iterators.map((_, position) => position).filter((position) => !bounded.has(position));
    if (loops.length === 0) return;
    const value = new DimEmitter(this.builder).empty(
      loops.map((position) => this.extents[position]),
      i1,
    );
    this.read({ value, map: AffineMap.select(this.iterators.length, loops) });
  }
}
