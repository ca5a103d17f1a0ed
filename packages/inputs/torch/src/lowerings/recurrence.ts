// RNN, GRU and LSTM, as layers and as cells.
import { concat, range, sliceAxis, type Tensor } from '@weft/tensor-builder';
import { gruCell, lstmCell, recurrentLayer, simpleCell, widened } from '@weft/tensor-builder/library';
import type { Cell, CellWeights } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

function cellOf(name: string, weights: CellWeights, projection?: Tensor): Cell {
  if (name.includes('lstm'))
    return lstmCell(weights, { order: { input: 0, forget: 1, candidate: 2, output: 3 }, projection });
  if (name.includes('gru')) return gruCell(weights, { order: { reset: 0, update: 1 }, resetsProduct: true });
  return simpleCell(weights, name.includes('relu') ? (x) => x.map((value) => value.max(0)) : undefined);
}

type Settings = [
  parameters: Tensor[],
  hasBiases: boolean,
  depth: number,
  dropout: number,
  isTraining: boolean,
  isBidirectional: boolean,
  isBatchFirst: boolean,
];

/** Each of `initial` has a row for each direction of each layer. So does `parameters` have a run. */
function layers(name: string, x: Tensor, initial: readonly Tensor[], settings: Settings): Tensor[] {
  const [parameters, hasBiases, depth, dropout, isTraining, isBidirectional, isBatchFirst] = settings;
  const { builder } = x;
  if (isTraining && dropout !== 0 && depth > 1)
    builder.unsupported(`${name} draws random numbers when training; export the model in eval mode`);
  const directions = isBidirectional ? 2 : 1;
  const [run, plain] = [parameters.length / (depth * directions), hasBiases ? 4 : 2];
  if (run !== plain && run !== plain + 1)
    builder.invalid(`${name} can't share ${parameters.length} parameters among ${depth * directions} cells`);
  const inOrder = (sequence: Tensor): Tensor => (isBatchFirst ? sequence.transpose([1, 0, 2]) : sequence);

  const finals: Tensor[][] = [];
  const outputs = range(depth).reduce(
    (sequence, layer) => {
      const halves = range(directions).map((direction) => {
        const at = layer * directions + direction;
        const own = parameters.slice(at * run, (at + 1) * run);
        const [input, hidden, inputBias, hiddenBias] = own.slice(0, plain);
        const cell = cellOf(name, { input, hidden, inputBias, hiddenBias }, own.at(plain));
        const start = initial.map((each) => widened(sliceAxis(each, 0, at, 1).reshape(each.shape.slice(1))));
        const { outputs, state } = recurrentLayer(sequence, cell, start, { isReversed: direction === 1 });
        finals.push(state.map((each) => each.reshape([1, ...each.shape])));
        return outputs;
      });
      return concat(halves, 2);
    },
    inOrder(widened(x)),
  );
  const states = initial.map((_, at) => finals.map((state) => state[at])).map((rows) => concat(rows, 0));
  return [inOrder(outputs), ...states].map((each) => each.convert(x.type));
}

function step(name: string, x: Tensor, state: readonly Tensor[], weights: CellWeights): Tensor[] {
  const cell = cellOf(name, weights);
  return cell.step(cell.project(widened(x)), state.map(widened)).map((each) => each.convert(x.type));
}

export const recurrences: readonly Definition[] = [
  aten(
    'rnn_tanh.input|rnn_relu.input|gru.input(Tensor, Tensor, Tensor[], bool, int, float, bool, bool, bool)',
    ([x, initial, ...settings], { name }) => layers(name, x, [initial], settings),
  ),
  aten(
    'lstm.input(Tensor, Tensor[], Tensor[], bool, int, float, bool, bool, bool)',
    ([x, initial, ...rest], { name }) => layers(name, x, initial, rest),
  ),
  aten(
    'rnn_tanh_cell|rnn_relu_cell|gru_cell(Tensor, Tensor, Tensor, Tensor, Tensor?, Tensor?)',
    ([x, state, input, hidden, inputBias, hiddenBias], { name }) =>
      step(name, x, [state], { input, hidden, inputBias, hiddenBias }),
  ),
  aten(
    'lstm_cell(Tensor, Tensor[], Tensor, Tensor, Tensor?, Tensor?)',
    ([x, state, input, hidden, inputBias, hiddenBias], { name }) =>
      step(name, x, state, { input, hidden, inputBias, hiddenBias }),
  ),
];
