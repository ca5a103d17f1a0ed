// Runs programs on a watched Vulkan device, under the validation layer.
import type { WatchedVulkan } from '@weft/driver-vulkan/testing';
import type { Device, Driver } from '@weft/runtime';
import { expect, onTestFinished } from 'vitest';
import { createSession, load } from '../src/index.ts';
import type { Input, LoadOptions, Model } from '../src/index.ts';
import { spelt } from './stablehlo-programs.ts';

export function build(source: string, ...flags: string[]): Promise<Uint8Array> {
  return createSession(['--iree-hal-target-backends=vulkan-spirv,wasm', ...flags]).compile(spelt(source));
}

/** The test fails if the layer has anything to say when the model is disposed. */
export async function loadOn(
  { driver }: Pick<WatchedVulkan, 'driver'>,
  module: Uint8Array,
  options: LoadOptions = {},
): Promise<Model> {
  const model = await load(module, { device: 'vulkan', drivers: [driver], ...options });
  onTestFinished(() => model.dispose());
  return model;
}

/** The device of a model, for what the runtime never asks of one. */
export async function deviceOn({ driver }: WatchedVulkan, module: Uint8Array): Promise<Device> {
  const made: Device[] = [];
  const createDevice: Driver['createDevice'] = async (...request) => (made[0] = await driver.createDevice(...request));
  await loadOn({ driver: { ...driver, createDevice } }, module);
  return made[0];
}

/** A call by name, with its arguments. */
type Call = readonly [name: string, ...inputs: Input[]];

/** Makes the calls in order on both, with poisoned memory, and expects equal results. */
export async function expectAsOnWasm(gpu: WatchedVulkan, module: Uint8Array, calls: readonly Call[]): Promise<void> {
  const [model, reference] = [await loadOn(gpu, module, { poison: true }), await load(module, { device: 'wasm' })];
  onTestFinished(() => reference.dispose());
  for (const [at, [name, ...inputs]] of calls.entries())
    expect(await model.call(name, ...inputs), `call ${at}, of ${name}`).toEqual(await reference.call(name, ...inputs));
}

export const SQUARES = `func.func @main(%x: <?xi32>) -> <?xi32> {
  %y = hlo.multiply %x, %x : <?xi32>
  return %y : <?xi32>
}`;

/** Runs `SQUARES`, and checks each element. */
export async function expectSquares(model: Model, length: number): Promise<void> {
  const [{ data }] = await model.run(new Int32Array(length).map((_, at) => at + length));
  const wrong = (data as Int32Array).findIndex((value, at) => value !== Math.imul(at + length, at + length));
  expect([data.length, wrong]).toEqual([length, -1]);
}

/** Two products, of which the second needs the first in `chained`, and does not in `apart`. */
export const PRODUCTS = `
  func.func @chained(%x: <?x8xf32>, %w: <8x8xf32>) -> <?x8xf32> {
    %h = hlo.dot %x, %w : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
    %y = hlo.dot %h, %w : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
    return %y : <?x8xf32>
  }
  func.func @apart(%x: <?x8xf32>, %w: <8x8xf32>, %v: <8x8xf32>) -> (<?x8xf32>, <?x8xf32>, <?x8xf32>, <8x8xf32>) {
    %y = hlo.dot %x, %w : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
    %z = hlo.dot %x, %v : (<?x8xf32>, <8x8xf32>) -> <?x8xf32>
    return %y, %z, %x, %w : <?x8xf32>, <?x8xf32>, <?x8xf32>, <8x8xf32>
  }`;
