// Dispatches, from the regions that group ops to the executables that they are outlined into.
import { attr, defineOp, moduleOp, symbolAttributes, typeListText, visibilityFormat } from '@weft/ir-core';
import type { Directive, Operation, Parser, Type, Value } from '@weft/ir-core';
import { func, terminatorOp, typesOf, verifyTypes } from '@weft/dialect-standard';
import { parseSizes, sizesOf, sizesText, verifySizes } from './sized-type.ts';

export const ret = terminatorOp('flow.return');

/** IREE states how much work a dispatch has. Weft's schedules tell that from the shapes, so it is read and dropped. */
const workload: Directive<unknown> = {
  parse: (parser) => parser.peek('[') && parser.list('[', ']', () => parser.operand()),
  print: () => undefined,
};

/** Likewise for the region that makes a count of workgroups of it. */
const workgroupCount: Directive<unknown> = {
  parse: (parser) => parser.accept('count') && parser.skipStatement(),
  print: () => undefined,
};

/** Likewise for the op with which IREE names an executable's function and counts its workgroups. */
export const executableExport = defineOp({
  name: 'flow.executable.export',
  results: 0,
  format: [{ parse: (parser) => parser.skipStatement(), print: () => undefined }],
});

/** Ops that will become one kernel. The region uses values from outside directly. */
export const region = defineOp({
  name: 'flow.dispatch.region',
  operands: { resultSizes: 'many' },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is', 'allocates'],
  format: [
    workload,
    '`->`',
    {
      parse(parser, state) {
        const sizes: Value[] = (state.fields.resultSizes = []);
        state.resultTypes = parser.list('(', ')', () => sizedType(parser, parser.type(), sizes));
      },
      print(printer, { resultSizes }, op) {
        const types = op.results.map((result) => result.type.text + sizesText(printer, sizesOf(resultSizes, result)));
        printer.token(`(${types.join(', ')})`);
      },
    },
    'regions',
    workgroupCount,
    'attr-dict',
  ],
  verify: ({ resultSizes }, op) =>
    verifySizes(resultSizes, op.results) ??
    verifyTypes('to return values', op.body.terminator.operands, typesOf(op.results)),
  shape: ({ resultSizes }, shapes, result) => shapes.shapeFrom(result, sizesOf(resultSizes, result)),
});

function sizedType(parser: Parser, type: Type, sizes: Value[]): Type {
  sizes.push(...parseSizes(parser, type));
  return type;
}

/** One kernel, before code generation: a module with one function, on tensors and indices. */
export const executable = defineOp({
  name: 'flow.executable',
  attributes: symbolAttributes,
  results: 0,
  regions: 1,
  traits: ['isolated', 'symbol-table'],
  format: [
    visibilityFormat,
    '$sym_name attributes-dict regions',
    {
      parse: (_, { regions }) => regions[0].entry.operations.filter(executableExport.is).forEach((op) => op.erase()),
      print: () => undefined,
    },
  ],
  verify: (_, { body }) =>
    !(moduleOp.is(body.first) && func.func.is(body.first?.regions[0]?.entry.first)) &&
    'must hold a module with one function',
});

/** The function of a `flow.executable`. */
export function entryPointOf(op: Operation): Operation {
  const entry = op.body.first?.body.first;
  if (!entry) throw new Error('an executable has no function');
  return entry;
}

const NOT_TIED = -1;

/**
 * Runs an executable. For each result, `tied_operands` gives -1, or the position of the operand that it updates in place:
 * the kernel then finds that operand's contents in the result's buffer, and writes only what changes.
 */
export const dispatch = defineOp({
  name: 'flow.dispatch',
  operands: { operands: 'many', resultSizes: 'many' },
  attributes: { entry_point: attr.symbolPath, tied_operands: attr.integers },
  results: 'many',
  traits: ['pure', 'allocates'],
  format: [
    '$entry_point',
    workload,
    '`(` $operands `)` attr-dict `:`',
    {
      attributes: ['tied_operands'],
      parse(parser, state) {
        const { operands = [] } = state.fields;
        const sizes: Value[] = (state.fields.resultSizes = []);
        const tied: number[] = (state.fields.tied_operands = []);
        parser.expect('(');
        operands.forEach((operand, at) => {
          if (at > 0) parser.expect(',');
          parser.typesOf([operand]);
          if (parser.peek('{')) parseSizes(parser, operand.type);
        });
        parser.expect(')', '->');
        const result = (): Type => {
          const operand = parser.peek('%') ? parser.operand() : undefined;
          tied.push(operand ? operands.lastIndexOf(operand) : NOT_TIED);
          return sizedType(parser, operand?.type ?? parser.type(), sizes);
        };
        state.resultTypes = parser.peek('(') ? parser.list('(', ')', result) : [result()];
      },
      print(printer, { operands, resultSizes, tied_operands: tied }, op) {
        const results = op.results.map((result, at) => {
          const head = tied[at] === NOT_TIED ? result.type.text : printer.name(operands[tied[at]]);
          return head + sizesText(printer, sizesOf(resultSizes, result));
        });
        printer.token(
          `(${typeListText(typesOf(operands))}) -> ${results.length === 1 ? results[0] : `(${results.join(', ')})`}`,
        );
      },
    },
  ],
  verify({ operands, resultSizes, tied_operands: tied }, op) {
    const fits = op.results.every((result, at) => tied[at] === NOT_TIED || operands[tied[at]]?.type === result.type);
    return fits ? verifySizes(resultSizes, op.results) : 'must tie each result to an operand of its type, or to none';
  },
  verifySymbols({ entry_point: [name], operands }, op, symbols) {
    const target = symbols.find(name);
    if (!target || !executable.is(target)) return `refers to @${name}, which is not an executable of this module`;
    const { inputs, results } = func.func.read(entryPointOf(target)).function_type;
    return verifyTypes('operands', operands, inputs) ?? verifyTypes('results', op.results, results);
  },
  shape: ({ resultSizes }, shapes, result) => shapes.shapeFrom(result, sizesOf(resultSizes, result)),
});
