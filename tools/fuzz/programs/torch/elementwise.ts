// Steps that work element by element, on operands that broadcast and promote.
import type { ElementType } from '@weft/module-format';
import { between, type Distribution } from '../distributions.ts';
import { isBool, isComplex, isFloat, isInteger, isNumber, type Shaped, type Value } from '../program.ts';
import { volume } from '../sizes.ts';
import { apply, aten, convert, dtype, float, isInexact, isReal, on, optional } from './builder.ts';
import type { Given, Graph, Step } from './builder.ts';
import { anyNumber, givenOf, inexact, isTensor, numberFor, promoted, realTypeOf, type Operand } from './promotion.ts';

type TypeTest = (x: Pick<Shaped, 'type'>) => boolean;

const anything: TypeTest = () => true;
const isNotBool: TypeTest = (x) => !isBool(x);
const hasBits: TypeTest = (x) => isBool(x) || isInteger(x);
const words = (text: string): string[] => text.split(' ');
const truthOf = ({ shape }: Shaped): Shaped => ({ type: 'i1', shape });

/** A tensor that broadcasts with `x`, which may make it grow. Weft has no complex halves, so f16 meets no complex type. */
function partner(graph: Graph, x: Value, suits = anything, values?: Distribution): Value {
  const { random } = graph;
  const mixes: TypeTest = (y) => suits(y) && !(x.type === 'f16' && isComplex(y)) && !(isComplex(x) && y.type === 'f16');
  const type = suits(x) && random.chance(0.6) ? x.type : graph.anyType(mixes);
  const grows = random.chance(0.15) && volume(x.shape) * 9 <= graph.capacity && x.shape.length < 5;
  const grown = [...graph.sizes(1, 3), ...x.shape.map((size, axis) => (axis === x.shape.indexOf(1) ? 3 : size))];
  const shaped = { type, shape: grows ? grown : graph.broadcastable(x.shape) };
  if (!values) return graph.operand(shaped);
  return graph.fresh(shaped, type === 'ui8' ? (source) => Math.abs(Number(values(source))) : values);
}

export function maskFor(graph: Graph, { shape }: Shaped): Value {
  return graph.operand({ type: 'i1', shape: graph.broadcastable(shape) });
}

function tensorOrNumber(graph: Graph, x: Value, suits: TypeTest, values?: Distribution): Operand {
  if (graph.random.chance(0.6)) return partner(graph, x, suits, values);
  return anyNumber(graph, x, suits({ type: 'f32' }) ? undefined : 'int');
}

/** As `tensorOrNumber`, or a bool, or a number that a narrow type can't hold. */
function anyOperand(graph: Graph, x: Value, suits: TypeTest): Operand {
  const { random } = graph;
  if (random.chance(0.85)) return tensorOrNumber(graph, x, suits);
  if (suits({ type: 'i1' }) && random.chance(0.2)) return anyNumber(graph, x, 'bool');
  if (suits({ type: 'f32' }) && random.chance(0.4))
    return { kind: 'float', given: float(random.pick([1e5, -7e4, 1e-8, 257, 0, Infinity])) };
  return { kind: 'int', given: random.pick([0, 200, 255, 257, -129, 70_001, 2 ** 40 + 1]) };
}

const overload = (name: string, y: Operand): string => `${name}.${isTensor(y) ? 'Tensor' : 'Scalar'}`;

/** Most often a value within the domain of roots and logarithms. */
export function positive(graph: Graph, x: Value): Value {
  if (!isNumber(x) || graph.random.chance(0.1)) return x;
  return apply(graph, 'add.Scalar', apply(graph, 'abs', x), isFloat(x) ? 0.25 : 1, 1);
}

function withinOne(graph: Graph, x: Value): Value {
  return isFloat(x) && graph.random.chance(0.9) ? apply(graph, 'clamp', x, -0.875, 0.875) : x;
}

function unary(names: string, suits: TypeTest, resultOf = (x: Shaped) => x, prepare = (_: Graph, x: Value) => x): Step {
  return on([suits], (graph, x) => aten(graph, graph.random.pick(words(names)), [prepare(graph, x)], resultOf(x)));
}

/** `names` have the overloads `Tensor` and `Scalar`. */
function binary(names: string, suits: TypeTest, resultOf = (x: Shaped) => x): Step {
  return on([suits], (graph, x) => {
    const y = anyOperand(graph, x, suits);
    return aten(graph, overload(graph.random.pick(words(names)), y), [x, givenOf(y)], resultOf(promoted([x, y])));
  });
}

