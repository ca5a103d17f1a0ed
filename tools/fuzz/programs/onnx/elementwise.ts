// Steps that work element by element.
import { dataTypeOf } from '@weft/input-onnx/testing';
import { elementWidth, type ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import { between, uniform } from '../distributions.ts';
import { isBool, isFloat, isInteger, isUnsigned, type Shaped, type Value } from '../program.ts';
import {
  apply,
  flag,
  floatOption,
  isPlain,
  isReal,
  levelled,
  limited,
  maybe,
  numbers,
  op,
  ops,
  option,
} from './builder.ts';
import { reals, scalar, tamed, words, type Attributes, type Graph, type Step } from './builder.ts';

/** A value that broadcasts to the shape of `x`. */
function beside(graph: Graph, x: Shaped, type = x.type): Value {
  return graph.operand({ type, shape: graph.broadcastable(x.shape) });
}

export function cast(graph: Graph, x: Value, type: ElementType): Value {
  const { random } = graph;
  const result = { type, shape: x.shape };
  // ONNX leaves open which integer a float that is out of range becomes.
  const isOpen = graph.isPortable && isFloat(x) && isInteger(result);
  const bounded = isOpen ? tamed(graph, x, 100) : x;
  const source = isOpen && isUnsigned(result) ? graph.structural(apply(graph, 'Abs', bounded)) : bounded;
  const saturate = isFloat(result) && elementWidth(type) === 8 ? flag(graph) : undefined;
  return graph.opset >= 15 && random.chance(0.15)
    ? op(graph, 'CastLike', [source, scalar(graph, type, 0)], result, { saturate })
    : op(graph, 'Cast', [source], result, { to: dataTypeOf(type), saturate });
}

const conversion: Step = (graph) => {
  const x = graph.choose();
  return x && cast(graph, x, graph.anyType());
};

const arithmetic: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(numbers(graph));
  if (!x) return undefined;
  // Identities such as x * 1 and x + 0 are where folding goes wrong.
  const other = random.chance(0.2)
    ? scalar(graph, x.type, random.between(isUnsigned(x) ? 0 : -1, 1))
    : beside(graph, x);
  return op(graph, random.pick(['Add', 'Add', 'Sub', 'Mul']), random.shuffle([x, other]), x);
};

/** onnxruntime's vector code misorders some integers of 64 bits. */
const ORDERED = 'f64 i8 ui8 i32 ui32';

const variadic: Step = (graph) => {
  const { random } = graph;
  const name = random.pick(['Max', 'Min', 'Max', 'Min', 'Sum', 'Mean']);
  const x = graph.choose(name === 'Max' || name === 'Min' ? numbers(graph, ORDERED, 12) : reals(graph));
  const others = x && range(random.pick([0, 1, 1, 1, 2, 3])).map(() => beside(graph, x));
  return others && op(graph, name, random.shuffle([x, ...others]), x);
};

/** Mostly within a function's domain, since a tensor that is all NaN shows little. */
export function positive(graph: Graph, x: Value): Value {
  return graph.random.chance(0.15) ? x : apply(graph, 'Add', apply(graph, 'Abs', x), graph.random.pick([1, 1.5]));
}

function withinOne(graph: Graph, x: Value): Value {
  return graph.random.chance(0.15) ? x : apply(graph, 'Min', apply(graph, 'Max', x, -0.75), 0.75);
}

const division: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose(numbers(graph));
  if (!x) return undefined;
  // An integer has no quotient by 0, nor the least one by -1.
  const safe = (): Value => {
    const values = between(2, 9);
    const sign = (): number => (isUnsigned(x) ? 1 : random.pick([1, -1]));
    const shaped = { ...x, shape: graph.broadcastable(x.shape) };
    return graph.fresh(shaped, (source) => sign() * Number(values(source)));
  };
  const any = (): Value => (isFloat(x) ? positive(graph, beside(graph, x)) : beside(graph, x));
  const divisor = (graph.isPortable && isInteger(x)) || random.chance(0.4) ? safe() : any();
  if (graph.opset < 10 || random.chance(0.6)) return apply(graph, 'Div', x, divisor);
  // onnxruntime takes `fmod` of integers in f64.
  const fmod = isFloat(x) || (graph.isPortable && elementWidth(x.type) === 64 ? undefined : flag(graph));
  return op(graph, 'Mod', [x, divisor], x, { fmod });
};

