// A `linalg.generic` seen as a loop nest: a view for passes to query, and a shorthand to build one.
import {
  AffineMap,
  elementOf,
  type Builder,
  type Dim,
  type Operation,
  type ShapeAnalysis,
  type Value,
} from '@weft/ir-core';
import { generic, yieldOp, type IteratorType } from './linalg.ts';

/** A tensor, and where in it each point of the loops reads or writes. */
export interface Access {
  readonly value: Value;
  readonly map: AffineMap;
}

/** What a `linalg.generic` reads and writes, and the kind of each of its loops. */
export interface LoopNestParts {
  readonly inputs: readonly Access[];
  readonly outputs: readonly Access[];
  readonly iterators: readonly IteratorType[];
}

/** The loops and accesses of a `linalg.generic`. */
export class LoopNest implements LoopNestParts {
  private constructor(
    readonly op: Operation,
    readonly inputs: readonly Access[],
    readonly outputs: readonly Access[],
    readonly iterators: readonly IteratorType[],
  ) {}

  /** A snapshot of `op`, if it is a `linalg.generic`. */
  static of(op: Operation | undefined): LoopNest | undefined {
    const fields = generic.match(op);
    if (!op || !fields) return undefined;
    const accesses = op.operands.map((value, at) => ({ value, map: fields.indexing_maps[at] }));
    return new LoopNest(
      op,
      accesses.slice(0, fields.inputs.length),
      accesses.slice(fields.inputs.length),
      fields.iterator_types,
    );
  }

  /** `body` takes one element of each input and output, and gives the values to yield. */
  static build(
    builder: Builder,
    { inputs, outputs, iterators }: LoopNestParts,
    body: (builder: Builder, elements: readonly Value[]) => readonly Value[],
  ): Operation {
    const accesses = [...inputs, ...outputs];
    const valuesOf = (list: readonly Access[]): Value[] => list.map(({ value }) => value);
    const region = builder.region(
      accesses.map(({ value }) => elementOf(value.type)),
      (inner, elements) => {
        yieldOp.build(inner, { operands: body(inner, elements) });
      },
    );
    const maps = accesses.map(({ map }) => map);
    const fields = {
      inputs: valuesOf(inputs),
      outputs: valuesOf(outputs),
      indexing_maps: maps,
      iterator_types: iterators,
    };
    return generic.build(builder, fields, { regions: [region] });
  }

  /** An all-parallel nest that writes all of `output`, in order. */
  static buildParallel(
    builder: Builder,
    inputs: readonly Access[],
    output: Value,
    body: (builder: Builder, elements: readonly Value[]) => Value,
  ): Value {
    const { shape } = output.tensorType;
    const outputs = [{ value: output, map: AffineMap.identity(shape.length) }];
    const iterators = shape.map((): IteratorType => 'parallel');
    return LoopNest.build(builder, { inputs, outputs, iterators }, (inner, elements) => [body(inner, elements)]).result;
  }

  /** The inputs, then the outputs: in the order of the operands and of the body's arguments. */
  get accesses(): Access[] {
    return [...this.inputs, ...this.outputs];
  }

  get loopCount(): number {
    return this.iterators.length;
  }

  get parallelCount(): number {
    return this.outputs[0].map.results.length;
  }

  get isParallel(): boolean {
    return this.parallelCount === this.loopCount;
  }

  /** Whether it only moves the elements of its one input, as a broadcast or a transpose does. */
  get isCopy(): boolean {
    const { first, last, arguments: elements, terminator } = this.op.body;
    const isPlain = this.isParallel && this.inputs.length === 1 && this.outputs.length === 1;
    return isPlain && first === last && terminator.operands[0] === elements[0];
  }

  /** Whether the body reads the operand at `position`. One that it doesn't read gives only extents, or a destination. */
  reads(position: number): boolean {
    return this.op.body.arguments[position].isUsed;
  }

  /** Each loop's extent. A static size is preferred, and then an output's. */
  extents(shapes: ShapeAnalysis): Dim[] {
    const extents = new Array<Dim | undefined>(this.loopCount).fill(undefined);
    for (const { value, map } of [...this.outputs, ...this.inputs]) {
      shapes.shapeOf(value).forEach((size, axis) => {
        const loop = map.positions[axis];
        if (loop >= 0 && (extents[loop] === undefined || typeof size === 'number')) extents[loop] = size;
      });
    }
    return extents as Dim[];
  }
}
