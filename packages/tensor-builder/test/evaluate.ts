// Builds a function with the tensor builder, and runs it in the interpreter.
import { Interpreter } from '@weft/interpreter';
import { Block, Builder, complexType, DYNAMIC, moduleOp, print, Region, removeDeadCode } from '@weft/ir-core';
import { scalarTypeNamed, tensorType, verify, type Operation } from '@weft/ir-core';
import { tensorFromValues, tensorToNumbers, type ElementType, type Tensor as Data } from '@weft/module-format';
import { expect } from 'vitest';
import { buildFunction, type ElementType as BuilderType, type Tensor, type TensorBuilder } from '../src/index.ts';

export type Body = (parameters: Tensor[], builder: TensorBuilder) => Tensor | readonly Tensor[];

export interface Values {
  readonly shape: readonly number[];
  readonly values: readonly number[];
}

/** Complex parts are interleaved. */
export function data(type: ElementType, shape: readonly number[], values: readonly (number | bigint)[]): Data {
  return tensorFromValues(type, shape, values);
}

/** 0, 1, 2 and so on. */
export function counting(shape: readonly number[], type: ElementType = 'f32'): Data {
  return sampled(type, shape, (at) => at);
}

/** Scattered, repeatable values between -1 and 1. */
export function scattered(type: ElementType, shape: readonly number[], seed = 1): Data {
  return sampled(type, shape, (at) => Math.sin((at + 1) ** 2 * (seed + 0.37)));
}

function sampled(type: ElementType, shape: readonly number[], value: (at: number) => number): Data {
  const length = shape.reduce((a, b) => a * b, type.startsWith('complex') ? 2 : 1);
  const values = Array.from({ length }, (_, at) => value(at));
  return data(type, shape, values);
}

export function typeNamed(name: string): BuilderType {
  return scalarTypeNamed(name) ?? complexType(typeNamed(name.slice('complex<'.length, -1)));
}

/** A module whose function `main` takes tensors like `inputs`: of their sizes, or of dynamic ones. */
export function moduleOf(inputs: readonly Data[], body: Body, isDynamic = false): Operation {
  const parameters = inputs.map(({ type, shape }) => {
    return { type: tensorType(isDynamic ? shape.map(() => DYNAMIC) : shape, typeNamed(type)) };
  });
  const block = new Block();
  buildFunction(new Builder(block), { name: 'main', parameters }, (builder, given) => [body(given, builder)].flat());
  const module = moduleOp.build(new Builder(new Block()), {}, { regions: [new Region(block)] });
  verify(module);
  return module;
}

/** The IR, less what is unused. */
export function textOf(inputs: readonly Data[], body: Body, isDynamic = false): string {
  const module = moduleOf(inputs, body, isDynamic);
  removeDeadCode(module);
  return print(module);
}

export function run(inputs: readonly Data[], body: Body, isDynamic = false): Data[] {
  return new Interpreter(moduleOf(inputs, body, isDynamic)).run('main', inputs);
}

export function evaluate(inputs: readonly Data[], body: Body, isDynamic = false): Values[] {
  return run(inputs, body, isDynamic).map((result) => ({ shape: result.shape, values: tensorToNumbers(result) }));
}

/** Expects these exact results, with static shapes and with dynamic ones. */
export function check(inputs: readonly Data[], body: Body, ...expected: Values[]): void {
  for (const isDynamic of [false, true]) expect(evaluate(inputs, body, isDynamic)).toEqual(expected);
}

/** Expects each value within `tolerance` times its own magnitude, or times `floor` if that is greater. */
export function expectClose(
  actual: readonly number[],
  expected: readonly number[],
  tolerance: number,
  floor = 0,
): void {
  const isClose = (value: number, at: number): boolean =>
    Number.isFinite(expected[at]) &&
    Math.abs(value - expected[at]) <= tolerance * Math.max(Math.abs(expected[at]), floor);
  expect(actual.map((value, at) => (isClose(value, at) ? expected[at] : value))).toEqual(expected);
}

export function vector(...values: number[]): Values {
  return { shape: [values.length], values };
}
