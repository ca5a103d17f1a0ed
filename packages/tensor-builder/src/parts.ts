// Ops with several operands see a complex one as two reals in a row. These flatten such lists, and regroup them.
import type { TerminatorOp } from '@weft/dialect-standard';
import { Region, type Operation } from '@weft/ir-core';
import { realTypeOf, storedTypeOf, type ElementType } from './element-types.ts';
import { Scalar } from './scalar/scalar.ts';
import type { Shape } from './shapes.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import { Tensor } from './tensor.ts';

interface Parted<T> {
  readonly type: ElementType;
  readonly real: T;
  readonly imag: T;
}

export function typesOf(items: readonly { readonly type: ElementType }[]): ElementType[] {
  return items.map(({ type }) => type);
}

export function splitParts<T extends Parted<T>>(items: readonly T[]): readonly T[] {
  if (!items.some(({ type }) => type.kind === 'complex')) return items;
  return items.flatMap((item) => (item.type.kind === 'complex' ? [item.real, item.imag] : [item]));
}

/** Makes one item of each type from the next one or two parts, which `part` gives by position. */
export function joinParts<T>(
  kind: { complex(real: T, imag: T): T },
  types: readonly ElementType[],
  part: (position: number, type: ElementType) => T,
): T[] {
  let next = 0;
  return types.map((type) => {
    const first = part(next++, realTypeOf(type));
    return type.kind === 'complex' ? kind.complex(first, part(next++, realTypeOf(type))) : first;
  });
}

/** The results of `op` as tensors of these types and of one shape. */
export function resultsOf(
  builder: TensorBuilder,
  op: Operation,
  types: readonly ElementType[],
  shape: Shape,
): Tensor[] {
  return joinParts<Tensor>(Tensor, types, (at, type) => Tensor.stored(builder, op.results[at], type, shape));
}

/** Refuses what a callback gave, unless it has the expected types. */
export function checkTypes(
  builder: TensorBuilder,
  what: string,
  items: readonly { readonly type: ElementType }[],
  expected: readonly ElementType[],
): void {
  if (items.length === expected.length && items.every(({ type }, at) => type === expected[at])) return;
  const text = (types: readonly ElementType[]): string => `(${types.map((type) => type.text).join(', ')})`;
  builder.invalid(`${what} must have the element types ${text(expected)}, not ${text(typesOf(items))}`);
}

/** A region that computes scalars of the types `results` from scalars of the types `parameters`. */
export function scalarRegion(
  builder: TensorBuilder,
  terminator: TerminatorOp,
  { parameters, results }: { parameters: readonly ElementType[]; results: readonly ElementType[] },
  compute: (scalars: Scalar[]) => readonly Scalar[],
): Region {
  const scope = builder.nested('kernel');
  const { block } = scope.ir;
  builder.within(scope, () => {
    const given = joinParts<Scalar>(Scalar, parameters, (_, type) =>
      Scalar.computed(builder, block.addArgument(storedTypeOf(type)), type),
    );
    const computed = compute(given);
    checkTypes(builder, 'the results of a region', computed, results);
    terminator.build(scope.ir, { operands: splitParts(computed).map(({ value }) => value) });
  });
  return new Region(block);
}
