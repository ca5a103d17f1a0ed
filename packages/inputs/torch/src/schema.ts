// An op's schema, as in `sum.dim_IntList(Tensor, int[]?, bool=false, ScalarType?)`, and the reading of arguments by it.
import { dtypeOf, typeOfDtype } from '@weft/dialect-torch';
import { f64, plural, type Dim } from '@weft/ir-core';
import { asElementType, Tensor, type ElementType, type Literal, type TensorBuilder } from '@weft/tensor-builder';
import type { Context } from './lowering.ts';
import { describe, isList, TorchNumber, type TorchValue } from './values.ts';

/** What a lowering is given for each kind of argument. `T` stands for a tensor. */
interface Kinds<T> {
  Tensor: T;
  Scalar: TorchNumber;
  /** Either, for an op whose overloads differ only in that. */
  Operand: T | TorchNumber;
  /** An int that may depend on sizes or on data. An `int`, a `float` or a `bool` must be a constant. */
  SymInt: Dim;
  int: number;
  float: number;
  bool: boolean;
  str: string;
  ScalarType: ElementType;
  Any: TorchValue;
  /** One that changes no result: a layout, a device, a memory format. If it may not be `None`, callers need a default. */
  _: undefined;
}

type Argument<Text, T> = Text extends `${infer Kind}=${string}`
  ? Argument<Kind, T>
  : Text extends `${infer Kind}?`
    ? Argument<Kind, T> | undefined
    : Text extends `${infer Kind}[]`
      ? Argument<Kind, T>[]
      : Text extends keyof Kinds<T>
        ? Kinds<T>[Text]
        : never;

type ArgumentList<Text, T> = Text extends ''
  ? []
  : Text extends `${infer First}, ${infer Rest}`
    ? [Argument<First, T>, ...ArgumentList<Rest, T>]
    : [Argument<Text, T>];

export type Arguments<Schema, T> = Schema extends `${string}(${infer List})` ? ArgumentList<List, T> : never;

/** What one lowering may pass to another op. A whole number is an int, unless the schema asks for a float. */
export type Given = TorchValue | Literal | Dim | ElementType | { readonly tensor: Tensor } | readonly Given[];

const NAMESPACES = /^(aten|prims?|quantized|quantized_decomposed|torchvision|transformers)\./;

/** An op's name as PyTorch has it. `aten.` may be left out. */
export function qualified(name: string): string {
  return NAMESPACES.test(name) ? name : `aten.${name}`;
}

export class Schema {
  /** Overloads with the same arguments are joined by `|`. */
  readonly names: readonly string[];
  private readonly kinds: readonly string[];
  private readonly defaults: readonly (string | undefined)[];

  constructor(text: string) {
    const [names, list] = text.split(/[()]/);
    const parameters = list === '' ? [] : list.split(', ').map((parameter) => parameter.split('='));
    this.names = names.split('|').map(qualified);
    this.kinds = parameters.map(([kind]) => kind);
    this.defaults = parameters.map((parameter) => parameter.at(1));
  }

  /** A value for each argument. Those that are left out at the end take their defaults, which are JSON, or else `None`. */
  complete(builder: TensorBuilder, name: string, given: readonly Given[]): TorchValue[] {
    const { kinds, defaults } = this;
    if (given.length > kinds.length)
      builder.invalid(`${name} takes ${plural(kinds.length, 'argument')}, but has ${given.length}`);
    return kinds.map((kind, at) => {
      const fallback = defaults[at];
      const value = given[at] ?? (fallback === undefined ? undefined : (JSON.parse(fallback) as Given));
      return torchValueOf(builder, value, kind.startsWith('float'));
    });
  }

  /** `wrap` makes what the lowering takes for a tensor. */
  read(
    { builder, name, declared }: Pick<Context, 'builder' | 'name' | 'declared'>,
    values: readonly TorchValue[],
    wrap: (tensor: Tensor) => unknown,
  ): unknown[] {
    return values.map((whole, at) => {
      const read = (kind: string, value: TorchValue): unknown => {
        const refuse = (): never =>
          builder.invalid(`argument ${at} of ${name} must be a ${this.kinds[at]}, but is ${describe(whole)}`);
        const constant = ({ constant }: TorchNumber): number =>
          constant ?? builder.unsupported(`argument ${at} of ${name} must be a constant`);
        if (kind === '_') return undefined;
        if (kind === 'Any') return value;
        if (kind.endsWith('?')) return value === undefined ? undefined : read(kind.slice(0, -1), value);
        if (kind.endsWith('[]')) {
          const items = isList(value) ? value : value instanceof TorchNumber ? [value] : refuse();
          return items.map((item) => read(kind.slice(0, -2), item));
        }
        if (kind === 'str') return typeof value === 'string' ? value : refuse();
        if (value instanceof Tensor) return kind === 'Tensor' || kind === 'Operand' ? wrap(value) : refuse();
        if (!(value instanceof TorchNumber) || kind === 'Tensor') return refuse();
        if (kind === 'Scalar' || kind === 'Operand') return value;
        if (kind === 'float') return constant(value);
        if (value.type === f64) return refuse();
        if (kind === 'SymInt') return value.toDim();
        if (kind !== 'ScalarType') return kind === 'bool' ? constant(value) !== 0 : constant(value);
        // torch-mlir's importer numbers the complex types one too high, which the declared result reveals.
        const element = declared.at(0)?.element;
        if (element?.kind === 'complex' && dtypeOf(element) === constant(value) - 1) return element;
        return asElementType(
          typeOfDtype(constant(value)) ?? builder.unsupported(`the dtype ${constant(value)} is not supported`),
        );
      };
      return read(this.kinds[at], whole);
    });
  }
}

export function torchValueOf(builder: TensorBuilder, value: Given, isFloat = false): TorchValue {
  if (value === undefined || typeof value === 'string' || value instanceof Tensor || value instanceof TorchNumber)
    return value;
  if (typeof value === 'number' && isFloat) return TorchNumber.float(builder, value);
  if (typeof value !== 'object' || 'terms' in value) return TorchNumber.of(builder, value);
  if ('tensor' in value) return value.tensor;
  if ('kind' in value)
    return TorchNumber.int(builder, dtypeOf(value) ?? builder.unsupported(`PyTorch has no type ${value.text}`));
  return value.map((item) => torchValueOf(builder, item, isFloat));
}
