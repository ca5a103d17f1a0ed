// The declarative syntax of an op's custom form. A format string is a sequence, separated by spaces, of:
//   `word`          a keyword or punctuation
//   $name           an operand group or an attribute
//   attr-dict       the attributes that the format doesn't mention, in braces; `attributes-dict` has the keyword first
//   type($name)     the types of an operand group;  type(results), those of the results
//   same-type       one type for all operands and results, or a function type where they differ
//   function-type   (operand types) -> result types
//   regions         the op's one region, with its block's label
//   [ ... ]         an optional part, which starts with a literal or an operand, and is printed if its first field is set
import { parseWith, printWith } from '../attribute-codecs.ts';
import type { Attribute } from '../attributes.ts';
import type { Location } from '../location.ts';
import type { OpLayout, OpParts } from '../op-definition.ts';
import type { Operation, Region, Value } from '../operation.ts';
import { functionType, UNKNOWN_TYPE, type Type } from '../types.ts';
import type { Parser } from './parser.ts';
import type { Printer } from './printer.ts';

/** An op while it is being parsed. */
export interface ParseState<F> {
  readonly fields: { -readonly [Name in keyof F]?: F[Name] };
  /** Raw attributes, such as those of `attr-dict`. */
  readonly attributes: Record<string, Attribute>;
  readonly regions: Region[];
  /** Inferred if left unset. */
  resultTypes?: readonly Type[];
}

/** A piece of syntax written by hand. */
export interface Directive<F> {
  /** The attributes that it covers, which `attr-dict` then leaves out. */
  readonly attributes?: readonly string[];
  parse(parser: Parser, state: ParseState<F>): void;
  print(printer: Printer, fields: F, op: Operation): void;
}

/** An op's custom syntax: a format string, or such strings with directives of its own between them. */
export type Format<F> = string | readonly (string | Directive<F>)[];

/** Reads and writes what follows an op's name. */
export interface Syntax {
  parse(parser: Parser, location: Location): Operation;
  print(printer: Printer, op: Operation): void;
}

type Untyped = Record<string, unknown>;
type Element = Directive<Untyped>;

export function compileFormat<F>(
  format: Format<F>,
  layout: OpLayout,
  create: (fields: object, parts: OpParts, location: Location) => Operation,
): Syntax {
  // Most programs use few of a dialect's ops, so a format is compiled on first use.
  let compiled: Element[] | undefined;
  const elements = (): Element[] => (compiled ??= new FormatCompiler(layout).compile(format as Format<Untyped>));
  return {
    parse(parser, location) {
      const state: ParseState<Untyped> = { fields: {}, attributes: {}, regions: [] };
      for (const element of elements()) element.parse(parser, state);
      // Nothing can be inferred from the result of an op whose syntax was skipped.
      const isBlind = !state.resultTypes && layout.resultCount === 1 && operandsOf(layout, state).some(isUnknown);
      if (isBlind) state.resultTypes = [UNKNOWN_TYPE];
      return create(state.fields, state, location);
    },
    print(printer, op) {
      const fields = layout.read(op);
      for (const element of elements()) element.print(printer, fields, op);
    },
  };
}

class FormatCompiler {
  private readonly covered: string[];

  constructor(private readonly layout: OpLayout) {
    this.covered = [...layout.hidden];
  }

  compile(format: Format<Untyped>): Element[] {
    return (typeof format === 'string' ? [format] : format).flatMap((part) => {
      if (typeof part === 'string') return this.sequence(part.split(/\s+/).filter(Boolean));
      this.covered.push(...(part.attributes ?? []));
      return [part];
    });
  }

  private sequence(tokens: readonly string[]): Element[] {
    const elements: Element[] = [];
    for (let at = 0; at < tokens.length; at++) {
      if (tokens[at] === '[') {
        const end = tokens.indexOf(']', at);
        elements.push(this.optional(tokens.slice(at + 1, end)));
        at = end;
      } else elements.push(this.element(tokens[at]));
    }
    return elements;
  }

