// The header and the stand-in that run CUDA source on the CPU must notice what a GPU would not forgive.
import koffi from 'koffi';
import { beforeEach, expect, test } from 'vitest';
import { findsMisalignedVectors, skipWithoutHostCompiler } from '../test/host-builds.ts';
import { runSource } from '../test/processor.ts';
import { openStandIn } from '../test/stand-in.ts';

beforeEach(skipWithoutHostCompiler);

const THREADS = 128;

/** Runs two blocks, and gives each thread's `y`. */
async function run(body: string, lanes: 32 | 64 = 32): Promise<number[]> {
  const unit = `struct alignas(16) Vector { unsigned x, y, z, w; };
    extern "C" __global__ void kernel(const unsigned* in, unsigned* out) {
      __shared__ unsigned shared[${THREADS}];
      unsigned t = threadIdx.x, y = 0;
      ${body}
      out[blockIdx.x * ${THREADS} + t] = y;
    }`;
  const bindings = [false, true].map((isWritten, position) => ({ position, isWritten }));
  const entry = {
    features: [],
    image: 0,
    entryPoint: 'kernel',
    threads: THREADS,
    sharedBytes: 0,
    bindings,
    scalarCount: 0,
  };
  const launch = { groups: 2, input: new Uint8Array(64), outputBytes: 8 * THREADS };
  return [...new Int32Array((await runSource({ units: [unit], entries: [entry] }, launch, { lanes })).buffer)];
}

const eachThread = (value: (thread: number) => number) =>
  Array.from({ length: 2 * THREADS }, (_, at) => value(at % THREADS));

test.each([32, 64] as const)('shuffles reach across %i lanes', async (lanes) => {
  const sums = await run(
    'y = t; for (int mask = 1; mask < LANES; mask *= 2) y += __shfl_xor_sync(~0u, y, mask);',
    lanes,
  );
  expect(sums).toEqual(eachThread((t) => lanes * (t - (t % lanes) + (lanes - 1) / 2)));
});

test('without a barrier a neighbour on either side may read poison, in every block', async () => {
  const rotate = (barrier: string, by: number) =>
    run(`shared[t] = t; ${barrier} y = shared[(t + ${by}) % ${THREADS}];`);
  expect(await rotate('__syncthreads();', 1)).toEqual(eachThread((t) => (t + 1) % THREADS));
  for (const by of [1, THREADS - 1]) {
    const read = await rotate('', by);
    for (const start of [0, THREADS]) expect(read.slice(start + 1, start + 31)).toContain(-1);
  }
});

test.each([
  ['if (t < 64) __syncthreads();', 'only some threads reach a barrier, at line 5'],
  ['if (t & 1) __syncthreads();\nelse __syncthreads();', 'only some threads reach a barrier'],
  ['if (t != 7) y = __shfl_xor_sync(~0u, t, 1);', 'only some lanes reach a shuffle'],
  ['y = __shfl_xor_sync(~0u, t, 32);', 'a shuffle has a wrong mask'],
  ['y = 1u << t;', 'a shift is too far'],
  ['y = 1u / t;', 'a division is undefined'],
  ['y = in[1 << 18];', 'CUDA_ERROR_ILLEGAL_ADDRESS'],
])('%s fails the call', (body, fault) => expect(run(body)).rejects.toThrow(fault));

test
  .runIf(findsMisalignedVectors())
  .each(['const Vector v = *(const Vector*)(in + 2); y = v.x;', '*(Vector*)(out + 1) = Vector{t, t, t, t};'])(
  '%s is misaligned',
  (body) => expect(run(body)).rejects.toThrow('CUDA_ERROR_MISALIGNED_ADDRESS'),
);

test('the stand-in holds its callers to the rules of the API', async () => {
  const cuda = await openStandIn();
  const library = koffi.load(cuda.path);
  const call = (name: string, ...values: (bigint | number | BigUint64Array)[]): string => {
    const types = values.map((value) => (typeof value === 'object' ? 'void *' : 'uint64_t'));
    library.func(name, 'int', types)(...values);
    return cuda.misuse();
  };
  const make = (name: string, value: number): bigint => {
    const result = new BigUint64Array(1);
    expect(call(name, result, value)).toBe('');
    return result[0];
  };
  expect(call('cuDeviceGetCount', new BigUint64Array(1))).toContain('cuInit has not been called');
  call('cuInit', 0);
  const device = make('cuDeviceGet', 0);
  const context = make('cuDevicePrimaryCtxRetain', Number(device));
  expect(call('cuMemAlloc_v2', new BigUint64Array(1), 64)).toContain('no context is current');
  call('cuCtxPushCurrent_v2', context);
  const [memory, stream] = [make('cuMemAlloc_v2', 64), make('cuStreamCreate', 1)];
  expect(call('cuMemsetD8Async', memory, 0, 65, stream)).toContain("not in the GPU's memory");
  expect(call('cuMemcpyHtoDAsync_v2', memory, new BigUint64Array(1), 8, stream)).toContain('not in pinned memory');

  call('cuStreamBeginCapture_v2', stream, 1);
  expect(call('cuStreamSynchronize', stream)).toContain('a stream is being captured');
  call('cuStreamEndCapture', stream, new BigUint64Array(1));

  expect(call('cuMemsetD8Async', memory, 0, 64, stream) + call('cuMemFree_v2', memory)).toBe('');
  expect(call('cuMemFree_v2', memory)).toContain('is not allocated');
  expect(call('cuStreamSynchronize', stream)).toContain("not in the GPU's memory");
});