const power: Step = (graph) => {
  const { random, isPortable } = graph;
  const x = graph.choose((each) => isReal(each) || (graph.opset >= 12 && ['i32', 'i64'].includes(each.type)));
  if (!x) return undefined;
  const type = graph.opset >= 12 && random.chance(0.3) ? random.pick(['f32', 'i32', 'i64'] as const) : x.type;
  const exponents = { type, shape: graph.broadcastable(x.shape) };
  // onnxruntime raises integers in f64.
  if (isInteger(x))
    return apply(
      graph,
      'Pow',
      isPortable ? graph.structural(apply(graph, 'Mod', x, 9)) : x,
      graph.fresh(exponents, between(0, 4)),
    );
  if (random.chance(0.5))
    return apply(
      graph,
      'Pow',
      x,
      scalar(graph, type, random.pick(isFloat({ type }) ? [-1, 0, 0.5, 1, 2, 3] : [-2, 2, 3])),
    );
  return apply(
    graph,
    'Pow',
    positive(graph, x),
    graph.fresh(exponents, isFloat({ type }) ? uniform(-2, 2) : between(-2, 3)),
  );
};

/** onnxruntime's sigmoid and erf are accurate to a share of 1, and so not in their tails. */
const central = (graph: Graph, x: Value): Value => tamed(graph, x, 2.5);

interface Unary {
  readonly names: string;
  readonly since?: number;
  readonly kernels?: string;
  readonly prepare?: (graph: Graph, x: Value) => Value;
  readonly attributes?: (graph: Graph) => Attributes;
}

const alpha = (graph: Graph) => ({ alpha: floatOption(graph, [0.125, 0.3, 1.5, -0.5]) });

const UNARY: readonly Unary[] = [
  { names: 'Relu Tanh Exp Sin', kernels: 'f64' },
  { names: 'Sigmoid com.microsoft.Gelu com.microsoft.FastGelu', prepare: central },
  { names: 'Floor Ceil Identity', kernels: 'f64' },
  { names: 'Cos Tan Atan Sinh Cosh Asinh' },
  { names: 'Erf Softplus Softsign' },
  { names: 'Log Sqrt Reciprocal', kernels: 'f64', prepare: positive },
  { names: 'Acosh', prepare: positive },
  { names: 'Asin Acos Atanh', prepare: withinOne },
  { names: 'Round', since: 11, kernels: 'f64' },
  { names: 'HardSwish', since: 14 },
  { names: 'Mish', since: 18 },
  { names: 'LeakyRelu Elu', attributes: alpha },
  { names: 'com.microsoft.QuickGelu', attributes: alpha, prepare: central },
  { names: 'ThresholdedRelu', since: 10, attributes: alpha },
  { names: 'Swish', since: 24, attributes: alpha, prepare: central },
  {
    names: 'Celu',
    since: 12,
    attributes: (graph) => ({ alpha: floatOption(graph, [0.5, 2]) }),
    prepare: (graph, x) => cast(graph, x, 'f32'),
  },
  { names: 'Selu', attributes: (graph) => ({ ...alpha(graph), gamma: floatOption(graph, [0.5, 3]) }) },
  { names: 'HardSigmoid', attributes: (graph) => ({ ...alpha(graph), beta: floatOption(graph, [0, 0.6]) }) },
  { names: 'Shrink', attributes: (graph) => ({ bias: floatOption(graph, [0.25]), lambd: floatOption(graph, [0, 1]) }) },
  {
    names: 'Gelu',
    since: 20,
    prepare: central,
    attributes: (graph) => ({ approximate: option(graph, ['none', 'tanh']) }),
  },
];

const floatFunction: Step = (graph) => {
  const { names, since = 0, kernels, prepare, attributes } = graph.random.pick(UNARY);
  const x = graph.opset >= since ? graph.choose(reals(graph, kernels)) : undefined;
  const input = x && (prepare?.(graph, x) ?? x);
  const name = graph.random.pick(words(names));
  const result = input && op(graph, name, [input], input, attributes?.(graph));
  // onnxruntime takes these as a difference from 1.
  return result && ['Elu', 'Celu', 'Selu'].includes(name) ? levelled(graph, result, 4) : result;
};

const sign: Step = (graph) => {
  const x = graph.choose(numbers(graph));
  const name = graph.random.pick(x && isUnsigned(x) ? ['Abs', 'Sign'] : ['Abs', 'Neg', 'Sign']);
  return x && apply(graph, name, x);
};

const clip: Step = (graph) => {
  const x = graph.choose(numbers(graph, ORDERED, 12));
  if (!x) return undefined;
  // A bound that is left out is the type's greatest finite number to some, and no bound to others.
  const input = tamed(graph, x);
  if (graph.opset < 11)
    return op(graph, 'Clip', [input], x, { min: floatOption(graph, [-1, 0]), max: floatOption(graph, [0.5, 6]) });
  const bounds = range(2).map(() => maybe(graph, () => tamed(graph, graph.fresh({ ...x, shape: [] }))));
  return op(graph, 'Clip', [input, ...bounds], x);
};

