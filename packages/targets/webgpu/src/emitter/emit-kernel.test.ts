import { buildGpuKernel, type KernelBuilder, type Value } from '@weft/kernel-ir';
import { expect, test } from 'vitest';
import { emitKernel } from './emit-kernel.ts';

function sourceOf(body: (b: KernelBuilder, x: Value) => Value): string {
  const kernel = buildGpuKernel(
    { name: 'k', threads: 64, bindingCount: 1, scalarCount: 0 },
    (b, { thread, bindings }) => b.store('f32', bindings[0], thread, body(b, b.load('f32', bindings[0], thread))),
  );
  return emitKernel(kernel, []).source;
}

/** The expressions that are left once casts, and constants that a workgroup shares, are set aside. */
function workOf(body: (b: KernelBuilder, x: Value) => Value): string[] {
  return [...sourceOf(body).matchAll(/let v\d+ = (.*);/g)]
    .map(([, text]) => text.replaceAll(/\bv\d+/g, 'v'))
    .filter((text) => !/^(bitcast<|i32\(-?\d+\)$|\d+[if]$)|launch\.zero/.test(text));
}

test('what models spend their time on stays short', () => {
  expect(workOf((b, x) => b.mulAdd(x, x, x))).toEqual(['fma(v, v, v)']);
  expect(workOf((b, x) => b.div(x, 8))).toEqual(['v * 0.125f']);
  expect(workOf((b, x) => b.max(x, 0))).toHaveLength(2);
  expect(workOf((b, x) => b.min(x, 6))).toHaveLength(4);
  const logistic = workOf((b, x) => b.apply('quickLogistic', x));
  expect(logistic).toContain('exp2(v)');
  expect(logistic.length).toBeLessThanOrEqual(7);
  const half = (b: KernelBuilder, x: Value) => b.convert(b.bitcast(x, 'i32'), 'i16');
  expect(workOf((b, x) => b.fromBits('bf16', half(b, x))).length).toBeLessThanOrEqual(3);
  expect(workOf((b, x) => b.fromBits('f16', half(b, x))).length).toBeLessThanOrEqual(10);
});

test('a long function is written once, and leans on no loose builtin', () => {
  const source = sourceOf((b, x) => b.apply('pow', b.apply('sin', x), b.apply('pow', b.apply('cos', x), b.div(x, 3))));
  const names = [...source.matchAll(/^fn (\w+)/gm)].map(([, name]) => name);
  expect(names.toSorted()).toEqual(['cos_f32_', 'div_f32_', 'main', 'pow_f32_', 'quadrant_f32_', 'sin_f32_']);
  expect(source).not.toMatch(/\b(sin|cos|pow|exp|exp2|log|log2)\(/);
});
