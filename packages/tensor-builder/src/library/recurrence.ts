// Recurrent layers and their cells.
import { dims, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { contract } from '../ops/contraction.ts';
import { map } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import { sliceAxis, updateSlice } from '../ops/slicing.ts';
import type { Tensor } from '../tensor.ts';

export interface Recurrence {
  /** The axis of time, in the sequences and in the results. */
  readonly axis: number;
  readonly sequences: readonly Tensor[];
  readonly initial: readonly Tensor[];
  /** The shape and type of each result. */
  readonly results: readonly Pick<Tensor, 'shape' | 'type'>[];
  readonly isReversed?: boolean;
}

type Step = (items: Tensor[], state: Tensor[], time: Dim) => { state: Tensor[]; results: Tensor[] };

/** Walks sequences of one length together, and fills each result in place. */
export function recur({ axis, sequences, initial, results, isReversed }: Recurrence, step: Step): ReturnType<Step> {
  const [{ builder, shape }] = sequences;
  const stacks = results.map((result) => builder.full(result.shape, 0, result.type));
  const final = countedLoop(builder, { upper: shape[axis] }, [...initial, ...stacks], (turn, carried) => {
    const time = isReversed ? dims.sub(dims.sub(shape[axis], 1), turn) : turn;
    const items = sequences.map((x) => sliceAxis(x, axis, time, 1).reshape(x.shape.toSpliced(axis, 1)));
    const next = step(items, carried.slice(0, initial.length), time);
    const filled = carried.slice(initial.length).map((stack, at) => {
      const item = next.results[at].convert(stack.type).reshape(stack.shape.with(axis, 1));
      return updateSlice(
        stack,
        item,
        stack.shape.map((_, each) => (each === axis ? time : 0)),
      );
    });
    return [...next.state.map((x, at) => conform(x, initial[at].shape)), ...filled];
  });
  return { state: final.slice(0, initial.length), results: final.slice(initial.length) };
}

/** Each has a run of rows for each gate. */
export interface CellWeights {
  readonly input: Tensor;
  readonly hidden: Tensor;
  readonly inputBias?: Tensor;
  readonly hiddenBias?: Tensor;
}

/** One step of a recurrent layer. */
export interface Cell {
  /** The part of the gates that doesn't depend on the state, for any number of steps at once. */
  project(x: Tensor): Tensor;
  /** The next state. Each of its tensors is `[batch, size]`, and the first is the output. */
  step(projected: Tensor, state: readonly Tensor[]): Tensor[];
}

/** A function that a cell applies to each element of a gate. */
export type Activation = (x: Tensor) => Tensor;

const sigmoid: Activation = (x) => x.map((value) => value.logistic());
const tanh: Activation = (x) => x.map((value) => value.tanh());

function biased(x: Tensor, ...biases: readonly (Tensor | undefined)[]): Tensor {
  const terms = biases.flatMap((bias) => bias?.convert(x.type) ?? []);
  return terms.length > 0 ? x.add(terms.reduce((a, b) => a.add(b))) : x;
}

function linear(x: Tensor, weights: Tensor, ...biases: readonly (Tensor | undefined)[]): Tensor {
  return biased(contract(x, weights, { lhsContracting: [x.rank - 1], rhsContracting: [1] }), ...biases);
}

/** `count` runs of `size` along an axis, from run `first` on. */
function runs(x: Tensor, axis: number, size: Dim, first: number, count = 1): Tensor {
  return sliceAxis(x, axis, dims.mul(size, first), dims.mul(size, count));
}

function requireGates(gates: Tensor, count: number, state: Tensor): Dim {
  const size = state.shape[1];
  gates.builder.requireEqual(gates.shape[1], dims.mul(size, count), (show) => {
    return `a state of size ${show(size)} needs weights with ${count} times as many rows, not ${show(gates.shape[1])}`;
  });
  return size;
}

/** A cell with no gates: the activation of a linear function of the input and the state. */
export function simpleCell(weights: CellWeights, activate: Activation = tanh): Cell {
  return {
    project: (x) => linear(x, weights.input, weights.inputBias, weights.hiddenBias),
    step: (projected, [hidden]) => [activate(linear(hidden, weights.hidden).add(projected))],
  };
}

export interface GruOptions {
  /** The places of two gates among the weights. The candidate's is last. */
  readonly order: { readonly update: number; readonly reset: number };
  /** Whether the reset gate scales the product of the state and its weights, rather than the state. */
  readonly resetsProduct: boolean;
  readonly gate?: Activation;
  readonly candidate?: Activation;
}

/** A gated recurrent unit. */
export function gruCell(weights: CellWeights, options: GruOptions): Cell {
  const { order, resetsProduct, gate = sigmoid, candidate = tanh } = options;
  return {
    project: (x) => linear(x, weights.input, weights.inputBias, resetsProduct ? undefined : weights.hiddenBias),
    step(projected, [hidden]) {
      const size = requireGates(projected, 3, hidden);
      const part = (x: Tensor, at: number): Tensor => runs(x, 1, size, at);
      const product = resetsProduct
        ? linear(hidden, weights.hidden, weights.hiddenBias)
        : linear(hidden, runs(weights.hidden, 0, size, 0, 2));
      const [update, reset] = [order.update, order.reset].map((at) => gate(part(projected, at).add(part(product, at))));
      const recalled = resetsProduct
        ? reset.mul(part(product, 2))
        : linear(reset.mul(hidden), runs(weights.hidden, 0, size, 2));
      const fresh = candidate(recalled.add(part(projected, 2)));
      return [hidden.sub(fresh).mul(update).add(fresh)];
    },
  };
}

type LstmGate = 'input' | 'forget' | 'output';

/** The options of `lstmCell`. */
export interface LstmOptions {
  /** The places of the gates among the weights. */
  readonly order: Readonly<Record<LstmGate | 'candidate', number>>;
  readonly gate?: Activation;
  readonly candidate?: Activation;
  readonly output?: Activation;
  /** Each gate's weights for the memory. */
  readonly peepholes?: Readonly<Record<LstmGate, Tensor>>;
  /** Whether the forget gate is one less the input gate. */
  readonly isCoupled?: boolean;
  /** Narrows the output. */
  readonly projection?: Tensor;
  /** Takes the place of the product with the named weights. */
  readonly multiply?: (x: Tensor, name: 'input' | 'hidden') => Tensor;
}

/** The state is the output and then the memory. */
export function lstmCell(weights: CellWeights, options: LstmOptions): Cell {
  const { order, gate = sigmoid, candidate = tanh, output = tanh, peepholes, isCoupled, projection } = options;
  const { multiply = (x, name) => linear(x, weights[name]) } = options;
  return {
    project: (x) => biased(multiply(x, 'input'), weights.inputBias, weights.hiddenBias),
    step(projected, [hidden, memory]) {
      const size = requireGates(projected, 4, memory);
      const sums = multiply(hidden, 'hidden').add(projected);
      const open = (name: LstmGate, seen: Tensor): Tensor => {
        const sum = runs(sums, 1, size, order[name]);
        return gate(peepholes ? sum.add(seen.mul(peepholes[name].convert(seen.type))) : sum);
      };
      const input = open('input', memory);
      const kept = isCoupled ? input.like(1).sub(input) : open('forget', memory);
      const next = kept.mul(memory).add(input.mul(candidate(runs(sums, 1, size, order.candidate))));
      const result = open('output', next).mul(output(next));
      return [projection ? linear(result, projection) : result, next];
    },
  };
}

export interface LayerOptions {
  readonly isReversed: boolean;
  /** For each sequence. Beyond its length, its state stays as it is and its outputs are zero. */
  readonly lengths?: Tensor;
}

/** `x` and the outputs are `[time, batch, size]`. The inputs of all the steps are projected by one product, before the loop. */
export function recurrentLayer(x: Tensor, cell: Cell, initial: readonly Tensor[], options: LayerOptions) {
  const { builder, shape, type } = x;
  if (x.rank !== 3) builder.invalid(`a recurrent layer needs a sequence of rank 3, not ${x}`);
  const start = initial.map((each) => conform(each, [shape[1], each.shape.at(-1) ?? 1]));
  const lengths = options.lengths?.reshape([shape[1], 1]);
  const results = [{ shape: [shape[0], ...start[0].shape], type }];
  const recurrence = { axis: 0, sequences: [cell.project(x)], initial: start, results, isReversed: options.isReversed };
  const final = recur(recurrence, ([projected], state, time) => {
    const next = cell.step(projected, state);
    const whileRunning = (value: Tensor, otherwise: Tensor): Tensor =>
      lengths ? map([lengths, value, otherwise], (length, a, b) => length.gt(time).select(a, b)) : value;
    return {
      state: next.map((value, at) => whileRunning(value, state[at])),
      results: [whileRunning(next[0], x.like(0))],
    };
  });
  return { outputs: final.results[0], state: final.state };
}
