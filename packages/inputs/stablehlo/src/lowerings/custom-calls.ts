// The custom calls that JAX emits for what StableHLO lacks.
import { rngAlgorithm } from '@weft/dialect-stablehlo';
import { attr, DYNAMIC, i1, type Dim } from '@weft/ir-core';
import { mapMany, reduceWindow, slice, topK } from '@weft/tensor-builder';
import { threefry2x32 } from '@weft/tensor-builder/library';
import { elementTypeOf, onScalars, promoted, type Context, type Results } from '../lowering.ts';
import { CustomCall, type Fields, type Handler } from './custom-call.ts';
import { CHLO_FUNCTIONS, ofOneShape } from './elementwise.ts';
import { linearAlgebraCalls } from './linear-algebra-calls.ts';
import { randomBits } from './random.ts';
import { edges, sortBy } from './reductions.ts';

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

/** Two words of a key and two of a counter, all of one shape. */
function threefry(call: CustomCall): Results {
  const operands = call.inputs(4).slice(0, 4);
  if (operands.some(({ type }) => type.text !== 'ui32')) call.fail('needs operands of ui32');
  return mapMany(operands, (...words) => threefry2x32(words.slice(0, 2), words.slice(2)));
}

const ANNOTATIONS = ['Sharding', 'LayoutConstraint', 'annotate_device_placement', 'xla.sdy.FuncResultSharding'];

export const customCalls: ReadonlyMap<string, Handler> = new Map<string, Handler>([
  ...ANNOTATIONS.map((name): [string, Handler] => [name, (call) => call.inputs(1)[0]]),
  ...CHLO_FUNCTIONS.map(([name, compute]): [string, Handler] => [
    `mhlo.${name}`,
    (call) => call.inputs(1)[0].map(compute),
  ]),
  ...linearAlgebraCalls,
  ['shape_assertion', shapeAssertion],
  ['AllocateBuffer', (call) => call.asDeclared([])],
  ['cu_threefry2x32_ffi', threefry],
  ['hip_threefry2x32_ffi', threefry],
  ['TopK', (call) => topK(call.inputs(1)[0], call.resultShape(0).at(-1) ?? call.fail('needs results with an axis'))],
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
