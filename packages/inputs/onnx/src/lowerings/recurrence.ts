// RNN, GRU and LSTM.
import { dims } from '@weft/ir-core';
import { concat, conform, map, range, sliceAxis, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { gruCell, lstmCell, recurrentLayer, select, simpleCell, widened } from '@weft/tensor-builder/library';
import type { Activation, Cell, CellWeights, LstmOptions } from '@weft/tensor-builder/library';
import { float, floats, integer, oneOf, optional, strings, type AttributeValues } from '../attributes.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { namedActivation } from './named-activations.ts';
import { multiplyDynamically } from './quantised-products.ts';

const attributes = {
  activations: optional(strings),
  activation_alpha: optional(floats),
  activation_beta: optional(floats),
  clip: optional(float),
  direction: oneOf('forward', 'reverse', 'bidirectional'),
  hidden_size: optional(integer),
  layout: false,
};

type Attributes = AttributeValues<typeof attributes>;

/** For each direction. Only the activations that take an alpha or a beta use one up. */
function activationsOf(
  op: Attributes,
  defaults: readonly string[],
  directions: number,
  context: Context,
): Activation[][] {
  const { builder } = context;
  const names = op.activations ?? range(directions).flatMap(() => defaults);
  const needed = defaults.length * directions;
  if (names.length < needed) builder.invalid(`expected ${needed} activations, but found ${names.length}`);
  const given = [[...(op.activation_alpha ?? [])], [...(op.activation_beta ?? [])]];
  const all = names.map((name) => namedActivation(name, (at) => given[at].shift(), context));
  return range(directions).map((at) => all.slice(at * defaults.length, (at + 1) * defaults.length));
}

function clipped(activate: Activation, { clip }: Attributes): Activation {
  return clip === undefined ? activate : (x) => activate(x.map((value) => value.clamp(-clip, clip)));
}

function row(x: Tensor, at: number): Tensor {
  return select(x, 0, at);
}

interface Kind {
  readonly gateCount: number;
  readonly defaults: readonly string[];
  readonly initial: readonly (Tensor | undefined)[];
  cell(weights: CellWeights, activations: readonly Activation[], direction: number): Cell;
}

type Inputs = readonly [x: Tensor, input: Tensor, hidden: Tensor, biases?: Tensor, lengths?: Tensor];

function convert(
  [sequence, input, hidden, biases, lengths]: Inputs,
  op: Attributes,
  context: Context,
  kind: Kind,
): Tensor[] {
  const { builder } = context;
  const directions = op.direction === 'bidirectional' ? 2 : 1;
  const swapped = (x: Tensor): Tensor => (op.layout ? x.transpose([1, 0, 2]) : x);
  const x = widened(swapped(sequence));
  const [batch, size] = [x.shape.at(1) ?? 1, op.hidden_size ?? hidden.shape.at(2) ?? 1];
  const rows = dims.mul(size, kind.gateCount);
  const activations = activationsOf(op, kind.defaults, directions, context);
  const initial = kind.initial.map((each) =>
    each ? conform(swapped(each), [directions, batch, size]) : builder.full([directions, batch, size], 0, x.type),
  );
  const layers = range(directions).map((at) => {
    const bias = biases && row(conform(biases, [directions, dims.mul(rows, 2)]), at);
    const weights = {
      input: row(conform(input, [directions, rows, x.shape.at(2) ?? 1]), at),
      hidden: row(conform(hidden, [directions, rows, size]), at),
      inputBias: bias && sliceAxis(bias, 0, 0, rows),
      hiddenBias: bias && sliceAxis(bias, 0, rows, rows),
    };
    const start = initial.map((each) => row(each, at).convert(workingTypeOf(x.type)));
    const isReversed = at === 1 || op.direction === 'reverse';
    return recurrentLayer(x, kind.cell(weights, activations[at], at), start, { isReversed, lengths });
  });
  const stacked = (parts: readonly Tensor[], axis: number): Tensor =>
    concat(
      parts.map((part) => part.reshape(part.shape.toSpliced(axis, 0, 1))),
      axis,
    ).convert(sequence.type);
  // As in onnxruntime, an empty sequence ends with a state of zeros.
  const ended = (state: Tensor): Tensor =>
    lengths ? map([state, lengths.reshape([batch, 1])], (value, length) => length.gt(0).select(value, 0)) : state;
  const outputs = layers.map((layer) => swapped(layer.outputs));
  const states = initial.map((_, at) => layers.map(({ state }) => ended(state[at])));
  return [stacked(outputs, op.layout ? 2 : 1), ...states.map((parts) => stacked(parts, op.layout ? 1 : 0))];
}

function peepholesOf(weights: Tensor): LstmOptions['peepholes'] {
  const three = weights.reshape([3, dims.floorDiv(dims.product(weights.shape), 3)]);
  return { input: row(three, 0), output: row(three, 1), forget: row(three, 2) };
}

const lstmAttributes = { ...attributes, input_forget: false };

function lstm(
  [h, c, peepholes]: readonly (Tensor | undefined)[],
  op: AttributeValues<typeof lstmAttributes>,
  productOf?: (direction: number) => LstmOptions['multiply'],
): Kind {
  return {
    gateCount: 4,
    defaults: ['Sigmoid', 'Tanh', 'Tanh'],
    initial: [h, c],
    cell: (weights, [gate, candidate, output], direction) =>
      lstmCell(weights, {
        order: { input: 0, output: 1, forget: 2, candidate: 3 },
        gate: clipped(gate, op),
        candidate: clipped(candidate, op),
        output,
        peepholes: peepholes && peepholesOf(row(peepholes, direction)),
        isCoupled: op.input_forget,
        multiply: productOf?.(direction),
      }),
  };
}

export const recurrences: readonly Lowering[] = [
  onnx(
    'RNN(X, W, R, B?, sequence_lens?, initial_h?)',
    { since: 7, attributes },
    ([x, w, r, b, lengths, h], op, context) =>
      convert([x, w, r, b, lengths], op, context, {
        gateCount: 1,
        defaults: ['Tanh'],
        initial: [h],
        cell: (weights, [activate]) => simpleCell(weights, clipped(activate, op)),
      }),
  ),
  onnx(
    'GRU(X, W, R, B?, sequence_lens?, initial_h?)',
    { since: 7, attributes: { ...attributes, linear_before_reset: false } },
    ([x, w, r, b, lengths, h], op, context) =>
      convert([x, w, r, b, lengths], op, context, {
        gateCount: 3,
        defaults: ['Sigmoid', 'Tanh'],
        initial: [h],
        cell: (weights, [gate, candidate]) =>
          gruCell(weights, {
            order: { update: 0, reset: 1 },
            resetsProduct: op.linear_before_reset,
            gate: clipped(gate, op),
            candidate: clipped(candidate, op),
          }),
      }),
  ),
  onnx(
    'LSTM(X, W, R, B?, sequence_lens?, initial_h?, initial_c?, P?)',
    { since: 7, attributes: lstmAttributes },
    ([x, w, r, b, lengths, ...rest], op, context) => convert([x, w, r, b, lengths], op, context, lstm(rest, op)),
  ),
  // The input is quantised once, and the state anew at each step. The weights have a column for each gate's unit.
  onnx(
    'DynamicQuantizeLSTM(X, W, R, B?, sequence_lens?, initial_h?, initial_c?, P?, W_scale, W_zero_point, R_scale, R_zero_point)',
    { domain: 'com.microsoft', attributes: lstmAttributes },
    ([x, w, r, b, lengths, h, c, peepholes, wScale, wZero, rScale, rZero], op, context) => {
      const quantised = { input: [w, wScale, wZero], hidden: [r, rScale, rZero] };
      const kind = lstm([h, c, peepholes], op, (direction) => (operand, name) => {
        const [codes, scale, zeroPoint] = quantised[name].map((each) => row(each, direction));
        return multiplyDynamically(operand, [codes, zeroPoint], scale);
      });
      return convert([x, w.transpose([0, 2, 1]), r.transpose([0, 2, 1]), b, lengths], op, context, kind);
    },
  ),
];
