// Steps that work element by element.
import { elementSize, integerRange } from '@weft/module-format';
import { anyOf, INTEGRAL, isFloat, smooth } from './accuracy.ts';
import { apply, atLeastOne, binary, compare, convert, divide, isExact, isNumeric, select, tame } from './arithmetic.ts';
import { REAL_TYPES, type Graph, type Step } from './graph.ts';
import { isStatic, typeText, type Node } from './tensors.ts';

const arithmetic: Step = (graph) => {
  const x = graph.choose();
  if (!x) return undefined;
  const names = isNumeric(x) ? (['add', 'add', 'subtract', 'multiply'] as const) : (['and', 'or', 'xor'] as const);
  const name = graph.random.pick([...names, ...names, 'maximum', 'minimum'] as const);
  const [a, b] = graph.random.shuffle([x, graph.operand(x)]).map((y) => (name === 'multiply' ? tame(graph, y, 16) : y));
  return binary(graph, name, a, b);
};

const INTEGER_BINARY = `divide remainder and or xor shift_left shift_right_logical shift_right_arithmetic`.split(' ');

const integer: Step = (graph) => {
  const x = graph.choose((node) => isNumeric(node) && !isFloat(node.type));
  if (!x) return undefined;
  if (graph.random.chance(0.7)) return graph.op(graph.random.pick(INTEGER_BINARY), [x, graph.operand(x)], x);
  const signed = x.type.startsWith('i') ? ['abs', 'sign'] : [];
  return graph.op(graph.random.pick(['not', 'negate', 'popcnt', 'count_leading_zeros', ...signed]), [x], x);
};

const FUNCTIONS: readonly ((graph: Graph, x: Node) => Node)[] = [
  (graph, x) => graph.op(graph.random.pick(['negate', 'abs']), [x], x),
  (graph, x) => apply(graph, graph.random.pick(['tanh', 'logistic', 'sine', 'cosine', 'chlo.erf']), x, 1, 1.2),
  (graph, x) => apply(graph, 'chlo.erfc', x, 2, 1.2),
  (graph, x) => apply(graph, graph.random.pick(['exponential', 'exponential_minus_one']), tame(graph, x, 2), 8, 9),
  (graph, x) => apply(graph, 'tan', tame(graph, x, 1), 2, 5),
  (graph, x) => apply(graph, 'rsqrt', atLeastOne(graph, x), 1, 1),
  (graph, x) => {
    const name = graph.random.pick(['log', 'log_plus_one', 'sqrt', 'cbrt']);
    return apply(graph, name, atLeastOne(graph, x), Math.sqrt(x.bound + 1), 1.2);
  },
  (graph, x) => divide(graph, x, atLeastOne(graph, graph.operand(x))),
  (graph, x) => {
    const y = atLeastOne(graph, graph.operand(x));
    return graph.op('atan2', [x, y], { ...x, ...smooth(x.type, anyOf(x, y), 2, 2) });
  },
  (graph, x) => {
    const [base, exponent] = [atLeastOne(graph, tame(graph, x, 2)), tame(graph, graph.operand(x), 2)];
    return graph.op('power', [base, exponent], { ...x, ...smooth(x.type, anyOf(base, exponent), 9, 20) });
  },
];

const floatFunction: Step = (graph) => {
  const x = graph.choose(({ type }) => isFloat(type));
  return x && graph.random.pick(FUNCTIONS)(graph, x);
};

const jump: Step = (graph) => {
  const x = graph.choose((node) => isFloat(node.type) && isExact(node));
  const name = graph.random.pick(['floor', 'ceil', 'round_nearest_even', 'round_nearest_afz', 'sign', 'remainder']);
  if (x && name === 'remainder') return graph.op(name, [x, graph.splat(x, 1)], { ...x, bound: 1 });
  return x && graph.op(name, [x], { ...x, bound: Math.ceil(x.bound), grain: 1 });
};

const comparison: Step = (graph) => {
  const x = graph.choose(isExact);
  if (!x) return undefined;
  const direction = graph.random.pick(['EQ', 'NE', 'LT', 'LE', 'GT', 'GE']);
  const condition = compare(graph, direction, x, graph.operand(x, { exact: true }));
  const choice = { type: graph.random.chance(0.5) ? x.type : graph.anyType(), shape: x.shape };
  return graph.random.chance(0.3) ? condition : select(graph, condition, graph.operand(choice), graph.operand(choice));
};

const selection: Step = (graph) => {
  const x = graph.choose();
  if (!x) return undefined;
  const sometimesScalar = () => (graph.random.chance(0.3) ? [] : x.shape);
  if (!isNumeric(x) || graph.random.chance(0.5)) {
    return select(graph, graph.operand({ type: 'i1', shape: sometimesScalar() }), x, graph.operand(x));
  }
  const [least, greatest] = [0, 1].map(() => graph.operand({ type: x.type, shape: sometimesScalar() }));
  return graph.op('clamp', [least, x, greatest], { ...x, ...anyOf(least, x, greatest) });
};

const conversion: Step = (graph) => {
  const type = graph.anyType();
  const x = graph.choose((node) => isFloat(type) || isExact(node));
  return x && convert(graph, x, type);
};

/** Between integers only, since the sign of a float's zero may depend on the order of a sum. */
const bitcast: Step = (graph) => {
  const x = graph.choose((node) => isNumeric(node) && !isFloat(node.type));
  const type = graph.random.pick(REAL_TYPES.filter((each) => each !== 'i1' && integerRange(each)));
  if (!x) return undefined;
  const ratio = elementSize(x.type) / elementSize(type);
  if (ratio < 1 && x.shape.at(-1) !== 1 / ratio) return undefined;
  const shape = ratio === 1 ? x.shape : ratio > 1 ? [...x.shape, ratio] : x.shape.slice(0, -1);
  return graph.op('bitcast_convert', [x], { ...INTEGRAL, type, shape });
};

const iota: Step = (graph) => {
  const x = graph.choose((node) => isNumeric(node) && node.shape.length > 0);
  if (!x) return undefined;
  const dim = `dim = ${graph.random.between(0, x.shape.length - 1)}`;
  const integers = { ...INTEGRAL, type: 'i32', shape: x.shape } as const;
  const positions = isStatic(x.shape)
    ? graph.define([integers], `stablehlo.iota ${dim} : ${typeText(integers)}`)[0]
    : graph.op('dynamic_iota', [graph.shapeTensor(x.shape)], integers, `, ${dim}`);
  return binary(graph, 'add', x, convert(graph, positions, x.type));
};

// prettier-ignore
export const elementwiseSteps: readonly Step[] = [
  arithmetic, arithmetic, arithmetic, arithmetic, integer, integer, floatFunction, floatFunction,
  jump, comparison, selection, conversion, bitcast, iota,
];
