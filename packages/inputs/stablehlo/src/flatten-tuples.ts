// Replaces each tuple by the tensors in it. A token holds none, since one device runs a program in order.
import { contentsOf, mhlo, stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { attr, Builder, functionType, i32, Operation, Region, scalarAttribute, walk } from '@weft/ir-core';
import type { Attributes, Block, Pass, Type, Value } from '@weft/ir-core';
import { DONATION } from './signature.ts';

export const flattenTuples: Pass = {
  name: 'iree-stablehlo-preprocessing-flatten-cfg-tuples',
  aliases: ['iree-stablehlo-preprocessing-flatten-scf-tuples'],
  summary: 'Replaces tuples by their elements and drops tokens, in signatures, calls and control flow too',
  isModuleWide: true,
  run(module) {
    if (holdsType(module, isAggregate)) new Flattener().flatten(module);
  },
};

/** Whether any function's signature or op's result has such a type. */
export function holdsType(module: Operation, test: (type: Type) => boolean): boolean {
  let isFound = false;
  walk(module, (op) => {
    const signature = func.func.match(op)?.function_type;
    isFound ||= signature
      ? signature.inputs.some(test) || signature.results.some(test)
      : op.results.some(({ type }) => test(type));
  });
  return isFound;
}

function isAggregate(type: Type): boolean {
  return contentsOf(type) !== undefined;
}

const holdsAggregate = ({ type }: Value): boolean => isAggregate(type);

function leavesOf(type: Type): Type[] {
  return contentsOf(type)?.flatMap(leavesOf) ?? [type];
}

class Flattener {
  private readonly parts = new Map<Value, readonly Value[]>();
  private readonly replaced: Operation[] = [];

  flatten(module: Operation): void {
    this.flattenOp(module);
    for (const op of this.replaced.reverse()) op.erase();
  }

  private flattenArguments(block: Block): void {
    for (const argument of block.arguments.splice(0)) {
      if (isAggregate(argument.type)) {
        const parts = leavesOf(argument.type).map((type) => block.addArgument(type, argument.location));
        this.parts.set(argument, parts);
      } else argument.index = block.arguments.push(argument) - 1;
    }
  }

  private flattenOp(op: Operation): void {
    for (const { blocks } of op.regions) {
      for (const block of blocks) this.flattenArguments(block);
      for (const block of blocks) for (const nested of block.operations) this.flattenOp(nested);
    }
    if (func.func.is(op)) flattenSignature(op);
    if (!op.operands.some(holdsAggregate) && !op.results.some(holdsAggregate)) return;
    const values = [
      ...this.flatResults(
        op,
        op.operands.flatMap((value) => this.parts.get(value) ?? value),
      ),
    ];
    for (const result of op.results) {
      const parts = values.splice(0, leavesOf(result.type).length);
      if (holdsAggregate(result)) this.parts.set(result, parts);
      else result.replaceAllUsesWith(parts[0]);
    }
    this.replaced.push(op);
  }

  /** The leaves of all of `op`'s results, from those of its operands. */
  private flatResults(op: Operation, operands: readonly Value[]): readonly Value[] {
    if (FORWARDING.some((each) => each.is(op))) return operands;
    const builder = Builder.before(op);
    if (stablehlo.asyncStart.is(op)) return builder.inline(op.body, operands);
    const chosen = stablehlo.getTupleElement.match(op);
    const elements = chosen && contentsOf(chosen.operand.type);
    if (chosen && elements) return operands.slice(elements.slice(0, chosen.index).flatMap(leavesOf).length);
    const types = op.results.flatMap(({ type }) => leavesOf(type));
    const regions = op.regions.map(({ blocks }) => new Region(...blocks.splice(0)));
    return builder.insert(new Operation(op.definition, operands, types, withFlatSegments(op), regions, op.location))
      .results;
  }
}

/** The ops whose results have the leaves of their operands. */
const FORWARDING = [
  stablehlo.tuple,
  stablehlo.afterAll,
  stablehlo.createToken,
  stablehlo.asyncDone,
  mhlo.addDependency,
];

/** The attributes of an op such as a conditional branch also say how many operands each of its groups has. */
function withFlatSegments({ attributes, operands }: Operation): Attributes {
  const sizes = attributes.operandSegmentSizes;
  if (sizes?.kind !== 'dense-array') return attributes;
  const rest = [...operands];
  const values = sizes.values.map((size) =>
    BigInt(rest.splice(0, Number(size)).flatMap(({ type }) => leavesOf(type)).length),
  );
  return { ...attributes, operandSegmentSizes: { ...sizes, values } };
}

/** The attributes of a tuple describe none of its elements, and are dropped. */
function flattenSignature(op: Operation): void {
  const { function_type: type, arg_attrs, res_attrs } = func.func.read(op);
  const spread = (types: readonly Type[], list: readonly Attributes[]): Attributes[] | undefined =>
    list.length === 0
      ? undefined
      : types.flatMap((each, at) => (isAggregate(each) ? leavesOf(each).map(() => ({})) : list[at]));
  const renumbered = (attributes: Attributes): Attributes => {
    const result = DONATION in attributes ? attr.integer.decode(attributes[DONATION]) : undefined;
    if (result === undefined) return attributes;
    return { ...attributes, [DONATION]: scalarAttribute(i32, type.results.slice(0, result).flatMap(leavesOf).length) };
  };
  func.func.update(op, {
    function_type: functionType(type.inputs.flatMap(leavesOf), type.results.flatMap(leavesOf)),
    arg_attrs: spread(type.inputs, arg_attrs.map(renumbered)),
    res_attrs: spread(type.results, res_attrs),
  });
}
