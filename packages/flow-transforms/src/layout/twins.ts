// Keeps, beside an image as the program has it, a twin whose channels are its last axes. Readers take the one that suits
// them, and the other is erased as dead code.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { AffineMap, dims, tensorType } from '@weft/ir-core';
import type { Builder, Dim, Operation, ShapeAnalysis, Value } from '@weft/ir-core';
import { paddingOf } from '../tensors/window-pads.ts';
import { buildEmpty, buildFill, buildPad, buildReshape, type Shaped } from '../views.ts';

/** The axes from `start` up to `end`. There are several for the channels of a grouped convolution. */
export interface Channels {
  readonly start: number;
  readonly end: number;
}

export interface Twin {
  readonly value: Value;
  /** As axes of the original. */
  readonly channels: Channels;
}

export function isSame(a: Channels, b: Channels): boolean {
  return a.start === b.start && a.end === b.end;
}

/** An item for each axis, with those of the channels last. */
export function moved<T>(items: readonly T[], { start, end }: Channels): T[] {
  return [...items.slice(0, start), ...items.slice(end), ...items.slice(start, end)];
}

/** The axes as channels, if they follow one another. */
export function asChannels(axes: readonly number[]): Channels | undefined {
  const [start, end] = [Math.min(...axes), Math.max(...axes) + 1];
  return start >= 0 && end - start === new Set(axes).size ? { start, end } : undefined;
}

/** Whether moving the channels changes the order of the elements. */
export function isWorthMoving(shape: readonly Dim[], { start, end }: Channels): boolean {
  return !shape.includes(0) && dims.product(shape.slice(start, end)) !== 1 && dims.product(shape.slice(end)) !== 1;
}

/** A reshape may split and merge the channels, and the other axes, but not the two together. */
export function afterReshape({ start, end }: Channels, from: readonly Dim[], to: readonly Dim[]): Channels | undefined {
  const leading = [...to, 1].map((_, axis) => dims.product(to.slice(0, axis)));
  const channels = {
    start: leading.lastIndexOf(dims.product(from.slice(0, start))),
    end: leading.indexOf(dims.product(from.slice(0, end))),
  };
  return channels.start >= 0 && channels.end > channels.start && isWorthMoving(to, channels) ? channels : undefined;
}

export class Twins {
  private readonly twins = new Map<Value, Twin>();

  constructor(readonly shapes: ShapeAnalysis) {}

  get(original: Value): Twin | undefined {
    return this.twins.get(original);
  }

  /** The nearest tensor with a twin of which `value` is a reshape, or else the furthest without one. */
  beforeReshapes(value: Value): Value {
    const source = this.twins.has(value) ? undefined : flowTensor.reshape.match(value)?.source;
    return source ? this.beforeReshapes(source) : value;
  }

  /** For a view, which costs nothing to keep in both layouts. */
  add(original: Value, twin: Twin): void {
    this.twins.set(original, twin);
  }

  /** For what takes work to compute: readers of the original get a transposed twin. */
  replace(builder: Builder, original: Value, twin: Twin): void {
    const shape = this.shapes.shapeOf(original);
    const map = AffineMap.select(shape.length, moved([...shape.keys()], twin.channels));
    const output = buildEmpty(builder, { type: original.tensorType, shape });
    const restored = LoopNest.buildParallel(builder, [{ value: twin.value, map }], output, (_, [element]) => element);
    original.replaceAllUsesWith(restored);
    this.twins.set(restored, twin);
  }

  /** The type and sizes of a twin. */
  like(original: Value, channels: Channels): Shaped {
    const { shape, element } = original.tensorType;
    return { type: tensorType(moved(shape, channels), element), shape: moved(this.shapes.shapeOf(original), channels) };
  }

  /** A twin that there is already, or that needs no transposing. */
  find(builder: Builder, original: Value, channels: Channels): Value | undefined {
    const twin = this.twins.get(original);
    if (twin && isSame(twin.channels, channels)) return twin.value;
    if (tensor.empty.is(original.definingOp)) return buildEmpty(builder, this.like(original, channels));
    const filler = linalg.fill.match(original)?.value;
    return filler && buildFill(builder, filler, this.like(original, channels));
  }

  /** A twin, by transposing if need be. */
  make(builder: Builder, original: Value, channels: Channels): Value {
    const found = this.find(builder, original, channels);
    if (found) return found;
    const like = this.like(original, channels);
    const padded = this.padLast(builder, original, channels);
    if (padded) return buildReshape(builder, this.shapes, padded, like);
    const map = AffineMap.select(like.shape.length, moved([...like.shape.keys()], channels)).inverse();
    return LoopNest.buildParallel(builder, [{ value: original, map }], buildEmpty(builder, like), (_, [each]) => each);
  }

  /** Transposes ahead of the pad that makes `original`, so that the pad stays next to the windows that read it. */
  private padLast(builder: Builder, original: Value, channels: Channels): Value | undefined {
    const { shapes } = this;
    const padded = flowTensor.reshape.match(original)?.source ?? original;
    const padding = paddingOf(padded, shapes);
    if (!padding) return undefined;
    const own =
      padded === original ? channels : afterReshape(channels, shapes.shapeOf(original), shapes.shapeOf(padded));
    if (!own) return undefined;
    const source = this.make(builder, (padded.definingOp as Operation).operands[0], own);
    return buildPad(builder, shapes, source, {
      ...padding,
      low: moved(padding.low, own),
      high: moved(padding.high, own),
    });
  }
}
