// Sources of each shape that could make the compiler's time or memory grow faster than the job.
import { node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { longProgram } from '../long-program.ts';

export interface Growth {
  readonly name: string;
  /** What `source` is given for a usual model. */
  readonly usual: number;
  readonly flags?: readonly string[];
  source(count: number): string | Uint8Array;
}

export const TENSOR = 'tensor<4xf32>';

export function repeated(count: number, line: (at: number) => string, separator = '\n'): string {
  return Array.from({ length: count }, (_, at) => line(at)).join(separator);
}

/** A function of `%0` that returns the value numbered `result`. */
export function withBody(body: string, result: number): string {
  return `func.func @main(%0: ${TENSOR}) -> ${TENSOR} {\n${body}\nreturn %${result} : ${TENSOR}\n}`;
}

const step = (at: number) => `%${at + 1} = stablehlo.${at % 2 ? 'sine' : 'tanh'} %${at} : ${TENSOR}`;

function wide(count: number): string {
  const branches = repeated(
    count,
    (at) => `%c${at} = stablehlo.constant dense<${at}.5> : ${TENSOR}\n%b${at} = stablehlo.add %0, %c${at} : ${TENSOR}`,
  );
  const [names, types] = [repeated(count, (at) => `%b${at}`, ', '), repeated(count, () => TENSOR, ', ')];
  const whole = `tensor<${4 * count}xf32>`;
  const joined = `%1 = stablehlo.concatenate ${names}, dim = 0 : (${types}) -> ${whole}`;
  return `func.func @main(%0: ${TENSOR}) -> ${whole} {\n${branches}\n${joined}\nreturn %1 : ${whole}\n}`;
}

const weight = (name: string, width: number, seed: number) => {
  const values = new Float32Array(width * width);
  for (let at = 0; at < values.length; at++) values[at] = ((at * 7 + seed) % 1013) / 1013;
  return tensor(name, [width, width], values);
};

const INT64 = 7;
const integers = (name: string, ...values: number[]) => tensor(name, [values.length], { 7: values }, INT64);

/** Masked attention as DistilBERT is exported: each layer reads its sizes from its input, and reshapes with a -1. */
function transformer(layers: number): Uint8Array {
  const layer = (at: number): Uint8Array[] => {
    const [x, n] = [`x${at}`, (text: string, attributes = {}) => node(text.replaceAll('$', `l${at}_`), attributes)];
    return [
      n(`$shape = Shape(${x})`),
      n('$batch = Gather($shape, zero)'),
      n('$length = Gather($shape, one)'),
      n('$split = Concat($batch, heads)', { axis: 0 }),
      n(`$projected = MatMul(${x}, w${at})`),
      n('$parts = Reshape($projected, $split)'),
      n('$q = Transpose($parts)', { perm: [0, 2, 1, 3] }),
      n('$k = Transpose($parts)', { perm: [0, 2, 3, 1] }),
      n('$scores = MatMul($q, $k)'),
      n('$row = Concat($batch, one, one, $length)', { axis: 0 }),
      n('$mask = Reshape(mask, $row)'),
      n('$square = Shape($scores)'),
      n('$wide = Expand($mask, $square)'),
      n('$masked = Add($scores, $wide)'),
      n('$weights = Softmax($masked)'),
      n('$mixed = MatMul($weights, $q)'),
      n('$back = Transpose($mixed)', { perm: [0, 2, 1, 3] }),
      n('$join = Concat($batch, width)', { axis: 0 }),
      n('$joined = Reshape($back, $join)'),
      n(`x${at + 1} = Add($joined, ${x})`),
    ];
  };
  const sizes = [integers('zero', 0), integers('one', 1), integers('heads', -1, 2, 8), integers('width', -1, 16)];
  return writeModel({
    inputs: { x0: tensorType(['batch', 'length', 16]), mask: tensorType(['batch', 'length']) },
    outputs: { [`x${layers}`]: undefined },
    initializers: [...sizes, ...Array.from({ length: layers }, (_, at) => weight(`w${at}`, 16, at))],
    nodes: Array.from({ length: layers }, (_, at) => layer(at)).flat(),
  });
}

/** Each layer has 4 MiB. */
function heavy(layers: number): Uint8Array {
  return writeModel({
    inputs: { x0: tensorType([8, 1024]) },
    outputs: { [`x${layers}`]: undefined },
    initializers: Array.from({ length: layers }, (_, at) => weight(`w${at}`, 1024, at)),
    nodes: Array.from({ length: layers }, (_, at) => node(`x${at + 1} = MatMul(x${at}, w${at})`)),
  });
}

export const GROWTHS: readonly Growth[] = [
  { name: 'Operations of mixed layers', usual: 2000, source: longProgram },
  { name: 'Operations in one chain', usual: 2000, source: (count) => withBody(repeated(count, step), count) },
  { name: 'Branches side by side', usual: 200, source: wide },
  {
    name: 'Public functions',
    usual: 100,
    source: (count) => repeated(count, (at) => withBody(step(0), 1).replace('main', `f${at}`)),
  },
  { name: 'Layers with dynamic dims', usual: 12, source: transformer },
  {
    name: 'Layers with loose dynamic dims',
    usual: 12,
    flags: ['--iree-torch-use-strict-symbolic-shapes=false'],
    source: transformer,
  },
  { name: 'Weights of 4 MiB', usual: 20, source: heavy },
];
