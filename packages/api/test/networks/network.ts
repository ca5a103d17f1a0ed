// Builds a small ONNX model with seeded weights, and holds the CPU targets to the interpreter at phase `input`.
import { node, tensor, tensorType, writeModel, type AttributeValue } from '@weft/input-onnx/testing';
import { readModule, tensorFromValues, type Tensor } from '@weft/module-format';
import { compareResults } from '@weft/tensor-io';
import { expect } from 'vitest';
import { compile, createSession, type ModelOptions } from '../../src/index.ts';
import { sampleOtherTargets } from '../other-targets.ts';
import { interpreterFor } from '../interpreter.ts';
import { Random } from '../random.ts';

export const DATA_TYPES = { f32: 1, ui8: 2, i8: 3, i64: 7, i1: 9, f16: 10, f64: 11 };

export class Network {
  readonly random: Random;
  readonly outputs: string[] = [];
  readonly tensors: Tensor[] = [];
  private readonly nodes: Uint8Array[] = [];
  private readonly initializers: Uint8Array[] = [];
  private readonly inputs: Record<string, Uint8Array> = {};
  private readonly lines: string[] = [];

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** `names` has a name for each size that the model doesn't know. */
  input(shape: number[], names: (string | undefined)[] = [], values = this.draw(shape, 1)): string {
    const name = `x${this.tensors.length}`;
    this.inputs[name] = tensorType(shape.map((size, axis) => names[axis] ?? size));
    this.tensors.push(tensorFromValues('f32', shape, values));
    this.lines.push(`${name}: ${shape} ${names}`);
    return name;
  }

  weights(shape: number[], scale = 1, values = this.draw(shape, scale)): string {
    const name = `w${this.initializers.length}`;
    this.initializers.push(tensor(name, shape, Float32Array.from(values)));
    this.lines.push(`${name}: ${shape}`);
    return name;
  }

  bytes(shape: number[], isSigned: boolean, values = this.draw(shape, 127).map(Math.round)): string {
    const name = `w${this.initializers.length}`;
    const data = Uint8Array.from(values, (value) => (isSigned ? value : value + 128));
    this.initializers.push(tensor(name, shape, { 9: data }, isSigned ? DATA_TYPES.i8 : DATA_TYPES.ui8));
    this.lines.push(`${name}: ${shape} bytes`);
    return name;
  }

  integers(...values: number[]): string {
    const name = `w${this.initializers.length}`;
    this.initializers.push(tensor(name, [values.length], { 7: values }, DATA_TYPES.i64));
    this.lines.push(`${name} = ${values}`);
    return name;
  }

  op(type: string, operands: string[], attributes: Record<string, AttributeValue> = {}): string {
    const name = `y${this.nodes.length}`;
    this.nodes.push(node(`${name} = ${type}(${operands})`, attributes));
    this.lines.push(`${name} = ${type}(${operands}) ${JSON.stringify(attributes)}`);
    return name;
  }

  /** A list of sizes, each of which is a number or an axis of a tensor. */
  sizes(...sizes: (number | [tensor: string, axis: number])[]): string {
    const parts = sizes.map((size) =>
      typeof size === 'number'
        ? this.integers(size)
        : this.op('Shape', [size[0]], { start: size[1], end: size[1] + 1 }),
    );
    return this.op('Concat', parts, { axis: 0 });
  }

  get source(): Uint8Array {
    const outputs = Object.fromEntries(this.outputs.map((name) => [name, undefined]));
    const { inputs, nodes, initializers } = this;
    return writeModel({ opsets: { '': 23 }, inputs, outputs, nodes, initializers });
  }

  dispatchCount(): Promise<number> {
    return dispatchCountOf(this.source);
  }

  run(options?: ModelOptions): Promise<Tensor[]> {
    return run(this.source, this.tensors, options);
  }

  expectAgreement(options?: ModelOptions, error?: number): Promise<void> {
    return expectAgreement(this.source, this.tensors, options, error, this.lines.join('\n'));
  }

  private draw(shape: number[], scale: number): number[] {
    return Array.from({ length: shape.reduce((a, b) => a * b, 1) }, () => (this.random.between(-64, 64) / 64) * scale);
  }
}

export async function dispatchCountOf(source: string | Uint8Array): Promise<number> {
  const [{ functions }] = (await readModule(await createSession().compile(source))).targets;
  return functions[0].program.body.filter(({ op }) => op === 'dispatch').length;
}

async function run(
  source: string | Uint8Array,
  tensors: Tensor[],
  options: ModelOptions = { threads: 1, inline: true },
): Promise<Tensor[]> {
  const model = await compile(source, { ...options, poison: true, flags: ['--verify', ...(options.flags ?? [])] });
  try {
    return await model.run(...tensors);
  } finally {
    await model.dispose();
  }
}

export async function expectAgreement(
  source: string | Uint8Array,
  tensors: Tensor[],
  options?: ModelOptions,
  error = 1e-4,
  description?: string,
): Promise<void> {
  const expected = (await interpreterFor(source)).run('main', tensors);
  const limit = { absolute: error, relative: error };
  const limits = { f16: limit, bf16: limit, f32: limit, f64: limit };
  const check = (actual: Tensor[]) => expect(compareResults(actual, expected, limits), description).toEqual([]);
  check(await run(source, tensors, options));
  await sampleOtherTargets(source, [tensors], ([actual]) => check(actual), options?.flags);
}
