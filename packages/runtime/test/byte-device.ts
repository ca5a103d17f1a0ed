// A device and host programs for tests of the executor, which need no compiler.

import { tensorToNumbers, writeModule } from '@weft/module-format';
import type { ExportedFunction, Global, Instruction, TensorSpec } from '@weft/module-format';
import { readCommands } from '../src/command-table.ts';
import type { DeviceLimits, Driver } from '../src/device.ts';
import { load } from '../src/load.ts';
import type { Model } from '../src/model.ts';

/** A device whose one kernel adds 1 to each byte of its binding. It logs the tables that it replays. */
export function testDriver(tables: Uint32Array[] = [], limits: DeviceLimits = {}): Driver {
  const memory = new Uint8Array(4 << 20);
  const replay = (table: Uint32Array) => {
    tables.push(table);
    for (const command of readCommands(table)) {
      if (command.kind === 'copy') memory.copyWithin(command.target, command.source, command.source + command.size);
      else for (let item = 0; item < command.items; item++) memory[command.bindings[0] + item]++;
    }
  };
  return {
    name: 'test',
    createDevice: () => ({
      threads: 1,
      inline: true,
      notes: [],
      firstAddress: 64,
      limits,
      reserve: () => {},
      write: (address, bytes) => memory.set(bytes, address),
      replay,
      read: (ranges) => ranges.map(({ address, size }) => memory.slice(address, address + size)),
      dispose: () => {},
    }),
  };
}

export const vector: TensorSpec = { type: 'ui8', shape: [null] };
export const [length, zero, one] = [0, 1, 2];
export const none = { numbers: [], buffers: [] };
export const increment = (buffer: number): Instruction[] => [
  { op: 'own', buffer, size: length },
  { op: 'dispatch', kernel: 0, bindings: [buffer], scalars: [], items: length, itemCost: one, scratch: zero },
];

/** A function from one vector to others of its length. */
export function define(name: string, body: Instruction[], results = [0]): ExportedFunction {
  const constants: Instruction[] = [
    { op: 'const', result: zero, value: '0' },
    { op: 'const', result: one, value: '1' },
  ];
  return {
    name,
    signature: { inputs: [vector], outputs: results.map(() => vector) },
    program: { body: [...constants, ...body], yields: { numbers: results.map(() => length), buffers: results } },
  };
}

export const moduleOf = (functions: ExportedFunction[], globals: Global[] = []) =>
  writeModule([{ name: 'test', code: [], kernels: [{ name: 'increment' }], globals, functions }]);

export async function start(functions: ExportedFunction[], globals: Global[] = []) {
  const tables: Uint32Array[] = [];
  return { model: await load(moduleOf(functions, globals), { drivers: [testDriver(tables)], poison: true }), tables };
}

export const run = async (model: Model, input: number[] | Uint8Array) => (await model.run(input)).map(tensorToNumbers);
