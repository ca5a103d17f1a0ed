// Every template of the CPU schedules.
import { describe } from 'vitest';
import type { Processor } from '../processor.ts';
import { testAttention } from './attention.ts';
import { dispatchChecks } from './check-dispatch.ts';
import { testElementwise } from './elementwise.ts';
import { testOrdered } from './ordered.ts';
import { testProducts } from './products.ts';
import { testReductions } from './reductions.ts';

/** Each size is tried on a dynamic kernel, and one in `staticEvery` on a kernel of its own. */
export function testSchedules(processor: Processor, staticEvery = 1): void {
  const checks = dispatchChecks(processor, staticEvery);
  describe('elementwise', () => testElementwise(checks));
  describe('reductions', () => testReductions(checks));
  describe('ordered', () => testOrdered(checks));
  describe('products', () => testProducts(checks));
  describe('attention', () => testAttention(checks));
}
