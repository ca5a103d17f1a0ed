// The syntax `tensor<?x4xf32>{%n}`: a type, with a value for each of its dynamic sizes.
import type { Directive, Parser, Printer, Type, Value } from '@weft/ir-core';
import { dynamicCount, verifyIndices } from '@weft/dialect-standard';

export function dynamicCountOf(type: Type): number {
  return type.kind === 'tensor' ? dynamicCount(type.shape) : 0;
}

export function parseSizes(parser: Parser, type: Type): Value[] {
  return dynamicCountOf(type) > 0 ? parser.list('{', '}', () => parser.operand()) : [];
}

export function sizesText(printer: Printer, sizes: readonly Value[]): string {
  return sizes.length > 0 ? `{${sizes.map((size) => printer.name(size)).join(', ')}}` : '';
}

/** The part of `sizes`, which serves all of `results` in turn, that belongs to `result`. */
export function sizesOf(sizes: readonly Value[], result: Value): readonly Value[] {
  const earlier = result.definingOp?.results.slice(0, result.index) ?? [];
  const start = earlier.reduce((count, { type }) => count + dynamicCountOf(type), 0);
  return sizes.slice(start, start + dynamicCountOf(result.type));
}

export function verifySizes(sizes: readonly Value[], tensors: readonly Value[]): string | undefined {
  return verifyIndices(
    'dynamic sizes',
    sizes,
    tensors.reduce((count, { type }) => count + dynamicCountOf(type), 0),
  );
}

export const sourceType: Directive<{ source: Value; sourceSizes: readonly Value[] }> = {
  parse(parser, { fields }) {
    if (!fields.source) return;
    parser.typesOf([fields.source]);
    fields.sourceSizes = parseSizes(parser, fields.source.type);
  },
  print: (printer, { source, sourceSizes }) => printer.token(source.type.text + sizesText(printer, sourceSizes)),
};

export const resultType: Directive<{ resultSizes: readonly Value[] }> = {
  parse(parser, state) {
    state.resultTypes = [parser.type()];
    state.fields.resultSizes = parseSizes(parser, state.resultTypes[0]);
  },
  print: (printer, { resultSizes }, op) => printer.token(op.result.type.text + sizesText(printer, resultSizes)),
};
