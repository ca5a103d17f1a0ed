// Steps that work element by element.
import { elementSize, elementWidth, type ElementType } from '@weft/module-format';
import {
  hasAxes,
  isBool,
  isComplex,
  isFloat,
  isInteger,
  isNumber,
  isUnsigned,
  type Shaped,
  type Value,
} from '../program.ts';
import { isStatic } from '../sizes.ts';
import {
  canonical,
  compare,
  convert,
  iota,
  op,
  operand,
  ops,
  scalarRegion,
  select,
  splat,
  withScalar,
} from './builder.ts';
import type { Graph, Step } from './builder.ts';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The floats of 8 bits or fewer are for storage: they are only converted and moved. */
export const isArithmetic = (x: Pick<Shaped, 'type'>): boolean => !isFloat(x) || elementWidth(x.type) > 8;
export const isRealFloat = (x: Pick<Shaped, 'type'>): boolean => isFloat(x) && isArithmetic(x);
export const isOrdered = (x: Pick<Shaped, 'type'>): boolean => isArithmetic(x) && !isComplex(x);

function arithmeticOn(x: Value): string[] {
  if (isBool(x)) return words('and or xor maximum minimum');
  return words(
    isComplex(x) ? 'add subtract multiply divide' : 'add add add subtract subtract multiply multiply maximum minimum',
  );
}

const arithmetic: Step = (graph) => {
  const x = graph.choose(isArithmetic);
  if (!x) return undefined;
  // Identities such as x * 1 and x + 0 are where folding goes wrong.
  const isSimple = isNumber(x) && graph.random.chance(0.2);
  const other = isSimple ? splat(graph, x, graph.random.pick(isUnsigned(x) ? [0, 1] : [0, 1, -1])) : operand(graph, x);
  return op(graph, graph.random.pick(arithmeticOn(x)), graph.random.shuffle([x, other]));
};

const integer: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isInteger);
  if (!x) return undefined;
  // XLA reads only the low six bits of an integer exponent.
  const binary = words(
    `divide remainder and or xor shift_left shift_right_logical shift_right_arithmetic ${graph.isPortable ? '' : 'power'}`,
  );
  if (random.chance(0.2) && elementWidth(x.type) >= 8)
    return withScalar(graph, random.pick(binary), x, random.pick([1, 2, 3, 4, 7, 8, 32, 100]));
  if (random.chance(0.7)) return op(graph, random.pick(binary), [x, operand(graph, x)]);
  return op(graph, random.pick(words(`not negate popcnt count_leading_zeros ${isUnsigned(x) ? '' : 'abs sign'}`)), [x]);
};

/** Mostly within a function's domain, since a tensor that is all NaN shows little. */
function positive(graph: Graph, x: Value): Value {
  return graph.random.chance(0.2) ? x : withScalar(graph, 'add', op(graph, 'abs', [x]), graph.random.pick([0.5, 1]));
}

function withinOne(graph: Graph, x: Value): Value {
  return graph.random.chance(0.2) ? x : op(graph, 'clamp', [splat(graph, x, -0.75), x, splat(graph, x, 0.75)], x);
}

const UNARY: readonly (readonly [names: string, prepare?: (graph: Graph, x: Value) => Value])[] = [
  ['negate abs tanh logistic exponential chlo.erf'],
  ['sine cosine tan cbrt exponential_minus_one chlo.erfc chlo.atan chlo.asinh chlo.sinh chlo.cosh chlo.square'],
  ['floor ceil round_nearest_even round_nearest_afz sign'],
  ['log log_plus_one sqrt rsqrt', positive],
  ['chlo.asin chlo.acos chlo.atanh chlo.erf_inv', withinOne],
];

const floatFunction: Step = (graph) => {
  const x = graph.choose(isRealFloat);
  const [names, prepare] = graph.random.pick(UNARY);
  return x && op(graph, graph.random.pick(words(names)), [prepare?.(graph, x) ?? x]);
};

const floatBinary: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isRealFloat);
  if (!x) return undefined;
  const name = random.pick(words('divide divide remainder atan2 power'));
  if (random.chance(0.3)) return withScalar(graph, name, x, random.pick([-1, 0.5, 2, 3, 8]));
  const other = operand(graph, x);
  return op(graph, name, name === 'power' ? [positive(graph, x), other] : [x, positive(graph, other)]);
};

/** As the frameworks write them, since the compiler recognises some. */
const activation: Step = (graph) => {
  const x = graph.choose(isRealFloat);
  if (!x) return undefined;
  const plus = (y: Value, value: number): Value => withScalar(graph, 'add', y, value);
  const times = (y: Value, value: number): Value => withScalar(graph, 'multiply', y, value);
  const product = (a: Value, b: Value): Value => op(graph, 'multiply', [a, b]);
  const sigmoid = (): Value =>
    op(graph, 'divide', [splat(graph, x, 1), plus(op(graph, 'exponential', [op(graph, 'negate', [x])]), 1)]);
  const cubic = (): Value => times(op(graph, 'add', [x, times(product(product(x, x), x), 0.044715)]), 0.7978846);
  return graph.random.pick([
    () => withScalar(graph, 'maximum', x, 0),
    () => select(graph, compare(graph, 'GE', x, splat(graph, x, 0)), x, times(x, 0.125)),
    sigmoid,
    () => product(x, sigmoid()),
    () => product(times(x, 0.5), plus(op(graph, 'chlo.erf', [times(x, Math.SQRT1_2)]), 1)),
    () => product(times(x, 0.5), op(graph, 'chlo.erfc', [times(x, -Math.SQRT1_2)])),
    () => product(x, times(plus(op(graph, 'tanh', [cubic()]), 1), 0.5)),
  ])();
};

