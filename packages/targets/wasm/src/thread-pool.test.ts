// The thread pool and the runtime's Wasm driver are two halves of one protocol, so they are tested together.

import { execFileSync } from 'node:child_process';
import { writeModule } from '@weft/module-format';
import type { ExportedFunction, Instruction, TargetProgram } from '@weft/module-format';
import { load } from '@weft/runtime';
import type { LoadOptions } from '@weft/runtime';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { FunctionWriter } from './encoder/function-writer.ts';
import { ModuleBuilder } from './encoder/module-builder.ts';
import { addThreadPool, kernelSignature } from './thread-pool.ts';

const [argumentWords, begin, end, scratch, previous] = [0, 1, 2, 3, 4];

/** Each is the body of a loop over the i32 elements of one binding, and is given the element's address. */
const kernels: Record<string, (code: FunctionWriter, element: number) => void> = {
  // The sum passes through scratch, so threads that shared theirs would mix up values.
  increment(code, element) {
    code.get(scratch).get(element).memory('i32.load').i32(1).op('i32.add').memory('i32.atomic.store');
    code.get(element).get(scratch).memory('i32.atomic.load').memory('i32.store');
  },
  // Finishes only once two threads are inside it, and then traps on the thread that its element names, if any.
  rendezvous(code, element) {
    const arrivals = () => code.get(argumentWords).memory('i32.load');
    arrivals().i32(1).memory('i32.atomic.rmw.add', 8).op('drop');
    code.loop((again) => arrivals().memory('i32.atomic.load', 8).i32(2).op('i32.lt_u').brIf(again));
    // The scratch of thread 0 follows the 64 bytes of the binding, and that of thread 1 follows that.
    arrivals().get(element).memory('i32.load').i32(64).op('i32.mul').op('i32.add').get(scratch).op('i32.eq');
    code.if(() => code.op('unreachable'));
  },
  // Adds 1 to the element if its thread has run no item yet, and traps unless `previous` is the one noted in scratch.
  resume(code, element) {
    code.get(previous).i32(0).op('i32.lt_s');
    code.if(
      () => code.get(element).get(element).memory('i32.load').i32(1).op('i32.add').memory('i32.store'),
      () =>
        code
          .get(scratch)
          .memory('i32.load')
          .get(previous)
          .op('i32.ne')
          .if(() => code.op('unreachable')),
    );
    code.get(scratch).get(begin).tee(previous).memory('i32.store');
  },
  reciprocal(code, element) {
    code.get(element).i32(1).get(element).memory('i32.load').op('i32.div_s').memory('i32.store');
  },
};

function encode(): Uint8Array {
  const module = new ModuleBuilder();
  for (const [name, body] of Object.entries(kernels)) {
    const code = module.function(name, kernelSignature);
    const element = code.local('i32');
    code.loop((again) => {
      code.get(argumentWords).memory('i32.load').get(begin).i32(4).op('i32.mul').op('i32.add').set(element);
      body(code, element);
      code.get(begin).i32(1).op('i32.add').tee(begin).get(end).op('i32.lt_u').brIf(again);
    });
    module.addToTable(code);
  }
  addThreadPool(module);
  return module.encode().bytes;
}

/** Runs a kernel in place, `repeats` times, on all but the last `spare` elements of a vector. */
function define(name: string, kernel: string, repeats = 1, spare = 0): ExportedFunction {
  const [length, zero, one, upper, unused, items, counter] = [0, 1, 2, 3, 4, 5, 6];
  const none = { numbers: [], buffers: [] };
  const index = Object.keys(kernels).indexOf(kernel);
  const dispatch: Instruction = {
    op: 'dispatch',
    kernel: index,
    bindings: [0],
    scalars: [],
    items,
    itemCost: one,
    scratch: one,
  };
  const body: Instruction[] = [
    ...[0, 1, repeats, spare].map((value, index): Instruction => ({
      op: 'const',
      result: zero + index,
      value: `${value}`,
    })),
    { op: 'sub', result: items, left: length, right: unused },
    {
      op: 'for',
      counter,
      lower: zero,
      upper,
      step: one,
      initial: none,
      results: none,
      loop: { body: [dispatch], yields: none },
    },
  ];
  const vectors = [{ type: 'i32', shape: [null] }] as const;
  return {
    name,
    signature: { inputs: vectors, outputs: vectors },
    program: { body, yields: { numbers: [length], buffers: [0] } },
  };
}

const program: TargetProgram = {
  name: 'wasm',
  code: [
    { features: ['from-the-future'], bytes: Uint8Array.of(0) },
    { features: ['simd'], bytes: encode() },
  ],
  kernels: Object.keys(kernels).map((name) => ({ name })),
  globals: [],
  functions: [
    define('main', 'increment'),
    define('repeat', 'increment', 20_000),
    define('rendezvous', 'rendezvous', 1, 1),
    define('reciprocal', 'reciprocal'),
    define('resume', 'resume', 500),
  ],
};
const bytes = writeModule([program]);

