// Without strict shapes, a dynamic size may be a broadcasting 1. That must give ONNX's results, and cost next to nothing.
import { node, tensor, tensorType, writeModel, type AttributeValue } from '@weft/input-onnx/testing';
import { elementCount, readModule, tensorFromValues, tensorToNumbers, type Tensor } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { compile, createSession } from './index.ts';

const LOOSE = '--iree-torch-use-strict-symbolic-shapes=false';
const [INT64, WIDTH, DEPTH] = [7, 32, 8];

type Shapes = Readonly<Record<string, readonly (number | string)[]>>;

const wave = (length: number, seed: number): Float32Array =>
  Float32Array.from({ length }, (_, at) => Math.sin(at * 1.7 + seed) / 2);

/** Writes a graph an op at a time. Each method gives the name of its result. */
class Graph {
  private readonly nodes: Uint8Array[] = [];
  private readonly initializers: Uint8Array[] = [];

  op(type: string, inputs: string[], attributes: Record<string, AttributeValue> = {}): string {
    const name = `v${this.nodes.length}`;
    this.nodes.push(node(`${name} = ${type}(${inputs.join()})`, attributes));
    return name;
  }

  weights(...shape: number[]): string {
    const seed = this.initializers.length;
    this.initializers.push(tensor(`c${seed}`, shape, wave(elementCount(shape), seed)));
    return `c${seed}`;
  }

  integers(...values: number[]): string {
    const name = `c${this.initializers.length}`;
    this.initializers.push(tensor(name, [values.length], { 7: values }, INT64));
    return name;
  }

  /** A shape of numbers, and of sizes that `[tensor, axis]` names. */
  shape(...sizes: (number | [string, number])[]): string {
    const parts = sizes.map((size) =>
      typeof size === 'number'
        ? this.integers(size)
        : this.op('Shape', [size[0]], { start: size[1], end: size[1] + 1 }),
    );
    return this.op('Concat', parts, { axis: 0 });
  }

  write(inputs: Shapes, outputs: string[]): Uint8Array {
    return writeModel({
      inputs: Object.fromEntries(Object.entries(inputs).map(([name, shape]) => [name, tensorType(shape)])),
      outputs: Object.fromEntries(outputs.map((name) => [name, undefined])),
      nodes: this.nodes,
      initializers: this.initializers,
    });
  }
}

function heads(graph: Graph, x: string, count: number): string {
  const product = graph.op('MatMul', [x, graph.weights(WIDTH, count * DEPTH)]);
  const biased = graph.op('Add', [product, graph.weights(count * DEPTH)]);
  const split = graph.op('Reshape', [biased, graph.shape([x, 0], [x, 1], count, DEPTH)]);
  return graph.op('Transpose', [split], { perm: [0, 2, 1, 3] });
}

function attend(graph: Graph, [queries, keys, values]: string[], mask: string): string {
  const scores = graph.op('MatMul', [queries, graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] })]);
  const weights = graph.op('Softmax', [graph.op('Add', [graph.op('Mul', [scores, graph.weights()]), mask])]);
  return graph.op('Transpose', [graph.op('MatMul', [weights, values])], { perm: [0, 2, 1, 3] });
}

function finishLayer(graph: Graph, x: string, context: string): string {
  const sum = graph.op('Add', [graph.op('MatMul', [context, graph.weights(WIDTH, WIDTH)]), x]);
  return graph.op('LayerNormalization', [sum, graph.weights(WIDTH), graph.weights(WIDTH)]);
}

/** As BERT is exported. */
function encoder(layers: number, shapes: Shapes): Uint8Array {
  const graph = new Graph();
  const mask = graph.op('Unsqueeze', ['mask', graph.integers(1, 2)]);
  let x = graph.op('Add', ['words', 'kinds']);
  for (let layer = 0; layer < layers; layer++) {
    const context = attend(graph, [heads(graph, x, 4), heads(graph, x, 4), heads(graph, x, 4)], mask);
    x = finishLayer(graph, x, graph.op('Reshape', [context, graph.shape([context, 0], [context, 1], WIDTH)]));
  }
  return graph.write(shapes, [x]);
}

/** As Llama is exported: with positions, grouped queries, a cache whose every tensor has its own sizes, and a sliced mask. */
function decoder(layers: number, shapes: Shapes): Uint8Array {
  const graph = new Graph();
  const caches: string[] = [];
  const cached = (past: string, fresh: string): string => {
    const all = graph.op('Concat', [past, fresh], { axis: 2 });
    caches.push(all);
    const groups = graph.op('Unsqueeze', [all, graph.integers(2)]);
    const repeated = graph.op('Expand', [groups, graph.shape([all, 0], 2, 2, [all, 2], DEPTH)]);
    return graph.op('Reshape', [repeated, graph.shape([all, 0], 4, [all, 2], DEPTH)]);
  };
  let x = 'words';
  for (let layer = 0; layer < layers; layer++) {
    const [queries, fresh] = [4, 2].map((count) => graph.op('Mul', [heads(graph, x, count), 'positions']));
    const [keys, values] = [cached(`keys${layer}`, fresh), cached(`values${layer}`, heads(graph, x, 2))];
    const mask = graph.op('Slice', ['mask', graph.integers(0), graph.shape([keys, 2]), graph.integers(3)]);
    const context = attend(graph, [queries, keys, values], mask);
    x = finishLayer(graph, x, graph.op('Reshape', [context, graph.shape([x, 0], [x, 1], -1)]));
  }
  return graph.write(shapes, [x, ...caches]);
}

