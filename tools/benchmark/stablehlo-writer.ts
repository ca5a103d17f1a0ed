// Writes a StableHLO function on f32 tensors, in the spelling that JAX gives each primitive.

export type Shape = readonly number[];

export interface Value {
  readonly name: string;
  readonly shape: Shape;
}

const typeOf = (shape: Shape, element = 'f32') => `tensor<${[...shape, element].join('x')}>`;
const list = (numbers: readonly number[]) => `[${numbers.join(', ')}]`;
const axes = (shape: Shape) => [...shape.keys()];
const signature = (operands: readonly Value[], shape: Shape) =>
  `(${operands.map((operand) => typeOf(operand.shape)).join(', ')}) -> ${typeOf(shape)}`;

export class StablehloWriter {
  readonly #parameters: Value[] = [];
  readonly #lines: string[] = [];

  get operationCount(): number {
    return this.#lines.length;
  }

  parameter(shape: Shape): Value {
    const value = { name: `%arg${this.#parameters.length}`, shape };
    this.#parameters.push(value);
    return value;
  }

  constant(shape: Shape, data: Float32Array): Value {
    const hex = Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('hex').toUpperCase();
    return this.#emit(shape, `stablehlo.constant dense<"0x${hex}"> : ${typeOf(shape)}`);
  }

  scalar(value: number): Value {
    const literal = value === -Infinity ? '0xFF800000' : Math.fround(value).toExponential(8);
    return this.#emit([], `stablehlo.constant dense<${literal}> : tensor<f32>`);
  }

  unary(op: string, x: Value): Value {
    return this.#emit(x.shape, `stablehlo.${op} ${x.name} : ${typeOf(x.shape)}`);
  }

  chlo(op: string, x: Value): Value {
    return this.#emit(x.shape, `chlo.${op} ${x.name} : ${typeOf(x.shape)} -> ${typeOf(x.shape)}`);
  }

  /** Applies an elementwise op. Numbers and axes of size 1 are broadcast first. */
  binary(op: string, left: Value | number, right: Value | number): Value {
    const operands = [left, right].map((operand) => (typeof operand === 'number' ? this.scalar(operand) : operand));
    const [wider] = operands.toSorted((a, b) => b.shape.length - a.shape.length);
    const shape = axes(wider.shape).map((axis) => Math.max(...operands.map((operand) => operand.shape[axis] ?? 1)));
    const [a, b] = operands.map((x) => (x.shape.join() === shape.join() ? x : this.broadcast(x, shape, axes(x.shape))));
    return this.#emit(shape, `stablehlo.${op} ${a.name}, ${b.name} : ${typeOf(shape)}`);
  }

  /** `jnp.where(a > b, a, otherwise)`, on equal shapes. */
  whereGreater(a: Value, b: Value, otherwise: Value): Value {
    const [type, maskType] = [typeOf(a.shape), typeOf(a.shape, 'i1')];
    const mask = this.#emit(
      a.shape,
      `stablehlo.compare GT, ${a.name}, ${b.name}, FLOAT : (${type}, ${type}) -> ${maskType}`,
    );
    return this.#emit(a.shape, `stablehlo.select ${mask.name}, ${a.name}, ${otherwise.name} : ${maskType}, ${type}`);
  }

  broadcast(x: Value, shape: Shape, dims: readonly number[]): Value {
    return this.#emit(shape, `stablehlo.broadcast_in_dim ${x.name}, dims = ${list(dims)} : ${signature([x], shape)}`);
  }

  /** Adds a last axis of size 1. */
  expand(x: Value): Value {
    return this.broadcast(x, [...x.shape, 1], axes(x.shape));
  }

  reshape(x: Value, shape: Shape): Value {
    return this.#emit(shape, `stablehlo.reshape ${x.name} : ${signature([x], shape)}`);
  }

  transpose(x: Value, dims: readonly number[]): Value {
    const shape = dims.map((axis) => x.shape[axis]);
    return this.#emit(shape, `stablehlo.transpose ${x.name}, dims = ${list(dims)} : ${signature([x], shape)}`);
  }

  /** The columns of a matrix from `start` up to `end`. */
  columns(x: Value, start: number, end: number): Value {
    const shape = [x.shape[0], end - start];
    return this.#emit(shape, `stablehlo.slice ${x.name} [0:${shape[0]}, ${start}:${end}] : ${signature([x], shape)}`);
  }

  joinColumns(a: Value, b: Value): Value {
    const shape = [a.shape[0], a.shape[1] + b.shape[1]];
    return this.#emit(shape, `stablehlo.concatenate ${a.name}, ${b.name}, dim = 1 : ${signature([a, b], shape)}`);
  }

  /** Reduces the last axis. */
  reduce(op: 'add' | 'maximum', x: Value): Value {
    const initial = this.scalar(op === 'add' ? 0 : -Infinity);
    const shape = x.shape.slice(0, -1);
    return this.#emit(
      shape,
      `stablehlo.reduce(${x.name} init: ${initial.name}) applies stablehlo.${op} across dimensions = [${shape.length}]` +
        ` : ${signature([x, initial], shape)}`,
    );
  }

  /** Multiplies two matrices, or two batches of them. */
  matmul(a: Value, b: Value): Value {
    const last = a.shape.length - 1;
    const shape = a.shape.with(last, b.shape[last]);
    const batching = last === 2 ? 'batching_dims = [0] x [0], ' : '';
    return this.#emit(
      shape,
      `stablehlo.dot_general ${a.name}, ${b.name}, ${batching}contracting_dims = [${last}] x [${last - 1}], ` +
        `precision = [DEFAULT, DEFAULT] : ${signature([a, b], shape)}`,
    );
  }

  /** A channels-last convolution with an odd square filter, which keeps the image's size. */
  convolve(image: Value, filter: Value): Value {
    const shape = image.shape.with(3, filter.shape[3]);
    const pad = list([filter.shape[0] >> 1, filter.shape[0] >> 1]);
    return this.#emit(
      shape,
      `stablehlo.convolution(${image.name}, ${filter.name}) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], ` +
        `window = {pad = [${pad}, ${pad}]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}` +
        ` : ${signature([image, filter], shape)}`,
    );
  }

  /** The module whose `main` returns `result`. */
  finish(result: Value): string {
    const parameters = this.#parameters.map(({ name, shape }) => `${name}: ${typeOf(shape)}`).join(', ');
    return [
      'module @jit_main attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {',
      `  func.func public @main(${parameters}) -> (${typeOf(result.shape)} {jax.result_info = "result"}) {`,
      ...this.#lines,
      `    return ${result.name} : ${typeOf(result.shape)}`,
      '  }',
      '}\n',
    ].join('\n');
  }

  #emit(shape: Shape, text: string): Value {
    const name = `%${this.#lines.length}`;
    this.#lines.push(`    ${name} = ${text}`);
    return { name, shape };
  }
}
