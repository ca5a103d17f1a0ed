// Changes types in place, for the passes that store one type as another.
import { abiAttributes, arith, func, typesOf, type AbiDescription } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, functionType, scalarAttribute, tensorType } from '@weft/ir-core';
import type { Attributes, Block, Operation, ScalarType, TensorType, Type, Value } from '@weft/ir-core';
import { exitOf } from '../block-graph.ts';

/** The op's results, and the arguments of its blocks. */
export function valuesDefinedBy({ results, regions }: Operation): readonly Value[] {
  return regions.length > 0
    ? [...results, ...regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.arguments))]
    : results;
}

/** Gives a constant or a global the type that `convert` makes of its own. The two must be stored alike. */
export function retypeData(op: Operation, convert: (type: Type) => Type): void {
  const [constant, global] = [arith.constant.match(op)?.value, util.global.match(op)];
  if (constant && convert(constant.type) !== constant.type) {
    const type = convert(constant.type);
    const value =
      constant.kind === 'dense'
        ? constant.reinterpret(type as TensorType)
        : scalarAttribute(type as ScalarType, constant.value);
    arith.constant.update(op, { value });
  } else if (global && convert(global.type) !== global.type) {
    const [type, value] = [convert(global.type), global.initial_value];
    const stored = type.kind === 'tensor' ? type : tensorType([], type);
    util.global.update(op, {
      type,
      initial_value: value?.kind === 'dense' ? value.reinterpret(stored) : value && { ...value, type },
    });
  }
}

/** Makes a function's type that of its body. `describe` says what callers should know of a type that it had. */
export function updateSignature(
  op: Operation,
  describe: (old: Type) => AbiDescription | undefined = () => undefined,
): void {
  const { function_type: old, arg_attrs, res_attrs } = func.func.read(op);
  const exit = exitOf(op.regions[0]);
  if (!exit) return;
  const described = (types: readonly Type[], attributes: readonly Attributes[]): readonly Attributes[] | undefined => {
    if (!types.some(describe)) return attributes.length > 0 ? attributes : undefined;
    return types.map((type, at) => ({ ...attributes[at], ...abiAttributes(describe(type) ?? {}) }));
  };
  func.func.update(op, {
    function_type: functionType(typesOf(op.body.arguments), typesOf(exit.operands)),
    arg_attrs: described(old.inputs, arg_attrs),
    res_attrs: described(old.results, res_attrs),
  });
}

/** Gives `value` another type. Its uses so far get what `restore` builds from it, right after its definition. */
export function retypeValue(value: Value, type: Type, restore: (builder: Builder) => Value): void {
  const { uses, definingOp } = value;
  const block = value.block as Block;
  value.type = type;
  const restored = restore(new Builder(block, value.location, definingOp ? definingOp.next : block.first));
  for (const use of uses) use.set(restored);
}