async function start(options: LoadOptions) {
  const model = await load(bytes, { parallelThreshold: 0, poison: true, ...options });
  onTestFinished(() => model.dispose());
  expect(model).toMatchObject(options);
  return model;
}

const ramp = (length: number, first = 0) => Int32Array.from({ length }, (_, index) => first + index);
const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

describe.each([true, false])('inline = %s', (inline) => {
  test('calls of one size leave the arguments and results of earlier ones alone', async () => {
    const model = await start({ inline, threads: 1 });
    const inputs = [0, 10, 20].map((first) => ramp(2000, first));
    const results = [];
    for (const input of inputs) results.push((await model.run(input))[0].data);
    expect([...inputs, ...results]).toEqual([0, 10, 20, 1, 11, 21].map((first) => ramp(2000, first)));
  });

  test.each([1, 2])('each of %i threads is told its last item, but not one of an earlier dispatch', async (threads) => {
    const model = await start({ inline, threads });
    const [{ data }] = await model.call('resume', new Int32Array(1009));
    expect(data[0]).toBe(500);
    expect(data.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(500 * threads);
  });

  test.each([1, 2, 4])('%i threads run every item once, as memory grows', async (threads) => {
    const model = await start({ inline, threads });
    for (const length of [0, 1, 2, 17, 1009, 600_001]) {
      const [{ data }] = await model.run(ramp(length));
      expect([data.length, data.findIndex((value, index) => value !== index + 1)]).toEqual([length, -1]);
    }
    // Together these tables overflow the room for them, so the first must be uploaded again.
    for (const length of [37, 5, 3, 37]) {
      expect((await model.call('repeat', ramp(length)))[0].data).toEqual(ramp(length, 20_000));
    }
  });

  test.each([1, 2])('a trap fails its call alone, on %i threads', async (threads) => {
    const model = await start({ inline, threads });
    for (const input of [[0], ramp(100, -50), new Int32Array(100)]) {
      await expect(model.call('reciprocal', input)).rejects.toThrow('reciprocal: the kernel reciprocal trapped');
      expect((await model.run(ramp(100)))[0].data).toEqual(ramp(100, 1));
    }
  });

  test('a helper sleeps when idle, wakes for work, and outlives a trap on either thread', async () => {
    const model = await start({ inline, threads: 2 });
    for (const trapping of [1, 2, 2, 1]) {
      await expect(model.call('rendezvous', [trapping, trapping, 0])).rejects.toThrow('rendezvous trapped');
      await pause(20);
      expect((await model.call('rendezvous', [0, 0, 0]))[0].data).toEqual(Int32Array.of(0, 0, 2));
    }
  });

  test('addresses reach past 2 GiB, and a model that needs more than 4 is refused', async () => {
    const after = (size: number) => writeModule([{ ...program, globals: [{ name: 'untouched', size }] }]);
    const model = await load(after(3 * 2 ** 30), { inline, threads: inline ? 1 : 2, parallelThreshold: 0 });
    onTestFinished(() => model.dispose());
    expect((await model.run(ramp(100)))[0].data).toEqual(ramp(100, 1));
    await expect(load(after(2 ** 32), { inline })).rejects.toThrow('out of memory: 4099 MiB are needed');
  });

  test('an idle model uses no processor time, and only a pending call keeps Node alive', () => {
    const script = `
      import { readFileSync } from 'node:fs';
      import { load } from '@weft/runtime';
      const model = await load(readFileSync(0), { inline: ${inline}, threads: 3, parallelThreshold: 0 });
      await model.run([1, 2]);
      await new Promise((resume) => setTimeout(resume, 100));
      const before = process.cpuUsage();
      await new Promise((resume) => setTimeout(resume, 300));
      const busy = process.cpuUsage(before).user > 50_000;
      model.run([1, 2]).then(([{ data }]) => console.log(busy, data.join()));`;
    const flags = ['--import=tsx', '--conditions=weft-source', '--input-type=module', '--eval', script];
    const output = execFileSync(process.execPath, flags, { input: bytes, cwd: import.meta.dirname, timeout: 60_000 });
    expect(String(output)).toBe('false 2,3\n');
  });
});

test('the wait is alone in its function, as Node 20 needs', () => {
  const code = Buffer.from(encode()).toString('hex');
  // The body's size, no locals, two parameters and a timeout, then the wait, a drop and the end.
  expect(code.match(/.{16}fe010200.{4}/g)).toEqual(['0d00' + '20002001427f' + 'fe010200' + '1a0b']);
});