function ofTensors(names: string, suits: TypeTest, resultOf = (x: Shaped) => x): Step {
  return on([suits], (graph, x) => {
    const operands = graph.random.shuffle([x, partner(graph, x, suits)]);
    return aten(graph, graph.random.pick(words(names)), operands, resultOf(promoted(operands)));
  });
}

const sum = on([], (graph, x) => {
  const { random } = graph;
  const name = isBool(x) ? 'add' : random.pick(['add', 'add', 'sub', 'rsub']);
  const y = anyOperand(graph, x, name === 'add' ? anything : isNotBool);
  const result = promoted([x, y]);
  const alpha = isBool(result) || random.chance(0.6) ? 1 : numberFor(graph, x, result.type);
  return aten(graph, overload(name, y), [x, givenOf(y), alpha], result);
});

/** PyTorch refuses to divide integers by 0, and the processor traps on the least one over -1. */
const divisors: Distribution = (random) => random.pick([1, 2, 3, 4, 7, -2, -3, -5]);

const quotient = on([isNumber], (graph, x) => {
  const { random } = graph;
  const y = tensorOrNumber(graph, x, isNumber, graph.isPortable || random.chance(0.7) ? divisors : undefined);
  const mode = random.pick([null, 'floor', 'trunc', 'fmod', 'remainder']);
  const [args, result] = [[x, givenOf(y)], promoted([x, y])];
  if (mode === 'fmod' || mode === 'remainder') return aten(graph, overload(mode, y), args, result);
  if (mode === 'floor' && isTensor(y) && random.chance(0.3)) return aten(graph, 'floor_divide', args, result);
  return aten(graph, `${overload('div', y)}_mode`, [...args, mode], mode ? result : inexact(result));
});

const power = on([isNumber], (graph, x) => {
  const { random } = graph;
  const exponent = random.pick([0, 1, 2, 2, 3, 0.5, -0.5, 1.5, ...(isFloat(x) ? [-1, -2] : [])]);
  const isWhole = Number.isInteger(exponent);
  const number = { kind: isWhole ? 'int' : 'float', given: exponent } as const;
  if (random.chance(0.6))
    return aten(graph, 'pow.Tensor_Scalar', [isWhole ? x : positive(graph, x), exponent], promoted([x, number]));
  if (isFloat(x) && random.chance(0.3)) return aten(graph, 'pow.Scalar', [random.pick([2, 0.5, 1, 1.5]), x], x);
  const y = partner(graph, x, isNumber, between(isFloat(x) ? 0 : -1, 3));
  return aten(graph, 'pow.Tensor_Tensor', [x, y], promoted([x, y]));
});

const ternary = on([isFloat], (graph, x) => {
  const name = graph.random.pick(['addcmul', 'addcdiv', 'lerp.Scalar', 'lerp.Tensor']);
  const [y, z] = [undefined, divisors].map((values) =>
    graph.fresh({ type: x.type, shape: graph.broadcastable(x.shape) }, values),
  );
  const number = numberFor(graph, x);
  return apply(graph, name, x, y, ...(name === 'lerp.Scalar' ? [number] : name === 'lerp.Tensor' ? [z] : [z, number]));
});

const clamp = on([isNumber], (graph, x) => {
  const { random } = graph;
  const areTensors = random.chance(0.4);
  const [low, high] = [0, 1].map((): Operand => {
    if (areTensors) return graph.operand({ type: graph.anyType(isNumber), shape: graph.broadcastable(x.shape) });
    return x.type === 'ui8' ? { kind: 'int', given: random.between(0, 9) } : anyNumber(graph, x);
  });
  const forms: [string, (Operand | null)[]][] = [
    ['clamp', random.pick([[low, high], [low, high], [low, null], [null, high]])], // prettier-ignore
    [random.pick(['clamp_min', 'clamp_max']), [low]],
  ];
  const [name, bounds] = random.pick(forms);
  const result = promoted([x, ...bounds.filter((bound) => bound !== null)]);
  return aten(graph, areTensors ? `${name}.Tensor` : name, [x, ...bounds.map((each) => each && givenOf(each))], result);
});

