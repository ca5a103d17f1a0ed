// The syntax and type rules of ops that take `ins(...)` and `outs(...)`.
import { typeListText, type Directive, type Type, type Value } from '@weft/ir-core';
import { typesOf } from '@weft/dialect-standard';

export function elementTypesOf(tensors: readonly Value[]): Type[] {
  return tensors.map((value) => value.tensorType.element);
}

/** `keyword(%a, %b : type, type)`, left out where the group is empty. */
export function operandGroupFormat<Name extends string>(
  keyword: string,
  name: Name,
): Directive<Record<Name, readonly Value[]>> {
  return {
    parse(parser, { fields }) {
      if (!parser.acceptAll([keyword, '('])) return;
      const values = parser.operands();
      if (values.length > 0) parser.expect(':');
      parser.typesOf(values);
      parser.expect(')');
      fields[name] = values;
    },
    print(printer, fields) {
      const values = fields[name];
      const names = values.map((value) => printer.name(value)).join(', ');
      if (values.length > 0) printer.token(`${keyword}(${names} : ${typeListText(typesOf(values))})`);
    },
  };
}

export const resultTypesFormat: Directive<unknown> = {
  parse(parser, state) {
    state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
  },
  print(printer, _, { results }) {
    const types = typeListText(typesOf(results));
    if (results.length > 0) printer.token(results.length > 1 ? `-> (${types})` : `-> ${types}`);
  },
};

/** Newer MLIR prints the attributes that a format doesn't mention as `<name = value>`. */
export const properties: Directive<unknown> = {
  parse(parser, { attributes }) {
    if (!parser.peek('<')) return;
    parser.list('<', '>', () => {
      const name = parser.word();
      attributes[name] = parser.accept('=') ? parser.attribute() : { kind: 'unit' };
    });
  },
  print: () => undefined,
};
