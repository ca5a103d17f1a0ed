// Estimates how heavy a model's calls are, so that a driver can choose where to run them.

import { WeftError } from '@weft/module-format';
import type { ExportedFunction, StoredTarget } from '@weft/module-format';
import { LONGEST_TURN, nextTurn } from './abort.ts';
import type { Workload } from './device.ts';
import { layOutMemory } from './memory-layout.ts';
import type { MemoryLayout } from './memory-layout.ts';
import { Planner } from './planner.ts';

/** For calls whose work depends on their inputs: as if each f32 weight met 256 rows. */
const GUESSED_WORK_PER_BYTE = 64;

/** Plans each function, without a device, as far as its signature alone allows. */
export async function estimateWorkload(
  target: StoredTarget,
  parallelThreshold: number,
  signal?: AbortSignal,
): Promise<Workload> {
  const layout = layOutMemory(target.globals, { firstAddress: 0 });
  const calls: Workload[] = [];
  let turnStart = performance.now();
  for (const callee of target.functions) {
    // Each takes tens of milliseconds at most, but there may be thousands.
    if (performance.now() - turnStart > LONGEST_TURN) turnStart = await nextTurn().then(() => performance.now());
    signal?.throwIfAborted();
    calls.push(estimateCall(callee, layout, parallelThreshold));
  }
  return {
    bytes: calls.reduce((most, { bytes }) => Math.max(most, bytes), layout.arenaStart),
    work: calls.reduce((most, { work }) => Math.max(most, work), 0),
    parallel: calls.some(({ parallel }) => parallel),
  };
}

function estimateCall(callee: ExportedFunction, layout: MemoryLayout, parallelThreshold: number): Workload {
  const guess = { bytes: 0, work: layout.arenaStart * GUESSED_WORK_PER_BYTE, parallel: true };
  const shapes = callee.signature.inputs.map(({ shape }) => shape);
  if (!shapes.every((shape): shape is readonly number[] => !shape.includes(null))) return guess;
  const inputs = shapes.map((shape) => ({ shape }));
  const planner = new Planner({ callee, inputs, keep: [], occupied: [] }, layout, { threads: 2, parallelThreshold });
  try {
    const { done } = planner.plan().next();
    const { memoryEnd: bytes, work, parallel } = planner.buffers;
    return done ? { bytes, work, parallel } : { bytes, work: Math.max(work, guess.work), parallel: true };
  } catch (error) {
    // A failed check is reported by the call that meets it.
    if (error instanceof WeftError) return guess;
    throw error;
  }
}
