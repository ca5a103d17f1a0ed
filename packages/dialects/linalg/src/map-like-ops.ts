// The named ops of linalg that work at any rank: map, reduce, broadcast and transpose.
import { AffineMap, attr, Block, Builder, defineOp, elementOf, Operation, Region } from '@weft/ir-core';
import type { Directive, OpDefinition, Parser, Value } from '@weft/ir-core';
import { arith, math, standardInput, typesOf, verifyTypes } from '@weft/dialect-standard';
import { elementTypesOf, operandGroupFormat } from './destination-style.ts';
import { rankOf, verifyAccesses } from './indexing.ts';
import { yieldOp } from './linalg.ts';
import type { NamedStructure } from './named-structure.ts';

interface Operands {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
}

const SCALAR_OPS = [arith, math, standardInput.arith, standardInput.math, standardInput.complex];

/** `{ arith.addf }`: a body of one op, which is given what `choose` makes of the block's arguments. */
function parsePayload(parser: Parser, choose: (elements: Value[]) => Value[]): (operands: Operands) => Region {
  const [start, name] = [parser.mark(), parser.word()];
  const known = SCALAR_OPS.flatMap((ops): OpDefinition[] => Object.values(ops)).find((op) => op.name === name);
  const definition = known ?? parser.fail(`expected an op on scalars, but found ${name}`, start);
  const [attributes, location] = [parser.peek('{') ? parser.dictionary() : {}, parser.locationAt(start)];
  parser.expect('}');
  return ({ inputs, outputs }) => {
    const block = new Block([...inputs, ...outputs].map(({ type }) => elementOf(type)));
    const builder = new Builder(block, location);
    const op = new Operation(definition, choose(block.arguments), elementTypesOf(outputs), attributes, [], location);
    yieldOp.build(builder, { operands: builder.insert(op).results });
    return new Region(block);
  };
}

const insAndOuts: Directive<Operands>[] = [operandGroupFormat('ins', 'inputs'), operandGroupFormat('outs', 'outputs')];

/** The last operands are the outputs, one for each result. */
function operandsOf({ operands, results }: Operation): Operands {
  const count = operands.length - results.length;
  return { inputs: operands.slice(0, count), outputs: operands.slice(count) };
}

/** The operands and `clause`, with either a payload before them or `(%a: type, ...) { body }` after. */
function withBody<F extends { operands: readonly Value[] }>(
  payloadOperands: (elements: Value[]) => Value[],
  clause?: Directive<F>,
): Directive<F> {
  return {
    attributes: clause?.attributes,
    parse(parser, state) {
      const payload = parser.accept('{') ? parsePayload(parser, payloadOperands) : undefined;
      const fields = { inputs: [], outputs: [] };
      for (const part of insAndOuts) part.parse(parser, { ...state, fields });
      clause?.parse(parser, state);
      if (parser.peek('{')) Object.assign(state.attributes, parser.dictionary());
      state.fields.operands = [...fields.inputs, ...fields.outputs];
      state.resultTypes = typesOf(fields.outputs);
      state.regions.push(payload?.(fields) ?? parser.region(parser.list('(', ')', () => parser.argument())));
    },
    print(printer, fields, op) {
      for (const part of insAndOuts) part.print(printer, operandsOf(op), op);
      clause?.print(printer, fields, op);
      printer.token(`(${op.body.arguments.map((argument) => printer.argumentText(argument)).join(', ')})`);
      printer.region(op.regions[0], { declared: true });
    },
  };
}

function verifyStructure({ outputs, maps }: NamedStructure, op: Operation): string | undefined {
  return verifyTypes('results', op.results, typesOf(outputs)) ?? verifyAccesses(op.operands, maps);
}

/** In older MLIR, the body of a map has no argument for the output. */
function verifyBody(op: Operation): string | undefined {
  const [{ inputs, outputs }, { body }] = [operandsOf(op), op];
  const taken = body.arguments.length === inputs.length ? inputs : [...inputs, ...outputs];
  return (
    verifyTypes('block arguments', body.arguments, elementTypesOf(taken)) ??
    verifyTypes('to yield values', body.terminator.operands, elementTypesOf(outputs))
  );
}

