// Builds a function or an initializer whose body is written on tensors.
import { abiAttributes, func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Block, Builder, functionType, InvalidInputError, plural, Region } from '@weft/ir-core';
import type { Attributes, Operation, TensorType, Type } from '@weft/ir-core';
import { boundaryType } from './boundary.ts';
import { declareDrawCount } from './draw-count.ts';
import { asElementType, storedTypeOf } from './element-types.ts';
import { TensorBuilder } from './tensor-builder.ts';
import type { Tensor } from './tensor.ts';

/** An argument or a result, as callers see it: `type` may have unsigned or complex elements. */
export interface Port {
  readonly type: TensorType;
  readonly name?: string;
  readonly attributes?: Attributes;
}

/** The name, parameters and results of a function to build. */
export interface Signature {
  readonly name: string;
  readonly visibility?: 'public' | 'private' | 'nested';
  readonly parameters: readonly Port[];
  /** A result without a type takes that of the tensor returned. */
  readonly results?: readonly Partial<Port>[];
}

/** Inserts the function at `ir`. */
export function buildFunction(
  ir: Builder,
  { name, visibility, parameters, results }: Signature,
  body: (builder: TensorBuilder, parameters: Tensor[]) => readonly Tensor[],
): Operation {
  const inputs = parameters.map(({ type }) => boundaryType(type));
  const block = new Block();
  const builder = new TensorBuilder(new Builder(block, ir.location));
  const given = parameters.map(({ type }, at) =>
    builder.wrap(block.addArgument(inputs[at], ir.location), type.element),
  );
  builder.refinable = given;

  const returned = body(builder, [...given]);
  if (results && results.length !== returned.length) {
    const message = `@${name} declares ${plural(results.length, 'result')}, but returns ${returned.length}`;
    throw new InvalidInputError(message, builder.location);
  }
  const operands = returned.map((tensor, at) => builder.unwrap(tensor, results?.[at].type));
  func.ret.build(builder.ir, { operands });

  if (builder.drawsAtRandom) declareDrawCount(ir);
  const outputs = operands.map(({ type }) => type);
  const fields = {
    sym_name: name,
    sym_visibility: visibility,
    function_type: functionType(inputs, outputs),
    arg_attrs: unlessEmpty(parameters.map((port) => attributesOf(port, port.type.element))),
    res_attrs: unlessEmpty(returned.map(({ type }, at) => attributesOf(results?.[at] ?? {}, type))),
  };
  return func.func.build(ir, fields, { regions: [new Region(block)] });
}

/** Inserts a `util.initializer` at `ir`. */
export function buildInitializer(ir: Builder, body: (builder: TensorBuilder) => void): Operation {
  const region = ir.region([], (inner) => {
    const builder = new TensorBuilder(inner);
    body(builder);
    util.ret.build(builder.ir, { operands: [] });
    if (builder.drawsAtRandom) declareDrawCount(ir);
  });
  return util.initializer.build(ir, {}, { regions: [region] });
}

function attributesOf({ name, attributes }: Partial<Port>, element: Type): Attributes {
  const type = asElementType(element);
  return { ...attributes, ...abiAttributes({ name, elementType: type === storedTypeOf(type) ? undefined : type }) };
}

function unlessEmpty(list: readonly Attributes[]): readonly Attributes[] | undefined {
  return list.some((attributes) => Object.keys(attributes).length > 0) ? list : undefined;
}