const ENCODER: Shapes = { words: ['b', 's', WIDTH], kinds: ['b', 's', WIDTH], mask: ['b', 's'] };

function decoderShapes(layers: number): Shapes {
  const names = Array.from({ length: layers }, (_, layer) => [`keys${layer}`, `values${layer}`]).flat();
  const caches = Object.fromEntries(names.map((name) => [name, ['b', 2, 'p', DEPTH]]));
  return { words: ['b', 's', WIDTH], positions: ['b', 1, 's', DEPTH], mask: ['b', 1, 's', 't'], ...caches };
}

async function costOf(source: Uint8Array, ...flags: string[]): Promise<{ dispatches: number; gathers: number }> {
  const text = new TextDecoder().decode(await createSession([...flags, '--compile-to=flow']).compile(source));
  const [{ functions }] = (await readModule(await createSession(flags).compile(source))).targets;
  const dispatches = functions[0].program.body.filter(({ op }) => op === 'dispatch').length;
  return { dispatches, gathers: text.split('tensor.extract ').length - 1 };
}

async function resultsOf(source: Uint8Array, calls: readonly Shapes[], ...flags: string[]): Promise<Tensor[][]> {
  const model = await compile(source, { flags, threads: 1, inline: true });
  try {
    const results: Tensor[][] = [];
    for (const call of calls) {
      const shapes = Object.values(call) as number[][];
      const inputs = shapes.map((shape, at) => tensorFromValues('f32', shape, [...wave(elementCount(shape), at)]));
      results.push(await model.run(...inputs));
    }
    return results;
  } finally {
    await model.dispose();
  }
}

/** The oracle is the same graph with each call's sizes written into it, where no broadcast is in doubt. */
async function expectAsStatic(write: (shapes: Shapes) => Uint8Array, open: Shapes, calls: Shapes[]): Promise<void> {
  const actual = await resultsOf(write(open), calls, LOOSE);
  for (const [at, call] of calls.entries()) {
    const [expected] = await resultsOf(write(call), [call], '--iree-hal-target-backends=vmvx');
    expect(actual[at].map(({ shape }) => shape)).toEqual(expected.map(({ shape }) => shape));
    const [got, wanted] = [actual[at], expected].map((results) => results.flatMap(tensorToNumbers));
    const errors = got.map((value, position) => Math.abs(value - wanted[position]));
    expect(Math.max(0, ...errors), JSON.stringify(call)).toBeLessThan(1e-4);
  }
}

/** `open` with numbers for its names, and then other shapes for some inputs. */
function sized(open: Shapes, sizes: Record<string, number>, others: Shapes = {}): Shapes {
  const shapes = Object.entries(open).map(([name, shape]) => [name, shape.map((size) => sizes[size] ?? size)]);
  return { ...Object.fromEntries(shapes), ...others };
}

describe('an encoder', () => {
  it('takes the dispatches that it does with strict shapes, and no gather', async () => {
    const source = encoder(3, ENCODER);
    const strict = await costOf(source);
    expect(strict).toEqual({ dispatches: 19, gathers: 0 });
    expect(await costOf(source, LOOSE)).toEqual(strict);
  });

  it('broadcasts any input whose size is 1', async () => {
    const others: Shapes[] = [
      {},
      { mask: [1, 19] },
      { mask: [3, 1] },
      { kinds: [1, 1, WIDTH] },
      { words: [3, 1, WIDTH], kinds: [1, 19, WIDTH] },
      { words: [1, 19, WIDTH], kinds: [1, 19, WIDTH] },
    ];
    const calls = others.map((each) => sized(ENCODER, { b: 3, s: 19 }, each));
    await expectAsStatic((shapes) => encoder(2, shapes), ENCODER, [...calls, sized(ENCODER, { b: 1, s: 1 })]);
  });

  it('refuses sizes that neither match nor are 1', async () => {
    const call = sized(ENCODER, { b: 3, s: 5 }, { mask: [2, 5] });
    await expect(resultsOf(encoder(1, ENCODER), [call], LOOSE)).rejects.toThrow("can't be broadcast");
  });
});

