// Steps that compute with a tensor's sizes. The compiler follows such values as formulas, and works them out on the host.

import { tensorFromValues, type ElementType } from '@weft/module-format';
import { range } from '../../random.ts';
import { hasAxes, isFloat, isUnsigned, type Value } from '../program.ts';
import { derived, isStatic, volume } from '../sizes.ts';
import { anyAxis, apply, flag, isPlain, list, maybe, op, scalar, sizeList, unknownSize, words } from './builder.ts';
import type { Graph, Step } from './builder.ts';
import { cast } from './elementwise.ts';
import { reduce, small } from './reductions.ts';

/** One whose sizes are dynamic, if there is any. */
function measured(graph: Graph): Value | undefined {
  return graph.choose((x) => isPlain(x) && !isStatic(x.shape)) ?? graph.choose((x) => isPlain(x) && hasAxes(x));
}

const measurement: Step = (graph) => {
  const x = measured(graph);
  if (!x || graph.random.chance(0.3)) return x && op(graph, 'Size', [x], { type: 'i64', shape: [] });
  const [start, end] = range(2).map(() => maybe(graph, () => graph.random.between(-6, 6), 15));
  return op(graph, 'Shape', [x], { type: 'i64', shape: [x.shape.slice(start, end).length] }, { start, end });
};

/** A size that the generator follows too, so that later steps can build on a tensor that has it. */
const computedSize: Step = (graph) => {
  const { random } = graph;
  const x = measured(graph);
  if (!x) return undefined;
  let size = x.shape[anyAxis(graph, x)];
  let value = sizeList(graph, [size]);
  for (const amount of range(random.between(1, 3)).map(() => random.pick([1, 2, 2, 3, 5, -2]))) {
    const formulas: Record<string, (n: number) => number> = {
      Add: (n) => n + amount,
      Sub: (n) => n - amount,
      Mul: (n) => n * amount,
      Div: (n) => Math.trunc(n / amount),
      ...(graph.opset >= 12 && { Mod: (n) => ((n % amount) + amount) % amount, Max: (n) => Math.max(n, amount) }),
    };
    const name = random.pick(Object.keys(formulas));
    [size, value] = [derived([size], formulas[name]), graph.structural(apply(graph, name, value, amount))];
  }
  const shape = [derived([size], Math.abs)];
  if (volume(shape) > graph.capacity) return undefined;
  const sizes = graph.structural(apply(graph, 'Abs', value));
  return op(graph, 'Expand', [graph.operand({ ...x, shape: [] }), sizes], { ...x, shape });
};

/** Beyond these, 32 bits wrap, a double rounds, and 64 bits wrap. */
const LARGE = [2n ** 31n - 1n, 2n ** 32n + 3n, 2n ** 53n + 1n, -(2n ** 62n), 2n ** 63n - 1n];

function constantLike(graph: Graph, { type, shape }: Value): Value {
  const { random } = graph;
  const own = random.chance(0.5) || !isStatic(shape) ? [] : shape;
  const element = (): number | bigint => {
    if (isFloat({ type })) return random.pick([0.5, 1.5, 2, 3, -0.25, 8]);
    if (random.chance(0.15)) return type === 'i64' ? random.pick(LARGE) : type === 'i32' ? 2 ** 30 + 1 : 127;
    return random.pick(isUnsigned({ type }) ? [1, 2, 3, 7, 16] : [1, 2, 2, 3, 7, 16, -2, -5]);
  };
  return graph.constant(tensorFromValues(type, own, range(volume(own)).map(element)));
}

/** `x`, `earlier` and the result are vectors of one length. */
function nextFormula(graph: Graph, x: Value, earlier: readonly Value[]): Value {
  const { random, isPortable } = graph;
  const peers = earlier.filter(({ type }) => type === x.type);
  const other = (): Value => (random.chance(0.4) ? random.pick(peers) : constantLike(graph, x));
  const binary = (names: string): Value => op(graph, random.pick(words(names)), random.shuffle([x, other()]), x);
  const isWide = ['i32', 'i64', 'f32'].includes(x.type);
  const conversion = (): Value => {
    const type = random.pick<ElementType>(['i64', 'i64', 'i32', 'i32', 'f32', 'f32', 'i8', 'ui8', 'ui32', 'ui64']);
    return cast(graph, random.chance(0.1) ? cast(graph, x, 'i1') : x, type);
  };
  const selection = (): Value => {
    const test = op(graph, random.pick(words('Equal Less GreaterOrEqual')), [x, other()], { ...x, type: 'i1' });
    return op(graph, 'Where', [test, other(), other()], x);
  };
  const remainder = (): Value => {
    const fmod = isFloat(x) || (isPortable && x.type.endsWith('64') ? undefined : flag(graph));
    return op(graph, 'Mod', [x, constantLike(graph, x)], x, { fmod });
  };
  const total = (): Value =>
    apply(graph, 'Sub', x, reduce(graph, `Reduce${random.pick(words('Sum Prod Max Min Mean'))}`, small(graph, x), [0]));
  const reversal = (): Value => op(graph, 'Slice', [x, ...[-1, -9, 0, -1].map((each) => list(graph, [each]))], x);
  const running = (): Value => op(graph, 'CumSum', [x, scalar(graph, 'i64', 0)], x, { exclusive: flag(graph) });
  const functions = isFloat(x) ? 'Floor Ceil Round Neg' : isUnsigned(x) ? 'Sign' : 'Abs Neg Sign';
  return random.pick([
    () => binary('Add Sub Mul'),
    // onnxruntime's vector code misorders some integers of 64 bits.
    () => binary(isPortable && x.type.endsWith('64') ? 'Sub' : 'Max Min'),
    () => apply(graph, 'Div', x, constantLike(graph, x)),
    () => apply(graph, 'Div', x, isPortable && !isFloat(x) ? 3 : other()),
    () => apply(graph, random.pick(words(functions)), x),
    ...[conversion, conversion, remainder, reversal],
    ...(isWide ? [selection, selection, total, running] : []),
    ...(graph.opset >= 18 && !isFloat(x) ? [() => binary('BitwiseAnd BitwiseOr BitwiseXor')] : []),
  ])();
}

/** A longer computation, which the generator doesn't follow. Its result is a value, and may be a shape too. */
const formula: Step = (graph) => {
  const x = graph.opset >= 14 ? measured(graph) : undefined;
  if (!x) return undefined;
  const values = [op(graph, 'Shape', [x], { type: 'i64', shape: [x.shape.length] })];
  for (let count = graph.random.between(2, 7); count > 0; count--)
    values.unshift(nextFormula(graph, values[0], values));
  if (graph.random.chance(0.5)) return values[0];
  const sizes = graph.structural(apply(graph, 'Mod', cast(graph, values[0], 'i64'), 4));
  return [values[0], op(graph, 'ConstantOfShape', [sizes], { type: 'f32', shape: x.shape.map(unknownSize) })];
};

export const sizeSteps: readonly Step[] = [measurement, computedSize, formula, formula, formula, formula];
