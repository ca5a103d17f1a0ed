// Lists such as `[0, %i, 4]`, whose constants are an attribute and whose values are a group of operands.
import { DYNAMIC } from '@weft/ir-core';
import type { Dim, Directive, Parser, Printer, ShapeAnalysis, Value } from '@weft/ir-core';

/** Constants must not be negative. */
export type MixedList = readonly (number | Value)[];

/** Puts the next of `values` in the place of each constant that is `DYNAMIC`. */
export function joinMixed(constants: readonly number[], values: readonly Value[]): MixedList {
  let next = 0;
  return constants.map((constant) => (constant === DYNAMIC ? values[next++] : constant));
}

/** The inverse of `joinMixed`. */
export function splitMixed(list: MixedList): { constants: number[]; values: Value[] } {
  return {
    constants: list.map((item) => (typeof item === 'number' ? item : DYNAMIC)),
    values: list.filter((item) => typeof item !== 'number'),
  };
}

/** Each item as a number or a symbolic size. */
export function mixedDims(list: MixedList, shapes: ShapeAnalysis): Dim[] {
  return list.map((item) => (typeof item === 'number' ? item : shapes.integerOf(item)));
}

/** `brackets` holds the opening and the closing one. */
export function parseMixed(parser: Parser, [open, close]: string = '[]'): ReturnType<typeof splitMixed> {
  const item = (): number | Value =>
    parser.peek('-') ? parser.fail('this must not be negative') : parser.atNumber ? parser.integer() : parser.operand();
  return splitMixed(parser.list(open, close, item));
}

/** The list as it is printed, between two brackets. */
export function mixedText(printer: Printer, list: MixedList, [open, close]: string = '[]'): string {
  return open + list.map((item) => (typeof item === 'number' ? item : printer.name(item))).join(', ') + close;
}

/** The syntax of the operand group `name` together with the attribute `static_<name>`. */
export function mixedFormat<Name extends string>(
  name: Name,
  brackets = '[]',
): Directive<Record<Name, readonly Value[]> & Record<`static_${Name}`, readonly number[]>> {
  const attribute = `static_${name}` as const;
  return {
    attributes: [attribute],
    parse(parser, { fields }) {
      const { constants, values } = parseMixed(parser, brackets);
      Object.assign(fields, { [name]: values, [attribute]: constants });
    },
    print(printer, fields) {
      const list = joinMixed(fields[attribute] as readonly number[], fields[name] as readonly Value[]);
      printer.token(brackets[0]);
      printer.write(mixedText(printer, list, brackets).slice(1));
    },
  };
}

/** Like `mixedFormat`, after `name =`. It may be left out. */
export function namedMixedFormat<Name extends string>(name: Name): ReturnType<typeof mixedFormat<Name>> {
  const list = mixedFormat(name);
  return {
    ...list,
    parse: (parser, state) => parser.acceptAll([name, '=']) && list.parse(parser, state),
    print(printer, fields, op) {
      if (!(`static_${name}` in op.attributes)) return;
      printer.token(`${name} =`);
      list.print(printer, fields, op);
    },
  };
}
