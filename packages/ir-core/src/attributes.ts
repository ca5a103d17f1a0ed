// MLIR's builtin attributes: the compile-time data on an operation.
import type { DenseElements } from './dense-elements.ts';
import { floatToBits, roundFloat, wrapInteger, type ScalarValue } from './scalar-storage.ts';
import type { AffineMap } from './symbolic/affine-map.ts';
import type { FloatType, IndexType, IntegerType, ScalarType, Type } from './types.ts';

/** Any attribute. Its `kind` tells them apart. */
export type Attribute =
  | ScalarAttribute
  | DenseElements
  | { readonly kind: 'unit' }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'type'; readonly value: Type }
  | { readonly kind: 'symbol'; readonly path: readonly string[] }
  /** With `overSymbols`, it is written `()[s0, s1] -> ...`, and the map's loops stand for those symbols. */
  | { readonly kind: 'affine-map'; readonly value: AffineMap; readonly overSymbols?: boolean }
  | { readonly kind: 'array'; readonly elements: readonly Attribute[] }
  | { readonly kind: 'dense-array'; readonly element: ScalarType; readonly values: readonly ScalarValue[] }
  | { readonly kind: 'dictionary'; readonly entries: Attributes }
  | OpaqueAttribute;

/** `true` and `false` are integers of type `i1`. A float keeps its bits too, for the sake of NaN payloads. */
export type ScalarAttribute =
  | { readonly kind: 'integer'; readonly type: IntegerType | IndexType; readonly value: bigint }
  | { readonly kind: 'float'; readonly type: FloatType; readonly value: number; readonly bits: bigint };

/** A dialect's own attribute, `#name<body>`. Its codec reads the body. */
export interface OpaqueAttribute {
  readonly kind: 'opaque';
  readonly name: string;
  readonly body: string | undefined;
  /** Some are followed by `: type`. */
  readonly type?: Type;
}

/** An op's attributes, by name. */
export type Attributes = Readonly<Record<string, Attribute>>;

/** A scalar constant, wrapped or rounded to its type. */
export function scalarAttribute(type: ScalarType, value: ScalarValue): ScalarAttribute {
  if (type.kind !== 'float') return { kind: 'integer', type, value: wrapInteger(BigInt(value), type) };
  // Engines differ in the bits that they give NaN, and output must not.
  const bits = Number.isNaN(value) ? quietNaN(type) : floatToBits(Number(value), type);
  return { kind: 'float', type, value: roundFloat(Number(value), type), bits };
}

function quietNaN(type: FloatType): bigint {
  if (type.width < 32) return floatToBits(NaN, type);
  const infinity = floatToBits(Infinity, type);
  return infinity | (infinity >> 1n);
}
