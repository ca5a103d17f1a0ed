// Steps that make tensors from numbers and sizes.
import { isFloat, isNumber } from '../program.ts';
import { derived } from '../sizes.ts';
import { aten, dtype, float, formula, isReal, on, optional, type Step } from './builder.ts';
import { numberStep } from './numbers.ts';
import { numberFor } from './promotion.ts';

/** The layout, the device and whether to pin the memory. */
const PLACE = [null, null, null];

const filled = on([], (graph, x) => {
  const chosen = optional(graph, () => graph.anyType());
  const [type, { shape }] = [chosen ?? x.type, x];
  const name = graph.random.pick(['zeros', 'ones', 'full']);
  const value = name === 'full' ? [numberFor(graph, x, type)] : [];
  const [op, ...args] = graph.random.pick([
    [name, shape, ...value, dtype(type), ...PLACE],
    [`new_${name}`, x, shape, ...value, dtype(chosen), ...PLACE],
    [`${name}_like`, x, ...value, dtype(chosen), ...PLACE, null],
  ] as const);
  return aten(graph, op, args, { type, shape });
});

const scalar = on([], (graph, x) => {
  const type = graph.anyType();
  return aten(graph, 'scalar_tensor', [numberFor(graph, x, type), dtype(type), ...PLACE], { type, shape: [] });
});

/** A number that is known only at run time. */
const item = on([isFloat], (graph, x) => {
  const source = graph.operand({ type: graph.anyType(isNumber), shape: [] });
  return aten(graph, 'mul.Scalar', [x, formula(isFloat(source) ? 'float' : 'int', 'item', source)], x);
});

const arange: Step = (graph) => {
  const { random } = graph;
  const [size] = graph.sizes(1, 100);
  const chosen = optional(graph, () => graph.anyType((x) => isNumber(x) && x.type !== 'ui8'));
  const type = chosen ?? 'i64';
  if (random.chance(0.4)) return aten(graph, 'arange', [size, dtype(chosen), ...PLACE], { type, shape: [size] });
  const step = random.pick([1, 2, 3, -1, -2, ...(isFloat({ type }) ? [1.5, -2.5] : [])]);
  const start = random.between(-3, 3);
  const end = formula('int', step > 0 ? 'add.int' : 'sub.int', start, size);
  const shape = [derived([size], (length) => Math.ceil(length / Math.abs(step)))];
  return aten(graph, 'arange.start_step', [start, end, step, dtype(chosen), ...PLACE], { type, shape });
};

const linspace: Step = (graph) => {
  const { random } = graph;
  const [shape, type] = [graph.sizes(1, 33), graph.anyType(isFloat)];
  // PyTorch rounds the step, and Weft does not, so that of a portable program is exact.
  const [start, step] = [
    random.between(-8, 8) / 4,
    random.pick(graph.isPortable ? [0.25, -0.5, 1] : [0.25, 0.1, -1.7]),
  ];
  const span = formula('float', 'mul.int_float', formula('int', 'sub.int', shape[0], 1), float(step));
  const ends = [float(start), formula('float', 'add.float', float(start), span)];
  return aten(graph, 'linspace', [...ends, shape[0], dtype(type), ...PLACE], { type, shape });
};

const eye: Step = (graph) => {
  const [shape, type] = [graph.sizes(2), graph.anyType(isReal)];
  return aten(graph, 'eye.m', [...shape, dtype(type), ...PLACE], { type, shape });
};

export const creationSteps: readonly Step[] = [
  filled,
  scalar,
  numberStep,
  numberStep,
  item,
  arange,
  (graph) => graph.random.pick([linspace, eye])(graph),
];
