// A module of small kernels that show what the thread pool does with them.

import { writeModule } from '@weft/module-format';
import type { ExportedFunction, Instruction, TargetProgram } from '@weft/module-format';
import type { FunctionWriter } from '../src/encoder/function-writer.ts';
import { ModuleBuilder } from '../src/encoder/module-builder.ts';
import { addThreadPool, kernelSignature } from '../src/thread-pool.ts';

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

export function encode(): Uint8Array {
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

export const program: TargetProgram = {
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
export const bytes = writeModule([program]);
