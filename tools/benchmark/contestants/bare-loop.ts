// The limit as a contestant: a bare matrix product on one thread, with whichever register tile is fastest here.
import { Random } from '../random.ts';
import { compete } from './contestant.ts';
import { PRODUCT, tileCode, type Tile } from './tile-code.ts';

/** Those that fill the 16 vector registers of x64, and two for the 32 of ARM. */
const SHAPES = [
  [4, 2],
  [2, 4],
  [3, 3],
  [6, 2],
  [4, 4],
  [8, 2],
];

/** Enough for the engine to optimise a tile, and for one of them to go undisturbed. */
const TRIALS = 15;

const { rows: M, depth: K, columns: N } = PRODUCT;
const [LEFT, RIGHT, RESULT, END] = [0, M * K, M * K + K * N, M * K + K * N + M * N].map((floats) => 4 * floats);

function productBy(tile: Tile, memory: WebAssembly.Memory): () => void {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(tileCode(tile)), { env: { memory } });
  const run = exports.tile as (left: number, right: number, result: number, leftEnd: number) => void;
  const [leftPanel, rightPanel] = [4 * tile.rows * K, 16 * tile.vectors * K];
  return () => {
    let result = RESULT;
    for (let right = RIGHT; right < RESULT; right += rightPanel) {
      for (let left = LEFT; left < RIGHT; left += leftPanel, result += 16 * tile.rows * tile.vectors) {
        run(left, right, result, left + leftPanel);
      }
    }
  };
}

compete(async () => {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(END / 65536) });
  new Float32Array(memory.buffer).set(new Random(1).floats(RESULT / 4, 1));
  const products = SHAPES.flatMap(([rows, vectors]) => [false, true].map((fused) => ({ rows, vectors, fused })))
    .filter((tile) => WebAssembly.validate(tileCode(tile)))
    .map((tile) => productBy(tile, memory));

  let best = { product: products[0], time: Infinity };
  for (let trial = 0; trial < TRIALS; trial++) {
    for (const product of products) {
      const start = performance.now();
      product();
      const time = performance.now() - start;
      if (time < best.time) best = { product, time };
    }
  }
  const result = { type: 'f32', shape: [1], data: new Float32Array(memory.buffer, RESULT, 1) } as const;
  return { run: async () => (best.product(), result) };
});