/** The loops of an operand that lacks `axes`. */
function without(rank: number, axes: readonly number[]): AffineMap {
  const kept = AffineMap.identity(rank).positions.filter((axis) => !axes.includes(axis));
  return AffineMap.select(rank, kept);
}

const map = defineOp({
  name: 'linalg.map',
  operands: { operands: 'many' },
  results: 1,
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [withBody((elements) => elements.slice(0, -1))],
  verify: (_, op) => verifyStructure(mapStructure(op), op) ?? verifyBody(op),
});

function mapStructure(op: Operation): NamedStructure {
  const maps = op.operands.map(() => AffineMap.identity(rankOf(op.result)));
  return { ...operandsOf(op), maps, computation: { kind: 'region' } };
}

const dimensionsFormat: Directive<{ operands: readonly Value[]; dimensions: readonly number[] }> = {
  attributes: ['dimensions'],
  parse(parser, { fields }) {
    parser.expect('dimensions', '=');
    fields.dimensions = attr.parseWith(attr.integers, parser);
  },
  print: (printer, { dimensions }) => printer.token(`dimensions = [${dimensions.join(', ')}]`),
};

/** A payload takes the accumulator first. */
const reduce = defineOp({
  name: 'linalg.reduce',
  operands: { operands: 'many' },
  attributes: { dimensions: attr.integers },
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [withBody((elements) => elements.toReversed(), dimensionsFormat)],
  verify: (fields, op): string | undefined =>
    op.results.length === 0 || fields.operands.length !== 2 * op.results.length
      ? 'needs an output for each input'
      : (verifyStructure(reduceStructure(op), op) ?? verifyBody(op)),
});

function reduceStructure(op: Operation): NamedStructure {
  const [{ inputs, outputs }, { dimensions }] = [operandsOf(op), reduce.read(op)];
  const rank = rankOf(inputs[0]);
  const maps = [...inputs.map(() => AffineMap.identity(rank)), ...outputs.map(() => without(rank, dimensions))];
  return { inputs, outputs, maps, computation: { kind: 'region' } };
}

/** An op that copies its input, which it reads through `inputMap`, given the output's rank and the op's list of axes. */
function copyingOp(name: string, list: string, inputMap: (rank: number, axes: readonly number[]) => AffineMap) {
  const structureOf = (op: Operation): NamedStructure => {
    const [input, output] = op.operands;
    const [rank, axes] = [rankOf(output), attr.integers.decode(op.attributes[list]) ?? []];
    const maps = [inputMap(rank, axes), AffineMap.identity(rank)];
    return { inputs: [input], outputs: [output], maps, computation: { kind: 'copy' } };
  };
  const definition: OpDefinition = defineOp({
    name,
    operands: { input: 'one', output: 'one' },
    attributes: { [list]: attr.integers },
    regions: 'many',
    traits: ['pure'],
    format: `\`ins\` \`(\` $input \`:\` type($input) \`)\` \`outs\` \`(\` $output \`:\` type($output) \`)\`
      \`${list}\` \`=\` $${list} attr-dict`,
    infer: ({ output }) => [output.type],
    verify: (_, op) => verifyStructure(structureOf(op), op),
  });
  return [definition, structureOf] as const;
}

/** The inverse of `permutation`. An axis that it leaves out has no loop, so that the map does not verify. */
function transposing(rank: number, permutation: readonly number[]): AffineMap {
  const loops = permutation.map((_, axis) => permutation.indexOf(axis)).filter((at) => at >= 0 && at < rank);
  return AffineMap.select(rank, loops);
}

export const mapLikeOps: readonly (readonly [OpDefinition, (op: Operation) => NamedStructure])[] = [
  [map, mapStructure],
  [reduce, reduceStructure],
  copyingOp('linalg.broadcast', 'dimensions', without),
  copyingOp('linalg.transpose', 'permutation', transposing),
];
