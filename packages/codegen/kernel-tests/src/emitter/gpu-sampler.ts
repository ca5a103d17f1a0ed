// Kernels for tests that read what a GPU's compiler makes, and can't run it.

import { buildGpuKernel, type ArithmeticOp, type GpuKernel } from '@weft/kernel-ir';

const EXACT: readonly ArithmeticOp[] = ['sqrt', 'abs', 'floor', 'ceil', 'trunc', 'roundEven'];
const ESTIMATES: readonly ArithmeticOp[] = ['quickExp2', 'quickRsqrt', 'quickReciprocal', 'quickLogistic'];

/** Each reads its first binding and writes its second, in one workgroup of 128 threads. */
export function sampleKernel(name: keyof typeof SAMPLES): GpuKernel {
  return buildGpuKernel({ name, threads: 128, bindingCount: 2, scalarCount: 1 }, SAMPLES[name]);
}

const SAMPLES = {
  /** Calls every function that a header would declare. */
  functions(b, { thread, bindings: [input, output] }) {
    let slot = 0;
    const next = () => b.add(thread, 128 * slot++);
    for (const type of ['f32', 'f64'] as const) {
      const [x, y] = [b.load(type, input, next()), b.load(type, input, next())];
      const results = [...EXACT, ...(type === 'f32' ? ESTIMATES : [])].map((op) => b.apply(op, x));
      results.push(b.apply('copysign', x, y), b.mulAdd(x, y, x), b.apply('exp', x));
      for (const result of results) b.store(type, output, next(), result);
    }
    const word = b.load('i32', input, next());
    for (const op of ['clz', 'ctz', 'popcount'] as const) b.store('i32', output, next(), b.apply(op, word));
    b.store('f16', output, next(), b.apply('sqrt', b.load('f16', input, next())));
  },

  /** Nothing here may be fused, estimated or flushed. */
  exact(b, { thread, bindings: [input, output] }) {
    const [x, y, z] = [0, 128, 256].map((start) => b.load('f32', input, b.add(thread, start)));
    b.store('f32', output, thread, b.apply('sqrt', b.div(b.add(b.mul(x, y), z), x)));
  },

  /** A product and a quotient of f16, each of which must be exact in f32 before it is rounded. */
  halves(b, { thread, bindings: [input, output] }) {
    const [x, y] = [0, 128].map((start) => b.load('f16', input, b.add(thread, start)));
    b.store('f16', output, thread, b.mul(b.load('f32', input, b.add(thread, 128)), x));
    b.store('f16', output, b.add(thread, 128), b.div(x, y));
  },

  /** Gives each thread the four words of the thread whose number differs in bit 6 and, by a shuffle, in the scalar's bits. */
  sharing(b, { thread, bindings: [input, output], scalars: [mask] }) {
    const [memory, own, other] = [b.shared(512), b.mul(thread, 4), b.mul(b.xor(thread, 64), 4)];
    const lanes = [0, 1, 2, 3];
    const words = lanes.map((lane) => b.load('i32', input, b.add(own, lane)));
    lanes.forEach((lane) => b.store('i32', memory, b.add(own, lane), words[lane]));
    b.barrier();
    const swapped = lanes
      .map((lane) => b.load('i32', memory, b.add(other, lane)))
      .map((word) => b.exchange(word, mask));
    lanes.forEach((lane) => b.store('i32', output, b.add(own, lane), swapped[lane]));
  },

  /** Stores half a word between two loads of a word. If the scalar is 0 they are one word, and the loads differ. */
  punning(b, { thread, bindings: [input, output], scalars: [offset] }) {
    const before = b.load('i32', output, thread);
    b.store('i16', output, b.add(b.mul(thread, 2), offset), b.load('i16', input, thread));
    b.store('i32', output, b.add(thread, 128), b.xor(before, b.load('i32', output, thread)));
  },
} satisfies Record<string, Parameters<typeof buildGpuKernel>[1]>;