describe('a decoder', () => {
  it('takes no more dispatches for a further layer than with strict shapes', async () => {
    const [short, long] = [2, 3].map((layers) => decoder(layers, decoderShapes(layers)));
    for (const flags of [[], [LOOSE]]) {
      const [fewer, more] = [await costOf(short, ...flags), await costOf(long, ...flags)];
      expect([more.dispatches - fewer.dispatches, more.gathers]).toEqual([11, 0]);
    }
  });

  it('takes caches of unlike lengths, and broadcasts any input whose size is 1', async () => {
    const open = decoderShapes(2);
    const others: Shapes[] = [
      {},
      { positions: [1, 1, 1, DEPTH] },
      { mask: [1, 1, 1, 1] },
      { keys1: [2, 2, 3, DEPTH], values1: [2, 2, 3, DEPTH] },
    ];
    const calls = others.map((each) => sized(open, { b: 2, s: 5, p: 14, t: 19 }, each));
    const steps = [sized(open, { b: 1, s: 1, p: 0, t: 1 }), sized(open, { b: 1, s: 1, p: 18, t: 19 })];
    await expectAsStatic((shapes) => decoder(2, shapes), open, [...calls, ...steps]);
  });

  it('refuses positions that are more than its tokens', async () => {
    const open = decoderShapes(1);
    const call = sized(open, { b: 1, s: 1, p: 2, t: 3 }, { positions: [1, 1, 4, DEPTH] });
    await expect(resultsOf(decoder(1, open), [call], LOOSE)).rejects.toThrow(/can't be/);
  });
});

it('stretches a single key over the scores of a longer mask', async () => {
  const write = (shapes: Shapes): Uint8Array => {
    const graph = new Graph();
    return graph.write(shapes, [attend(graph, ['queries', 'keys', 'values'], 'mask')]);
  };
  const open = { queries: ['b', 2, 's', 16], keys: [2, 2, 't', 16], values: [2, 2, 't', 16], mask: ['b', 1, 's', 't'] };
  const others: Shapes[] = [{ keys: [2, 2, 1, 16] }, { queries: [1, 2, 1, 16] }, { mask: [1, 1, 9, 1] }];
  expect(await costOf(write(open), LOOSE)).toEqual({ dispatches: 1, gathers: 0 });
  await expectAsStatic(
    write,
    open,
    others.map((each) => sized(open, { b: 2, s: 9, t: 21 }, each)),
  );
});

it('fuses attention whose values have a batch of their own, as those of a cached encoder do', async () => {
  const write = (shapes: Shapes): Uint8Array => {
    const graph = new Graph();
    return graph.write(shapes, [attend(graph, ['queries', 'keys', 'values'], 'mask')]);
  };
  const cache = ['b', 2, 't', 16];
  const open = { queries: ['b', 2, 's', 16], keys: cache, values: cache, mask: ['b', 1, 1, 't'] };
  const others: Shapes[] = [
    {},
    { values: [1, 2, 21, 16] },
    { queries: [1, 2, 9, 16], keys: [1, 2, 21, 16], mask: [1, 1, 1, 21] },
  ];
  expect(await costOf(write(open), LOOSE)).toEqual({ dispatches: 1, gathers: 0 });
  await expectAsStatic(
    write,
    open,
    others.map((each) => sized(open, { b: 3, s: 9, t: 21 }, each)),
  );
});

it('stretches an op that depends on its position after it has been applied', async () => {
  const write = (shapes: Shapes): Uint8Array => {
    const graph = new Graph();
    return graph.write(shapes, [graph.op('Add', [graph.op('Trilu', ['x']), 'y'])]);
  };
  await expectAsStatic(write, { x: ['m', 'n'], y: ['m', 'n'] }, [{ x: [1, 4], y: [3, 4] }]);
});

it('adds tensors of any sizes that broadcast in one dispatch, empty ones too', async () => {
  const write = (shapes: Shapes): Uint8Array => {
    const graph = new Graph();
    return graph.write(shapes, [graph.op('Add', [graph.op('Mul', [graph.op('Tanh', ['x']), 'y']), 'z'])]);
  };
  const open = { x: ['m', 'n'], y: ['m', 'n'], z: ['n'] };
  const others: Shapes[] = [
    {},
    { x: [1, 1] },
    { x: [3, 1], y: [1, 37] },
    { x: [1, 1], y: [3, 1] },
    { x: [1, 37], y: [0, 1] },
  ];
  expect(await costOf(write(open), LOOSE)).toEqual({ dispatches: 1, gathers: 0 });
  await expectAsStatic(
    write,
    open,
    others.map((each) => sized(open, { m: 3, n: 37 }, each)),
  );
});

it('does not repeat a product by weights for each row that it is broadcast to', async () => {
  const graph = new Graph();
  const sum = graph.op('Add', [graph.op('Relu', [graph.op('MatMul', ['x', graph.weights(WIDTH, WIDTH)])]), 'y']);
  const source = graph.write({ x: ['m', WIDTH], y: ['n', WIDTH] }, [sum]);
  expect(await costOf(source, LOOSE)).toEqual({ dispatches: 2, gathers: 0 });
});
