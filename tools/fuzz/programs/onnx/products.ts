// Steps that multiply matrices and tensors.
import { elementWidth } from '@weft/module-format';
import { range } from '../../random.ts';
import { hasAxes, isFloat, type Shaped, type Value } from '../program.ts';
import { mayBeEmpty, type Size } from '../sizes.ts';
import { affordable, apply, flag, floatOption, maybe, numbers, ofRank, op, option, reals } from './builder.ts';
import type { Graph, Step, TypeTest } from './builder.ts';
import { small } from './reductions.ts';

function factors(graph: Graph): TypeTest {
  return (x) => numbers(graph, 'f64 i32 i64')(x) && (isFloat(x) || elementWidth(x.type) >= 32);
}

/** onnxruntime leaves some sums of no terms unwritten. */
const isUsable = (graph: Graph, x: Shaped): boolean => hasAxes(x) && !(graph.isPortable && mayBeEmpty(x.shape));

export function matMul(graph: Graph, a: Value, b: Value): Value {
  return op(graph, 'MatMul', [a, b], { ...a, shape: [...a.shape.slice(0, -1), ...b.shape.slice(-1)] });
}

const product: Step = (graph) => {
  const { random } = graph;
  const x = graph.choose((each) => factors(graph)(each) && isUsable(graph, each));
  if (!x) return undefined;
  const [rank, width] = [x.shape.length, affordable(graph, x.shape, 65)];
  const operand = (shape: Size[]): Value => graph.operand({ ...x, shape });
  const batch = random.chance(0.5) ? [] : graph.broadcastable(x.shape.slice(0, -2));
  const [rows, columns] = [x.shape[Math.max(rank - 2, 0)], x.shape[rank - 1]];
  if (random.chance(0.1)) return op(graph, 'MatMul', [x, operand([columns])], { ...x, shape: x.shape.slice(0, -1) });
  if (random.chance(0.05))
    return op(graph, 'MatMul', [operand([rows]), x], { ...x, shape: x.shape.toSpliced(Math.max(rank - 2, 0), 1) });
  if (random.chance(0.25))
    return op(graph, 'MatMul', [operand([...batch, width, rows]), x], {
      ...x,
      shape: x.shape.with(Math.max(rank - 2, 0), width),
    });
  const result = matMul(graph, x, operand([...batch, columns, width]));
  return random.chance(0.5) ? result : apply(graph, 'Add', result, operand([width]));
};

const gemm: Step = (graph) => {
  const x = ofRank(graph, 2, reals(graph, 'f64'));
  if (!x) return undefined;
  const [transA, transB, width] = [flag(graph), flag(graph), affordable(graph, x.shape, 65)];
  const [rows, depth] = transA ? x.shape.toReversed() : x.shape;
  const result = { ...x, shape: [rows, width] };
  const weights = graph.operand({ ...x, shape: transB ? [width, depth] : [depth, width] });
  const hasBias = graph.opset < 11 || graph.random.chance(0.7);
  const bias = hasBias ? graph.operand({ ...x, shape: graph.broadcastable(result.shape) }) : undefined;
  const attributes = {
    transA,
    transB,
    alpha: floatOption(graph, [0.5, -2, 1]),
    beta: floatOption(graph, [0, 0.25, 1]),
  };
  if (x.type !== 'f32' || graph.random.chance(0.8)) return op(graph, 'Gemm', [x, weights, bias], result, attributes);
  const activation = graph.random.pick(['Relu', 'Tanh', 'Softsign']);
  return op(graph, 'com.microsoft.FusedGemm', [x, weights, bias], result, { ...attributes, activation });
};

const fusedProduct: Step = (graph) => {
  const x = graph.choose((each) => reals(graph)(each) && each.shape.length >= 2 && isUsable(graph, each));
  if (!x) return undefined;
  const [transA, transB, width] = [flag(graph), flag(graph), affordable(graph, x.shape)];
  const [batch, matrix] = [x.shape.slice(0, -2), x.shape.slice(-2)];
  const [rows, depth] = transA ? matrix.toReversed() : matrix;
  const other = graph.operand({
    ...x,
    shape: [...graph.broadcastable(batch), ...(transB ? [width, depth] : [depth, width])],
  });
  const attributes = { transA, transB, alpha: floatOption(graph, [0.125, -3]) };
  return op(graph, 'com.microsoft.FusedMatMul', [x, other], { ...x, shape: [...batch, rows, width] }, attributes);
};

const einsum: Step = (graph) => {
  const { random } = graph;
  const x = graph.opset >= 12 ? graph.choose((each) => factors(graph)(each) && isUsable(graph, each)) : undefined;
  if (!x) return undefined;
  const batch = x.shape.slice(0, option(graph, [0, 1, 2]) ?? 0);
  const dots = batch.length > 0 ? '...' : '';
  // onnxruntime can't work out a result that has a capital letter.
  const letters = random.shuffle([...'abcijkz', graph.isPortable ? 'e' : 'B']);
  const sizes = new Map(x.shape.slice(batch.length).map((size, at) => [letters[at], size]));
  // Two axes of one size may share a letter, which takes their diagonal.
  const own = [...sizes].map(([letter, size]) =>
    random.chance(0.3) ? ([...sizes].find((each) => each[1] === size)?.[0] ?? letter) : letter,
  );
  sizes.set('n', affordable(graph, x.shape, 17));
  const others = range(random.pick([0, 1, 1, 1, 2])).map(() => random.shuffle(random.subset([...new Set(own), 'n'])));
  const terms = [own, ...others.filter((term) => term.length > 0)];
  const used = terms.flat();
  const once = used.filter((letter) => used.indexOf(letter) === used.lastIndexOf(letter)).sort();
  const stated = maybe(graph, () => random.shuffle(random.subset([...new Set(used)], 0.6)));
  const sizesOf = (term: string[]): Size[] => term.map((letter) => sizes.get(letter) ?? 1);
  const operands = terms.slice(1).map((term) => graph.operand({ ...x, shape: [...batch, ...sizesOf(term)] }));
  const equation =
    terms.map((term) => dots + term.join('')).join(',') + (stated ? ` -> ${dots}${stated.join('')}` : '');
  const inputs = [x, ...operands].map((each) => small(graph, each));
  return op(graph, 'Einsum', inputs, { ...x, shape: [...batch, ...sizesOf(stated ?? once)] }, { equation });
};

export const productSteps: readonly Step[] = [product, product, product, gemm, gemm, fusedProduct, einsum];