const where = on([], (graph, x) => {
  const { random } = graph;
  const mask = maskFor(graph, x);
  if (random.chance(0.4)) {
    const isTensorFill = random.chance(0.3);
    const number = isFloat(x) && random.chance(0.2) ? float(-Infinity) : numberFor(graph, x);
    const value = isTensorFill ? graph.operand({ type: x.type, shape: [] }) : number;
    return apply(graph, `masked_fill.${isTensorFill ? 'Tensor' : 'Scalar'}`, x, mask, value);
  }
  const [a, b] = random.shuffle([x, tensorOrNumber(graph, x, anything)]);
  const name = !isTensor(a) ? 'ScalarSelf' : isTensor(b) ? 'self' : 'ScalarOther';
  return aten(graph, `where.${name}`, [mask, givenOf(a), givenOf(b)], promoted([a, b]));
});

/** C++ leaves a float that an integer type can't hold undefined, so a portable program converts none. */
export function cast(graph: Graph, x: Value, type: ElementType): Value {
  const { random } = graph;
  const [needsLimits, result] = [graph.isPortable && isInexact(x) && isInteger({ type }), { type, shape: x.shape }];
  if (needsLimits) {
    const real = isComplex(x) ? convert(graph, x, realTypeOf(x)) : x;
    const number = graph.structural(apply(graph, 'nan_to_num', real, null, null, null));
    return convert(graph, graph.structural(apply(graph, 'clamp', number, type === 'ui8' ? 0 : -100, 100)), type);
  }
  if (random.chance(0.5)) return convert(graph, x, type);
  if (random.chance(0.5)) return aten(graph, 'prims.convert_element_type', [x, dtype(type)], result);
  return aten(graph, '_to_copy', [x, dtype(type), null, null, null, false, null], result);
}

const activation = on([isFloat], (graph, x) => {
  const { random } = graph;
  const number = (): number => random.pick([0.25, 0.5, 1, 1.5, 2]);
  const others: Record<string, Given[]> = {
    ...Object.fromEntries(
      words('relu relu6 silu mish selu hardsigmoid hardswish log_sigmoid').map((name) => [name, []]),
    ),
    gelu: [random.pick(['none', 'tanh'])],
    hardtanh: [-number(), number()],
    leaky_relu: [random.pick([0.01, 0.2, -1, 2])],
    elu: [number(), number(), number()],
    celu: [number()],
    softplus: [number(), random.pick([20, 1])],
    threshold: [number(), -number()],
    hardshrink: [number()],
    softshrink: [number()],
    logit: [random.pick([0.125, 0.25])],
    'round.decimals': [random.pick([0, 1, -1])],
    nan_to_num: [0, 1, 2].map(() => optional(graph, () => float(number()))),
  };
  const name = random.pick(Object.keys(others));
  return apply(graph, name, x, ...others[name]);
});

/** The angle leaps where the ordinate is zero, so that is never one that cancellation may have left. */
const angle = on([isReal], (graph, x) => {
  const y = partner(graph, x, isFloat, divisors);
  return aten(graph, 'atan2', [y, x], promoted([y, x]));
});

const shift = on([isInteger], (graph, x) => {
  const y = partner(graph, x, isInteger, (random) => random.pick([0, 1, 2, 3, 7, 8, 31, 32, 64, -1]));
  return aten(graph, `bitwise_${graph.random.pick(['left', 'right'])}_shift.Tensor`, [x, y], promoted([x, y]));
});

const complexPart = on([isComplex], (graph, x) =>
  aten(graph, graph.random.pick(['real', 'imag', 'abs']), [x], { type: realTypeOf(x), shape: x.shape }),
);

export const elementwiseSteps: readonly Step[] = [
  ...[sum, sum, quotient, power, ternary, clamp, where, activation, activation, shift],
  (graph) => (graph.pool.some(isComplex) ? complexPart(graph) : undefined),
  on([], (graph, x) => cast(graph, x, graph.anyType())),
  unary('abs neg sign floor ceil round trunc relu square', isNumber),
  unary('exp expm1 exp2 sin cos tanh sigmoid erf erfc atan asinh sinh cosh tan sinc', isReal, inexact),
  unary('sqrt rsqrt log log2 log10 log1p reciprocal', isReal, inexact, positive),
  unary('asin acos atanh erfinv frac', isFloat, inexact, withinOne),
  unary('isnan isinf isfinite logical_not', anything, truthOf),
  unary('bitwise_not', hasBits),
  binary('mul', anything),
  binary('div', anything, inexact),
  binary('eq ne lt le gt ge', isReal, truthOf),
  binary('bitwise_and bitwise_or bitwise_xor', hasBits),
  ofTensors('maximum minimum fmax fmin', isReal),
  ofTensors('logical_and logical_or logical_xor', isReal, truthOf),
  ofTensors('hypot logaddexp', isFloat),
  angle,
];
