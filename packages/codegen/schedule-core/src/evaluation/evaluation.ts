// Computes any tensor of a dispatch at an index, on as many lanes as that index has.
import { linalg, type LoopNest } from '@weft/dialect-linalg';
import { denseValueOf, tensor } from '@weft/dialect-standard';
import { dims, UnsupportedError, type Value as Source } from '@weft/ir-core';
import { computeType, type Value } from '@weft/kernel-ir';
import { collapse } from '../dispatch/collapse.ts';
import type { Output } from '../dispatch/dispatch.ts';
import { paddingOf } from '../dispatch/padding.ts';
import { keyOf, probesFor, Survey } from '../dispatch/survey.ts';
import { offsetAt, positionInWhole, storageOf, type Index, type View } from '../dispatch/views.ts';
import { Body } from './body.ts';
import type { KernelWriter } from './kernel-writer.ts';
import { paddedElement, withinWindow } from './padded.ts';
import { foldLoops, sumsOf } from './reduction.ts';
import { constantElement } from './scalar-ops.ts';

/** Remembers what it has computed, so it must not outlive the loop or branch in which it is used: see `nested`. */
export class Evaluation {
  private readonly elements = new Map<Source, Map<string, Value>>();
  private readonly loads = new Map<string, Value>();
  private readonly stored = new Map<Source, View>();

  constructor(
    readonly k: KernelWriter,
    private readonly outer?: Evaluation,
  ) {}

  /** An evaluation for an inner loop or branch, which knows all that this one does. */
  nested(): Evaluation {
    return new Evaluation(this.k, this);
  }

  /** Supplies an element that a template has computed in its own way, such as the accumulator of a contraction. */
  define(source: Source, index: Index, value: Value): this {
    this.elements.set(source, (this.elements.get(source) ?? new Map<string, Value>()).set(keyOf(index), value));
    return this;
  }

  /** Supplies what a load would give. */
  defineLoad({ binding }: View, offset: dims.Dim, value: Value): void {
    this.loads.set(keyOf([Number(binding), offset]), value);
  }

  /** Says that a computed tensor can be read back from memory from now on. */
  defineStored(source: Source, view: View): void {
    this.stored.set(source, view);
  }

  isStored(source: Source): boolean {
    return this.storedView(source) !== undefined;
  }

  /** The result is a scalar if it is the same in all the lanes of `index`. */
  element(source: Source, index: Index): Value {
    const key = keyOf(index);
    const known = this.find(({ elements }) => elements.get(source)?.get(key));
    if (known) return known;
    const value = this.compute(source, index);
    this.define(source, index, value);
    return value;
  }

  /** Computes an element of each output, and then stores them. */
  storeOutputs(index: Index, outputs: readonly Output[] = this.k.dispatch.outputs): void {
    const values = outputs.map(({ value }) => this.element(value, index));
    outputs.forEach(({ view }, at) => this.k.store(view, index, values[at]));
  }

  /** Runs a generic's body once. A reduction's body takes `accumulators`, and gives their next values. */
  step(nest: LoopNest, point: Index, accumulators?: readonly Value[]): Value[] {
    const { accesses, inputs } = nest;
    const argument = (at: number): Value =>
      accumulators?.[at - inputs.length] ?? this.element(accesses[at].value, accesses[at].map.apply(point));
    const results = new Body(this, point).run(nest.op.body, argument);
    return accumulators ? results.map((result, at) => this.k.b.splat(result, accumulators[at].lanes)) : results;
  }

  /** A value in a generic's body that depends on no accumulator. */
  within({ op, inputs }: LoopNest, point: Index, source: Source): Value {
    const argument = (at: number): Value => this.element(inputs[at].value, inputs[at].map.apply(point));
    return new Body(this, point).runFor(op.body, source, argument);
  }

  private storedView(source: Source): View | undefined {
    return this.find(({ stored }) => stored.get(source));
  }

  private find<T>(lookUp: (evaluation: Evaluation) => T | undefined): T | undefined {
    return lookUp(this) ?? this.outer?.find(lookUp);
  }

  private compute(source: Source, index: Index): Value {
    const { k } = this;
    const view = this.storedView(source) ?? k.dispatch.viewOf(source);
    if (view) {
      const supplied = this.find(({ loads }) =>
        loads.size > 0 ? loads.get(keyOf([Number(view.binding), offsetAt(view, index)])) : undefined,
      );
      return supplied ?? k.load(view, index);
    }
    const nest = k.dispatch.producerOf(source);
    if (!nest) return this.computeOther(source, index);
    const results = nest.isParallel ? this.step(nest, index) : this.reduce(nest, index);
    nest.op.results.forEach((result, at) => this.define(result, index, results[at]));
    return results[source.index];
  }

  /** Each lane reduces its own elements, in order. */
  private reduce(nest: LoopNest, index: Index): readonly Value[] {
    const { k } = this;
    const initial = nest.outputs.map(({ value }) => k.b.splat(this.element(value, index), k.lanesOf(index)));
    const reduced = k.dispatch.extentsOf(nest).slice(nest.parallelCount);
    const probes = probesFor(reduced);
    const survey = new Survey(k.dispatch, new Set(), (source) => this.storedView(source));
    const { extents, expand } = collapse(reduced, probes, survey.step(nest, [...index, ...probes]));
    return withinWindow(this, nest, index, (evaluation) =>
      foldLoops(k, extents, initial, sumsOf(nest), (counters, accumulators) =>
        evaluation.nested().step(nest, [...index, ...expand(counters)], accumulators),
      ),
    );
  }

  /** A fill, a splat, an empty tensor, a pad, or a slice of something that is not in memory. */
  private computeOther(source: Source, index: Index): Value {
    const [{ b, dispatch }, op, dense] = [this.k, source.definingOp, denseValueOf(source)];
    if (dense?.isSplat) return constantElement(b, dense.attributeAt(0), storageOf(source));
    if (tensor.empty.is(op)) return b.constant(computeType(storageOf(source)), 0);
    if (op && linalg.fill.is(op)) return new Body(this).element(op.operands[0]);
    if (op && tensor.extractSlice.is(op))
      return this.element(op.operands[0], positionInWhole(dispatch.windowOf(op), index));
    const padding = paddingOf(dispatch, source);
    if (padding) return paddedElement(this, padding, index);
    throw new UnsupportedError(`'${op?.name}' is not supported in a kernel`, source.location);
  }
}
