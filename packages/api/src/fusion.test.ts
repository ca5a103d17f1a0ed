// What typical blocks cost, as JAX lowers them: dispatches, kernels and memory.
import { readFileSync } from 'node:fs';
import { readModule } from '@weft/module-format';
import { readCommands } from '@weft/runtime';
import { describe, expect, it } from 'vitest';
import { createSession, load } from './index.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.mlir`, import.meta.url), 'utf8');

async function countsOf(source) {
  const [{ kernels, functions }] = (await readModule(await createSession().compile(source))).targets;
  return {
    kernels: kernels.length,
    dispatches: functions[0].program.body.filter(({ op }) => op === 'dispatch').length,
  };
}

/** `count` encoder layers, one after another, each with weights of its own. */
function encoder(count) {
  const shapes = [[32, 32], [32, 64], [64, 32], [32]];
  const [activations, ...weights] = [[16, 32], ...shapes].map((shape) => `tensor<${shape.join('x')}xf32>`);
  const hex = (layer, length) =>
    Buffer.from(Float32Array.from({ length }, (_, at) => Math.sin(at + layer) / 8).buffer).toString('hex');
  const layers = Array.from({ length: count }, (_, layer) => [
    ...shapes.map(
      ([rows, columns = 1], at) =>
        `%w${layer}_${at} = stablehlo.constant dense<"0x${hex(layer, rows * columns)}"> : ${weights[at]}`,
    ),
    `%x${layer + 1} = call @layer(%x${layer}, ${shapes.map((_, at) => `%w${layer}_${at}`)}) : (${activations}, ${weights}) -> ${activations}`,
  ]);
  const main = `func.func @main(%x0: ${activations}) -> ${activations} {
    ${layers.flat().join('\n')}
    return %x${count} : ${activations}
  }`;
  return fixture('encoder-layer').replace('func.func public @main', `${main}\nfunc.func private @layer`);
}

/** The bytes between the lowest and the highest temporary of one call, found by a driver that only records. */
async function arenaSpanOf(source) {
  const written = [];
  const device = {
    threads: 1,
    inline: true,
    notes: [],
    firstAddress: 0,
    reserve() {},
    write() {},
    replay: (table) => written.push(...[...readCommands(table)].map(({ bindings }) => bindings.at(-1))),
    read: async (ranges) => ranges.map(({ size }) => new Uint8Array(size)),
    dispose() {},
  };
  const model = await load(await createSession().compile(source), {
    drivers: [{ name: 'wasm', createDevice: async () => device }],
  });
  await model.run(new Float32Array(16 * 32));
  return Math.max(...written) - Math.min(...written);
}

it.each(['softmax', 'layer-norm', 'dense-gelu'].flatMap((name) => [name, `dynamic-${name}`]))(
  '%s is one dispatch',
  async (name) => {
    expect(await countsOf(fixture(name))).toEqual({ kernels: 1, dispatches: 1 });
  },
);

describe('twelve equal layers', () => {
  it('make no more kernels than one', async () => {
    const [one, twelve] = [await countsOf(encoder(1)), await countsOf(encoder(12))];
    expect(one.dispatches).toBeLessThanOrEqual(10);
    expect(twelve).toEqual({ kernels: one.kernels, dispatches: 12 * one.dispatches });
  });

  it('share their temporaries', async () => {
    const [one, twelve] = [await arenaSpanOf(encoder(1)), await arenaSpanOf(encoder(12))];
    expect(one).toBeGreaterThan(0);
    expect(twelve).toBeLessThanOrEqual(1.5 * one);
  });

  it('compile to the same bytes each time', async () => {
    const [first, second] = [await createSession().compile(encoder(12)), await createSession().compile(encoder(12))];
    expect(Buffer.compare(first, second)).toBe(0);
  });
});
