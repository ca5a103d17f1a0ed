// One custom call, and the checked ways to read it. No verifier knows the targets, so each is checked as it is read.
import type { stablehlo } from '@weft/dialect-stablehlo';
import { attr, DYNAMIC, plural, type Attributes, type Codec, type Dim, type FieldsOf } from '@weft/ir-core';
import { readIntegers, workingTypeOf, type Shape, type Tensor } from '@weft/tensor-builder';
import { elementTypeOf, type Context, type Converted, type Results } from '../lowering.ts';

export type Handler = (call: CustomCall) => Results;

export type Fields = Converted<FieldsOf<typeof stablehlo.customCall>>;

export class CustomCall {
  /** How many of the operands come before those that JAX appends, which hold the shape of each result. */
  private readonly inputCount: number;

  constructor(
    private readonly fields: Fields,
    readonly context: Context,
  ) {
    const hasShapes = 'indices_of_shape_operands' in context.op.attributes;
    this.inputCount = Math.max(fields.inputs.length - (hasShapes ? context.op.results.length : 0), 0);
  }

  /** The operands, of which there must be at least `count`. */
  inputs(count: number): readonly Tensor[] {
    const inputs = this.fields.inputs.slice(0, this.inputCount);
    return inputs.length >= count ? inputs : this.fail(`needs ${plural(count, 'operand')}, but has ${inputs.length}`);
  }

  /** The one function that it calls. */
  get computation(): string {
    const names = this.fields.called_computations;
    return names.length === 1 ? names[0] : this.fail('needs one function in called_computations');
  }

  /** An attribute of the op, or of one of the dictionaries in which MHLO keeps them. */
  attribute<T>(name: string, codec: Codec<T>): T {
    const { attributes } = this.context.op;
    const nested = (key: string): Attributes => (key in attributes && attr.dictionary.decode(attributes[key])) || {};
    const all = {
      ...attributes,
      ...nested('mhlo.attributes'),
      ...nested('mhlo.backend_config'),
      ...nested('backend_config'),
    };
    return (
      (name in all ? codec.decode(all[name]) : undefined) ??
      this.fail(`needs the attribute '${name}', ${codec.description}`)
    );
  }

  /** The contents of an operand that must hold `count` integers. */
  integers(operand: Tensor, count: number): Dim[] {
    const values = operand.type.kind === 'integer' ? readIntegers(operand) : undefined;
    return values?.length === count ? values : this.fail(`needs an operand of ${plural(count, 'integer')}`);
  }

  /** The sizes of a result: as they are declared, or else as its operand has them. */
  resultShape(which: number): Shape {
    const { shape } = (this.context.op.results.at(which) ?? this.fail(`needs ${plural(which + 1, 'result')}`))
      .tensorType;
    if (!shape.includes(DYNAMIC)) return shape;
    const operand = this.fields.inputs.at(this.inputCount + which);
    return this.integers(operand ?? this.fail('needs operands for the shapes of its dynamic results'), shape.length);
  }

  /** One tensor for each declared result. Floats are rounded to their declared type, and what is missing is zeros. */
  asDeclared(computed: readonly (Tensor | undefined)[]): Tensor[] {
    return this.context.op.results.map((result, at) => {
      const [tensor, type] = [computed.at(at), elementTypeOf(result)];
      if (!tensor) return this.context.builder.full(this.resultShape(at), 0, type);
      return tensor.type === workingTypeOf(type) ? tensor.convert(type) : tensor;
    });
  }

  refuse(limit: string): never {
    return this.context.builder.unsupported(`the custom call @${this.fields.call_target_name} ${limit}`);
  }

  fail(fault: string): never {
    return this.context.builder.invalid(`the custom call @${this.fields.call_target_name} ${fault}`);
  }
}