const withParameter: Step = (graph) => {
  const x = graph.choose(reals(graph));
  if (!x || graph.random.chance(0.4)) return x && apply(graph, 'PRelu', x, beside(graph, x));
  if (x.shape.length === 0) return undefined;
  const name = graph.random.pick(['com.microsoft.BiasGelu', 'com.microsoft.FastGelu']);
  return apply(graph, name, tamed(graph, x, 1.5), tamed(graph, graph.operand({ ...x, shape: x.shape.slice(-1) }), 1.5));
};

const dropout: Step = (graph) => {
  const x = graph.opset >= 12 && graph.random.chance(0.3) ? graph.choose(reals(graph, 'f64')) : undefined;
  const results = x && [x, { ...x, type: 'i1' as const }].slice(0, graph.random.between(1, 2));
  return results && ops(graph, 'Dropout', [x, maybe(graph, () => scalar(graph, 'f32', 0.25))], results);
};

/** As exporters write them, since the compiler recognises some. */
const writtenOut: Step = (graph) => {
  const source = graph.choose(reals(graph));
  if (!source) return undefined;
  const x = central(graph, source);
  const [plus, times] = ['Add', 'Mul'].map((name) => (a: Value, b: Value | number) => apply(graph, name, a, b));
  const erf = (): Value => plus(apply(graph, 'Erf', apply(graph, 'Div', x, Math.SQRT2)), 1);
  const cube = (): Value => (graph.random.chance(0.5) ? apply(graph, 'Pow', x, 3) : times(times(x, x), x));
  const tanh = (): Value => plus(apply(graph, 'Tanh', times(plus(x, times(cube(), 0.044715)), 0.7978846)), 1);
  return graph.random.pick([
    () => times(times(x, erf()), 0.5),
    () => times(times(x, 0.5), erf()),
    () => times(times(x, 0.5), tanh()),
    () => times(x, apply(graph, 'Sigmoid', x)),
    () => times(x, apply(graph, 'Sigmoid', times(x, 1.702))),
    () => times(x, apply(graph, 'HardSigmoid', x)),
    () => times(x, apply(graph, 'Tanh', apply(graph, 'Softplus', x))),
  ])();
};

function condition(graph: Graph, x: Value): Value {
  const { random, opset } = graph;
  const result: Shaped = { ...x, type: 'i1' };
  if (isFloat(x) && random.chance(0.1)) return op(graph, 'IsNaN', [x], result);
  if (['f32', 'f64'].includes(x.type) && opset >= 10 && random.chance(0.1))
    return op(graph, 'IsInf', [x], result, { detect_negative: flag(graph), detect_positive: flag(graph) });
  const names = ['Less', 'Greater', 'Equal', 'LessOrEqual', 'GreaterOrEqual'].slice(
    0,
    opset < 11 ? 2 : opset < 12 ? 3 : 5,
  );
  return op(graph, random.pick(names), random.shuffle([x, beside(graph, x)]), result);
}

const comparison: Step = (graph) => {
  const x = graph.choose(numbers(graph));
  if (!x || graph.random.chance(0.3)) return x && condition(graph, x);
  const choice = { ...x, type: graph.anyType(limited(graph, isPlain, 'f64 i32 i64 ui8')) };
  return op(graph, 'Where', [condition(graph, x), beside(graph, choice), beside(graph, choice)], choice);
};

const logic: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((each) => isBool(each) || (graph.opset >= 18 && isInteger(each) && isPlain(each)));
  if (!x) return undefined;
  if (isUnsigned(x) && !(graph.isPortable && x.type === 'ui16') && random.chance(0.4)) {
    const most = elementWidth(x.type) + (graph.isPortable ? -1 : 2);
    const counts = graph.fresh({ ...x, shape: graph.broadcastable(x.shape) }, between(0, most));
    return op(graph, 'BitShift', [x, counts], x, { direction: random.pick(['LEFT', 'RIGHT']) });
  }
  const name = `${isBool(x) ? '' : 'Bitwise'}${random.pick(['And', 'Or', 'Xor', 'Not'])}`;
  return op(graph, name, name.endsWith('Not') ? [x] : random.shuffle([x, beside(graph, x)]), x);
};

// prettier-ignore
export const elementwiseSteps: readonly Step[] = [
  arithmetic, arithmetic, arithmetic, arithmetic, variadic, division, power, floatFunction, floatFunction, floatFunction,
  floatFunction, sign, clip, withParameter, dropout, writtenOut, comparison, comparison, logic, logic, conversion, conversion,
];