  private element(token: string): Element {
    if (token.startsWith('`')) {
      const text = token.slice(1, -1);
      return { parse: (parser) => parser.expect(text), print: (printer) => printer.token(text) };
    }
    if (token.startsWith('$')) return this.field(token.slice(1));
    if (token.startsWith('type($')) return operandTypes(token.slice('type($'.length, -1));
    switch (token) {
      case 'attr-dict':
        return this.attributeDictionary(undefined);
      case 'attributes-dict':
        return this.attributeDictionary('attributes');
      case 'type(results)':
        return this.resultTypes();
      case 'regions':
        return {
          parse: (parser, state) => state.regions.push(parser.region()),
          print: (printer, _, op) => printer.region(op.regions[0]),
        };
      case 'same-type':
        return this.signature(true);
      case 'function-type':
        return this.signature(false);
      default:
        throw new Error(`unknown element '${token}' in a format`);
    }
  }

  private optional(tokens: readonly string[]): Element {
    const literalCount = tokens.findIndex((token) => !token.startsWith('`'));
    const literals = tokens.slice(0, literalCount).map((token) => token.slice(1, -1));
    const elements = this.sequence(tokens);
    const anchor = tokens[literalCount].slice(1);
    const isSet = (fields: Untyped, op: Operation): boolean => {
      if (tokens[literalCount] === 'type(results)') return op.results.length > 0;
      return this.layout.codecs.has(anchor) ? anchor in op.attributes : valuesOf(fields[anchor]).length > 0;
    };
    return {
      parse(parser, state) {
        const isPresent = literalCount > 0 ? parser.acceptAll(literals) : parser.peek('%');
        if (isPresent) for (const element of elements.slice(literalCount)) element.parse(parser, state);
      },
      print(printer, fields, op) {
        if (isSet(fields, op)) for (const element of elements) element.print(printer, fields, op);
      },
    };
  }

  private field(name: string): Element {
    const codec = this.layout.codecs.get(name);
    if (codec) {
      this.covered.push(name);
      return {
        parse: (parser, state) => (state.fields[name] = parseWith(codec, parser)),
        print: (printer, fields) => printer.token(printWith(codec, fields[name])),
      };
    }
    const isList = this.layout.groups.some(([group, arity]) => group === name && arity === 'many');
    return {
      parse: (parser, state) => (state.fields[name] = isList ? parser.operands() : parser.operand()),
      print: (printer, fields) => printer.operands(valuesOf(fields[name])),
    };
  }

  private attributeDictionary(keyword: string | undefined): Element {
    return {
      parse(parser, state) {
        if (keyword ? parser.accept(keyword) : parser.peek('{')) Object.assign(state.attributes, parser.dictionary());
      },
      print: (printer, _, op) => printer.attributes(op.attributes, { except: this.covered, keyword }),
    };
  }

  private resultTypes(): Element {
    return {
      parse: (parser, state) => (state.resultTypes = this.layout.resultCount === 1 ? [parser.type()] : parser.types()),
      print: (printer, _, op) => printer.typesOf(op.results),
    };
  }

  private signature(mayShare: boolean): Element {
    const { layout } = this;
    return {
      parse(parser, state) {
        const operands = operandsOf(layout, state);
        if (!mayShare || parser.peek('(')) {
          state.resultTypes = parser.signature(operands);
          return;
        }
        const start = parser.mark();
        const type = parser.type();
        for (const operand of operands) parser.checkType(operand, type, start);
        state.resultTypes = layout.resultCount === 0 ? [] : [type];
      },
      print(printer, _, op) {
        const [inputs, results] = [op.operands, op.results].map((values) => values.map((value) => value.type));
        const types = new Set([...inputs, ...results]);
        printer.token(mayShare && types.size === 1 ? [...types][0].text : functionType(inputs, results).text);
      },
    };
  }
}

function operandTypes(name: string): Element {
  return {
    parse: (parser, state) => parser.typesOf(valuesOf(state.fields[name])),
    print: (printer, fields) => printer.typesOf(valuesOf(fields[name])),
  };
}

function operandsOf({ groups }: OpLayout, { fields }: ParseState<Untyped>): Value[] {
  return groups.flatMap(([name]) => valuesOf(fields[name]));
}

function isUnknown({ type }: Value): boolean {
  return type === UNKNOWN_TYPE;
}

function valuesOf(group: unknown): readonly Value[] {
  if (group === undefined) return [];
  return Array.isArray(group) ? (group as Value[]) : [group as Value];
}
