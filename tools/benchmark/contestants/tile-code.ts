// A bare matrix product in Wasm: one register tile over packed operands, with no packing, blocking or epilogue.
// It is the yardstick for Weft's kernels, so it shares no code with them.

export const PRODUCT = { rows: 120, depth: 384, columns: 1536 };
export const PRODUCT_FLOPS = 2 * PRODUCT.rows * PRODUCT.depth * PRODUCT.columns;

export interface Tile {
  readonly rows: number;
  /** Each of four floats. */
  readonly vectors: number;
  /** Whether it uses relaxed SIMD's multiply-add. */
  readonly fused: boolean;
}

type Code = number | readonly Code[];

/** Between them is an exit that is never taken, without which V8 hoists their loads and spills. */
const UNROLLED_STEPS = 4;

/** LEB128 with a spare high bit, so it serves as signed or unsigned. */
const number = (value: number): number[] => (value < 64 ? [value] : [(value & 0x7f) | 0x80, ...number(value >> 7)]);
const flatten = (code: Code): number[] => (typeof code === 'number' ? [code] : code.flatMap(flatten));
const sized = (...code: Code[]): Code => [number(flatten(code).length), code];
const name = (text: string): Code => sized([...new TextEncoder().encode(text)]);
const times = (count: number, code: (index: number) => Code): Code =>
  Array.from({ length: count }, (_, at) => code(at));

const [I32, V128, END] = [0x7f, 0x7b, 0x0b];
const get = (local: number): Code => [0x20, local];
const set = (local: number): Code => [0x21, local];
const advance = (local: number, bytes: number): Code => [get(local), 0x41, number(bytes), 0x6a, set(local)];
const simd = (opcode: number): Code => [0xfd, opcode < 0x80 ? opcode : [(opcode & 0x7f) | 0x80, opcode >> 7]];
const access = (opcode: number, offset: number): Code => [simd(opcode), 0, number(offset)];
const [LOAD, LOAD_SPLAT, STORE, ADD, MULTIPLY, MULTIPLY_ADD] = [0x00, 0x09, 0x0b, 0xe4, 0xe6, 0x105];

/** A module that imports `env.memory`, and exports `tile(left, right, result, leftEnd)`. */
export function tileCode({ rows, vectors, fused }: Tile): Uint8Array<ArrayBuffer> {
  const [left, right, result, leftEnd, splat] = [0, 1, 2, 3, 4];
  const column = (vector: number) => splat + 1 + vector;
  const sum = (row: number, vector: number) => column(vectors) + row * vectors + vector;
  const multiplyAdd = (row: number, vector: number): Code => {
    const [factors, total] = [[get(splat), get(column(vector))], get(sum(row, vector))];
    return [factors, fused ? [total, simd(MULTIPLY_ADD)] : [simd(MULTIPLY), total, simd(ADD)], set(sum(row, vector))];
  };
  const step = (at: number): Code => [
    times(vectors, (vector) => [get(right), access(LOAD, 16 * (at * vectors + vector)), set(column(vector))]),
    times(rows, (row) => [
      [get(left), access(LOAD_SPLAT, 4 * (at * rows + row)), set(splat)],
      times(vectors, (vector) => multiplyAdd(row, vector)),
    ]),
  ];
  const [block, loop, branchIf, equal, unequal] = [[0x02, 0x40], [0x03, 0x40], 0x0d, 0x46, 0x47];
  const body: Code = [
    [1, 1 + vectors + rows * vectors, V128],
    [block, loop],
    times(UNROLLED_STEPS, (at) => [at > 0 ? [get(left), 0x41, at, equal, branchIf, 1] : [], step(at)]),
    [advance(left, 4 * rows * UNROLLED_STEPS), advance(right, 16 * vectors * UNROLLED_STEPS)],
    [get(left), get(leftEnd), unequal, branchIf, 0, END, END],
    times(rows * vectors, (at) => [get(result), get(sum(0, at)), access(STORE, 16 * at)]),
    END,
  ];
  const sections: Code = [
    [1, sized(1, 0x60, 4, I32, I32, I32, I32, 0)],
    [2, sized(1, name('env'), name('memory'), 2, 0, 0)],
    [3, sized(1, 0)],
    [7, sized(1, name('tile'), 0, 0)],
    [10, sized(1, sized(body))],
  ];
  return Uint8Array.from(flatten([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0, sections]));
}
