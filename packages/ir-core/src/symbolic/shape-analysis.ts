// Recomputes each dynamic size and index from the IR, through the `shape` and `integer` hooks of op definitions.
import { Operation, type Value } from '../operation.ts';
import { DYNAMIC } from '../types.ts';
import * as dims from './dim.ts';
import type { Dim } from './dim.ts';

/** The `source` of the symbols that this analysis makes: an integer value, or one axis of a tensor. */
export interface SymbolSource {
  readonly value: Value;
  readonly axis?: number;
}

/** More than any size needs. Each product of sums multiplies their numbers of terms. */
const MAX_TERMS = 64;

/** Coefficients are doubles, so one that kept growing would lose its low bits. Such a value becomes a new symbol. */
function isTame(formula: Dim): boolean {
  if (typeof formula === 'number') return Number.isSafeInteger(formula);
  const { terms, constant } = formula;
  return (
    Number.isSafeInteger(constant) &&
    terms.length <= MAX_TERMS &&
    terms.every(({ coefficient }) => Math.abs(coefficient) <= dims.MAX_SIZE)
  );
}

const UNBOUNDED: dims.Bounds = { min: -Infinity, max: Infinity };

/** A constant that no double holds is still known to be huge, so that a minimum with the greatest index folds. */
function boundsOfHuge(constant: Dim): dims.Bounds {
  const huge = Number.MAX_SAFE_INTEGER;
  return dims.isAtMost(0, constant) ? { min: huge, max: Infinity } : { min: -Infinity, max: -huge };
}

/**
 * A size that each layer of a model derives from the last would nest as deep as the model is long, and every pass that
 * writes it out would take quadratic time. Past this many operations, one within another, a value becomes a new symbol.
 */
const MAX_DEPTH = 12;

/** Answers are cached, so an instance must not outlive a change to what a value means. */
export class ShapeAnalysis {
  private readonly facts = new Map<Value, readonly Dim[]>();

  /** The sizes of a tensor. A scalar has none. */
  shapeOf(value: Value): readonly Dim[] {
    if (value.type.kind !== 'tensor') return [];
    return value.type.isStatic ? value.type.shape : this.resolve(value);
  }

  /** The value of an `index`. */
  integerOf(value: Value): Dim {
    return this.resolve(value)[0];
  }

  /** Takes the sizes of a tensor, or the one value of an `index`, from a caller that knows more than the IR tells. */
  assume(value: Value, known: readonly Dim[]): void {
    this.facts.set(value, known);
  }

  /** The sizes of a tensor whose dynamic ones are given, in order, by `dynamicSizes`. */
  shapeFrom(tensor: Value, dynamicSizes: readonly Value[]): Dim[] {
    let next = 0;
    return tensor.tensorType.shape.map((size) => (size === DYNAMIC ? this.integerOf(dynamicSizes[next++]) : size));
  }

  // A hook asks only about its op's operands, so resolving those first keeps long chains off the call stack.
  private resolve(root: Value): readonly Dim[] {
    const stack = [root];
    while (stack.length > 0) {
      const value = stack[stack.length - 1];
      const pending = this.facts.has(value) ? [] : this.unresolvedOperands(value);
      if (pending.length > 0) stack.push(...pending);
      else if (!this.facts.has(stack.pop() as Value)) this.facts.set(value, this.derive(value));
    }
    return this.facts.get(root) as readonly Dim[];
  }

  private unresolvedOperands({ owner }: Value): Value[] {
    if (!(owner instanceof Operation) || !(owner.definition.shape || owner.definition.integer)) return [];
    return owner.operands.filter(
      (operand) =>
        !this.facts.has(operand) &&
        (operand.type.kind === 'index' || (operand.type.kind === 'tensor' && !operand.type.isStatic)),
    );
  }

  private derive(value: Value): readonly Dim[] {
    const op = value.definingOp;
    const symbol = (source: SymbolSource, bounds?: dims.Bounds): Dim => dims.symbol(source, bounds);
    if (value.type.kind !== 'tensor') {
      const formula = op?.definition.integer?.(op, this);
      if (formula === undefined) return [symbol({ value }, UNBOUNDED)];
      if (!isTame(formula)) return [symbol({ value }, op?.has('constant') ? boundsOfHuge(formula) : UNBOUNDED)];
      return [dims.depthOf(formula) > MAX_DEPTH ? symbol({ value }, dims.bounds(formula)) : formula];
    }
    const known = op?.definition.shape?.(op, this, value.index);
    return value.type.shape.map((size, axis) => (size === DYNAMIC ? (known?.[axis] ?? symbol({ value, axis })) : size));
  }
}
