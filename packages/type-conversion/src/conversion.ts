// What a conversion is, and what it does to a type.
import { complexType, functionType, integerType, tensorType, tupleType } from '@weft/ir-core';
import type { DenseElements, ScalarAttribute, ScalarType, Type, Use } from '@weft/ir-core';
import type { Dataflow, Node } from './dataflow.ts';

export interface Conversion {
  /** An integer type stands for its signed and unsigned forms too. */
  readonly from: ScalarType;
  readonly to: ScalarType;
  rulesFor(dataflow: Dataflow): Rules;
}

/** What one kind of number adds to the converter. Facts are bits, of the rules' own choosing. */
export interface Rules {
  /** What is known of a node's values, given the facts of its inputs so far. */
  factsOf(node: Node): number;
  /** Whether the node's op would go wrong in the new type. */
  needsOldType(node: Node): boolean;
  /** Whether the new type would lose something of the node's values that a spared reader needs. */
  isWorthSparing(node: Node): boolean;
  /** The nodes that are spared whenever this one is. */
  companionsOf?(node: Node): readonly Node[];
  /** Whether a converted value goes back to the old type by an extension with zeros. */
  isUnsigned?(node: Node): boolean;
  /** The node's constant in the new type, for these uses of it. One that doesn't fit is refused. */
  convertConstant(constant: Constant, node: Node, uses: readonly Use[]): Constant;
}

export type Constant = ScalarAttribute | DenseElements;

export function convertType(type: Type, conversion: Pick<Conversion, 'from' | 'to'>): Type {
  const { from, to } = conversion;
  const convert = (part: Type): Type => convertType(part, conversion);
  switch (type.kind) {
    case 'integer':
      return from.kind === 'integer' && type.width === from.width ? integerType(to.width, type.signedness) : type;
    case 'index':
    case 'float':
      return type === from ? to : type;
    case 'complex':
      return complexType(convert(type.element));
    case 'tensor': {
      const element = convert(type.element);
      return element === type.element ? type : tensorType(type.shape, element);
    }
    case 'tuple':
      return tupleType(type.elements.map(convert));
    case 'function':
      return functionType(type.inputs.map(convert), type.results.map(convert));
    case 'opaque':
      return type;
  }
}
