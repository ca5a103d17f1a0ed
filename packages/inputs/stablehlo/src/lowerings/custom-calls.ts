// The custom calls that JAX emits for what StableHLO lacks. No verifier knows them, so each checks its own operands.
import type { stablehlo } from '@weft/dialect-stablehlo';
import { rngAlgorithm } from '@weft/dialect-stablehlo';
import { attr, DYNAMIC, i1, plural, type Attributes, type Codec, type Dim, type FieldsOf } from '@weft/ir-core';
import { readIntegers, reduceWindow, slice, topK, type Tensor } from '@weft/tensor-builder';
import { elementTypeOf, onScalars, promoted, type Context, type Converted, type Results } from '../lowering.ts';
import { ofOneShape, UNARY } from './elementwise.ts';
import { randomBits } from './random.ts';
import { edges, sortBy } from './reductions.ts';

type Fields = Converted<FieldsOf<typeof stablehlo.customCall>>;

class CustomCall {
  constructor(
    private readonly fields: Fields,
    readonly context: Context,
  ) {}

  /** The operands, of which there must be `count`. More may follow: JAX appends the shapes of dynamic results. */
  inputs(count: number): readonly Tensor[] {
    const { inputs } = this.fields;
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

  fail(fault: string): never {
    return this.context.builder.invalid(`the custom call @${this.fields.call_target_name} ${fault}`);
  }
}

function shapeAssertion(call: CustomCall): Results {
  const [condition, ...values] = call.inputs(1);
  if (condition.type !== i1 || condition.rank > 0) call.fail('needs a condition of type tensor<i1>');
  const message = call.attribute('error_message', attr.string);
  call.context.builder.assert(
    condition,
    message,
    values.flatMap((value) => call.integers(value, 1)),
  );
  return [];
}

function dynamicReduceWindow(call: CustomCall): Results {
  const { context } = call;
  const count = Math.max(context.op.results.length, 1);
  const operands = call.inputs(2 * count + 5);
  const [inputs, initial] = [ofOneShape(operands.slice(0, count)), operands.slice(count, 2 * count)];
  const [sizes, strides, inputDilations, windowDilations, padding] = operands
    .slice(2 * count, 2 * count + 5)
    .map((operand, at) => call.integers(operand, inputs[0].rank * (at === 4 ? 2 : 1)));
  const fixed = (steps: readonly Dim[]): number[] =>
    steps.map((step) =>
      typeof step === 'number' ? step : context.builder.unsupported('window strides and dilations must be constants'),
    );
  const window = {
    sizes,
    strides: fixed(strides),
    inputDilations: fixed(inputDilations),
    windowDilations: fixed(windowDilations),
    ...edges(padding),
  };
  return reduceWindow(
    promoted(context, inputs),
    promoted(context, initial),
    window,
    onScalars(context, call.computation),
  );
}

function dynamicRngBitGenerator(call: CustomCall): Results {
  const [state, shape] = call.inputs(2);
  const output = call.context.op.results.at(1) ?? call.fail('needs two results');
  const sizes = call.integers(shape, output.tensorType.shape.length);
  return randomBits(state, call.attribute('rng_algorithm', rngAlgorithm), sizes, elementTypeOf(output));
}

/** An exact answer meets any recall target. The operands are the inputs, their initial values, and perhaps k. */
function approximateTopK(call: CustomCall): Results {
  const { op } = call.context;
  const count = Math.max(op.results.length, 1);
  const operands = call.inputs(2 * count);
  const axis = call.attribute('reduction_dim', attr.integer);
  if (!(axis in operands[0].shape)) call.fail(`has reduction_dim ${axis}, which is out of range`);
  const declared = op.results.at(0)?.tensorType.shape.at(axis) ?? call.fail("needs results of its inputs' rank");
  const k = declared === DYNAMIC ? call.integers(call.inputs(2 * count + 1)[2 * count], 1)[0] : declared;
  const sorted = sortBy(call.context, call.computation, operands.slice(0, count), axis);
  return sorted.map((tensor) =>
    slice(
      tensor,
      tensor.shape.map(() => 0),
      tensor.shape.with(axis, k),
    ),
  );
}

type Handler = (call: CustomCall) => Results;

const ANNOTATIONS = ['Sharding', 'LayoutConstraint', 'annotate_device_placement', 'xla.sdy.FuncResultSharding'];

export const customCalls: ReadonlyMap<string, Handler> = new Map<string, Handler>([
  ...ANNOTATIONS.map((name): [string, Handler] => [name, (call) => call.inputs(1)[0]]),
  ...UNARY.filter(([{ name }]) => name.startsWith('chlo.')).map(([{ name }, compute]): [string, Handler] => [
    name.replace('chlo.', 'mhlo.'),
    (call) => call.inputs(1)[0].map(compute),
  ]),
  ['shape_assertion', shapeAssertion],
  ['mhlo.topk', (call) => topK(call.inputs(1)[0], call.attribute('k', attr.integer))],
  ['stablehlo.dynamic_top_k', (call) => topK(call.inputs(2)[0], call.integers(call.inputs(2)[1], 1)[0])],
  ['ApproxTopK', approximateTopK],
  ['stablehlo.dynamic_approx_top_k', approximateTopK],
  ['stablehlo.dynamic_reduce_window', dynamicReduceWindow],
  ['stablehlo.dynamic_rng_bit_generator', dynamicRngBitGenerator],
]);

export function convertCustomCall(fields: Fields, context: Context): Results {
  const call = new CustomCall(fields, context);
  return customCalls.get(fields.call_target_name)?.(call) ?? call.fail('is not known');
}
