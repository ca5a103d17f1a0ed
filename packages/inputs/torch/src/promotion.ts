// PyTorch's type promotion, and the elementwise maps that follow it.
import { complexType, f32, f64, i1, i64, integerType } from '@weft/ir-core';
import { domainOf, map, realTypeOf, Tensor, workingTypeOf, type ElementType, type Scalar } from '@weft/tensor-builder';
import { TorchNumber } from './values.ts';

export type Operand = Tensor | TorchNumber;

/** Anything with a type and a rank stands for a tensor. */
type Typed = TorchNumber | { readonly type: ElementType; readonly rank: number };

type Formula = (...elements: Scalar[]) => Scalar;

const CATEGORIES = { boolean: 0, signed: 1, unsigned: 1, float: 2, complex: 3 } as const;

function categoryOf(type: ElementType): number {
  return CATEGORIES[domainOf(type)];
}

/** The least type that holds both: `torch.promote_types`. */
export function promoteTypes(a: ElementType, b: ElementType): ElementType {
  if (a === b) return a;
  const [low, high] = categoryOf(a) <= categoryOf(b) ? [a, b] : [b, a];
  if (high.kind === 'complex') return complexType(promoteTypes(realTypeOf(low), realTypeOf(high)));
  if (categoryOf(low) < categoryOf(high)) return high;
  const [narrow, wide] = [realTypeOf(a), realTypeOf(b)].sort((x, y) => x.width - y.width);
  if (wide.kind === 'float') return narrow.width < wide.width ? wide : f32;
  const holdsNarrow = domainOf(narrow) === domainOf(wide) || (domainOf(wide) === 'signed' && narrow.width < wide.width);
  return holdsNarrow ? wide : integerType(Math.min(2 * wide.width, 64));
}

/** The type that a Python number has as a tensor. */
export function defaultTypeOf({ type }: TorchNumber): ElementType {
  return type === f64 ? f32 : type.kind === 'complex' ? complexType(f32) : type;
}

/** `torch.result_type`. Tensors of rank 0, and below them Python's numbers, count only if of a higher category. */
export function resultType(operands: readonly Typed[]): ElementType {
  const numbers = operands.filter((operand) => operand instanceof TorchNumber).map(defaultTypeOf);
  const tensors = (hasAxes: boolean): ElementType[] =>
    operands.flatMap((each) => (each instanceof TorchNumber || each.rank > 0 !== hasAxes ? [] : each.type));
  return [numbers, tensors(false), tensors(true)]
    .filter((types) => types.length > 0)
    .map((types) => types.reduce(promoteTypes))
    .reduce((weak, strong) => {
      if (categoryOf(weak) <= categoryOf(strong)) return strong;
      return strong.kind === 'float' ? complexType(workingTypeOf(strong)) : weak;
    });
}

/** The type of a true quotient or a transcendental function: integers and booleans become the default float. */
export function floatTypeOf(type: ElementType): ElementType {
  return categoryOf(type) < CATEGORIES.float ? f32 : type;
}

/** The type of a sum or a product that names no `dtype`. */
export function totalTypeOf(type: ElementType): ElementType {
  return type === i1 || categoryOf(type) === CATEGORIES.signed ? i64 : type;
}

export function asTensor(operand: Operand): Tensor {
  return operand instanceof Tensor ? operand : operand.tensor;
}

/** Maps the operands' elements, each converted to `type`. This is for comparisons and choices, which round nothing. */
export function mapAs(type: ElementType, operands: readonly Operand[], formula: Formula): Tensor {
  return map(operands.map(asTensor), (...elements) => formula(...elements.map((element) => element.convert(type))));
}

/** Maps to a result of `type`. A narrow float is computed in f32 and rounded once, and a number is not rounded before. */
export function calculate(type: ElementType, operands: readonly Operand[], formula: Formula): Tensor {
  const [tensors, working] = [operands.map(asTensor), workingTypeOf(type)];
  return map(tensors, (...elements) => {
    const result = formula(...elements.map((x, at) => (tensors[at].rank > 0 ? x.convert(type) : x).convert(working)));
    return result.type === working ? result.convert(type) : result;
  });
}

/** `calculate`, for a formula of one operation. Where nothing needs converting, kernels already compute that in f32. */
export function operate(type: ElementType, operands: readonly Operand[], formula: Formula): Tensor {
  const tensors = operands.map(asTensor);
  return tensors.every((tensor) => tensor.type === type) ? map(tensors, formula) : calculate(type, operands, formula);
}

/** The tensors, all converted to their `resultType`. */
export function promoteAll(tensors: readonly Tensor[]): Tensor[] {
  const type = resultType(tensors);
  return tensors.map((tensor) => tensor.convert(type));
}