const comparison: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(isOrdered);
  if (!x) return undefined;
  const isFinite = isFloat(x) && random.chance(0.1);
  const direction = random.pick(words('EQ NE LT LE GT GE'));
  const condition = isFinite
    ? op(graph, 'is_finite', [x], { ...x, type: 'i1' })
    : compare(graph, direction, x, operand(graph, x));
  const choice = { type: random.chance(0.5) ? x.type : graph.anyType(), shape: x.shape };
  return random.chance(0.3) ? condition : select(graph, condition, operand(graph, choice), operand(graph, choice));
};

const selection: Step = (graph) => {
  const x = graph.choose();
  if (!x) return undefined;
  const sometimesScalar = (type: ElementType): Value =>
    operand(graph, { type, shape: graph.random.chance(0.3) ? [] : x.shape });
  if (!isOrdered(x) || isBool(x) || graph.random.chance(0.5))
    return select(graph, sometimesScalar('i1'), x, operand(graph, x));
  return op(graph, 'clamp', [sometimesScalar(x.type), x, sometimesScalar(x.type)], x);
};

const conversion: Step = (graph) => {
  const x = graph.choose();
  if (!x || !isRealFloat(x) || graph.random.chance(0.9)) return x && convert(graph, x, graph.anyType());
  const [exponent, mantissa] = graph.random.pick([
    [5, 10],
    [8, 7],
    [4, 3],
  ]);
  return op(graph, 'reduce_precision', [x], x, `exponent_bits = ${exponent} : i32, mantissa_bits = ${mantissa} : i32`);
};

const bitcast: Step = (graph) => {
  const isWhole = (x: Pick<Shaped, 'type'>): boolean => isNumber(x) && elementWidth(x.type) >= 8;
  const x = graph.choose((value) => isWhole(value) && isArithmetic(value));
  if (!x) return undefined;
  const type = graph.anyType((typed) => isWhole(typed) && isInteger(typed));
  const ratio = elementSize(x.type) / elementSize(type);
  if (ratio < 1 && x.shape.at(-1) !== 1 / ratio) return undefined;
  const shape = ratio === 1 ? x.shape : ratio > 1 ? [...x.shape, ratio] : x.shape.slice(0, -1);
  // The bits of a rounded result are too ill-conditioned to judge, so those of a float come from a whole number.
  const source = isFloat(x) ? canonical(graph, op(graph, 'floor', [x]), 1) : x;
  return op(graph, 'bitcast_convert', [source], { type, shape });
};

const positions: Step = (graph) => {
  const x = graph.choose((value) => isNumber(value) && isArithmetic(value) && hasAxes(value));
  if (!x) return undefined;
  const integers = iota(graph, { type: 'i32', shape: x.shape }, graph.random.between(0, x.shape.length - 1));
  const small = graph.random.chance(0.5)
    ? integers
    : withScalar(graph, graph.random.pick(['remainder', 'divide']), integers, 3);
  return op(graph, 'add', [x, convert(graph, small, x.type)]);
};

const complexParts: Step = (graph) => {
  const x = graph.choose((value) => isComplex(value) || (value.type === 'f32' && graph.random.chance(0.2)));
  if (!x || !isComplex(x)) return x && op(graph, 'complex', [x, operand(graph, x)], { ...x, type: 'complex<f32>' });
  const name = graph.random.pick(words('real imag abs negate chlo.conj'));
  const isReal = words('real imag abs').includes(name);
  return op(graph, name, [x], isReal ? { ...x, type: x.type === 'complex<f32>' ? 'f32' : 'f64' } : x);
};

const map: Step = (graph) => {
  const x = graph.choose((value) => isArithmetic(value) && hasAxes(value) && isStatic(value.shape));
  if (!x || graph.random.chance(0.7)) return undefined;
  const body = scalarRegion(graph, [x.type, x.type], (values) => [
    op(graph, graph.random.pick(arithmeticOn(x)), values),
  ]);
  return ops(graph, 'map', [x, operand(graph, x)], [x], `dimensions = array<i64: ${x.shape.map((_, axis) => axis)}>`, [
    body,
  ]);
};

// prettier-ignore
export const elementwiseSteps: readonly Step[] = [
  arithmetic, arithmetic, arithmetic, arithmetic, integer, integer, floatFunction, floatFunction, floatBinary, activation,
  comparison, selection, conversion, bitcast, positions, complexParts, map,
];
