// Lists such as `[0, %i, 4]`, whose constants are an attribute and whose values are a group of operands.
import { DYNAMIC, type Dim, type Directive, type ShapeAnalysis, type Value } from '@weft/ir-core';

/** Constants must not be negative. */
export type MixedList = readonly (number | Value)[];

export function joinMixed(constants: readonly number[], values: readonly Value[]): MixedList {
  let next = 0;
  return constants.map((constant) => (constant === DYNAMIC ? values[next++] : constant));
}

export function splitMixed(list: MixedList): { constants: number[]; values: Value[] } {
  return {
    constants: list.map((item) => (typeof item === 'number' ? item : DYNAMIC)),
    values: list.filter((item) => typeof item !== 'number'),
  };
}

export function mixedDims(list: MixedList, shapes: ShapeAnalysis): Dim[] {
  return list.map((item) => (typeof item === 'number' ? item : shapes.integerOf(item)));
}

/** The syntax of the operand group `name` together with the attribute `static_<name>`. */
export function mixedFormat<Name extends string>(
  name: Name,
  [open, close]: string = '[]',
): Directive<Record<Name, readonly Value[]> & Record<`static_${Name}`, readonly number[]>> {
  const attribute = `static_${name}` as const;
  return {
    attributes: [attribute],
    parse(parser, { fields }) {
      const item = (): number | Value =>
        parser.peek('-')
          ? parser.fail('this must not be negative')
          : parser.atNumber
            ? parser.integer()
            : parser.operand();
      const { constants, values } = splitMixed(parser.list(open, close, item));
      Object.assign(fields, { [name]: values, [attribute]: constants });
    },
    print(printer, fields) {
      const list = joinMixed(fields[attribute] as readonly number[], fields[name] as readonly Value[]);
      printer.token(open);
      printer.write(`${list.map((item) => (typeof item === 'number' ? item : printer.name(item))).join(', ')}${close}`);
    },
  };
}
