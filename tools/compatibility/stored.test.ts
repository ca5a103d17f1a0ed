// Every stored module must open and give its stored results. To mend a failure here, change the code, never the files.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { LoadOptions } from '@weft/api';
import { skipWithoutVulkan } from '@weft/driver-vulkan/testing';
import { skipWithoutGpu } from '@weft/driver-webgpu/testing';
import { FORMAT_VERSION, readModule, writeModule } from '@weft/module-format';
import { compareTensors, type Tolerance } from '@weft/tensor-io';
import { describe, expect, test, type TestContext } from 'vitest';
import { DIGESTS, digestsOf, namesIn, STORED } from './folders.ts';
import { effectsOf, tensorOf, type Effects, type StoredCall } from './stored-calls.ts';

if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');

const EXACT = { absolute: 0, relative: 0 };
const TOLERANCE: Tolerance = { f16: EXACT, bf16: EXACT, f32: { absolute: 1e-7, relative: 2e-6 }, f64: EXACT };

const THREADED = { threads: 2, inline: false, parallelThreshold: 0 };
/** With a signal, tables run through other entry points of a module's code. */
const ABORTABLE = { ...THREADED, signal: new AbortController().signal };
const WAYS: Readonly<Record<string, readonly LoadOptions[]>> = {
  wasm: [{ inline: true }, { inline: true, relaxedSimd: false }, { ...THREADED, relaxedSimd: false }, ABORTABLE],
  'llvm-cpu': [{ inline: true }, THREADED, ABORTABLE],
};

async function skipUnlessItRuns(target: string, context: TestContext): Promise<void> {
  if (target === 'webgpu') await skipWithoutGpu(context);
  if (target === 'vulkan-spirv') skipWithoutVulkan(context);
  const isItsMachine = process.platform === 'linux' && process.arch === 'x64';
  if (target === 'llvm-cpu' && !isItsMachine) context.skip('the stored native code is for x86-64 Linux');
}

/** `actual`, with each result that is near enough replaced by the one expected, so that a diff shows only what is wrong. */
function withinTolerance(actual: Effects, expected: Effects): Effects {
  const results = actual.results?.map((result, at) => {
    const wanted = expected.results?.[at];
    return wanted && !compareTensors(tensorOf(result), tensorOf(wanted), TOLERANCE) ? wanted : result;
  });
  return { ...actual, results };
}

const programs = namesIn(STORED).flatMap((version) => namesIn(join(STORED, version)).map((name) => [version, name]));

describe.each(programs)('%s/%s', (version, name) => {
  const folder = join(STORED, version, name);
  const calls: StoredCall[] = JSON.parse(readFileSync(join(folder, 'calls.json'), 'utf8'));
  const parameterFiles = namesIn(folder).filter((file) => file.startsWith('parameters.'));

  test('is as it was stored', () => {
    expect(digestsOf(folder)).toBe(readFileSync(join(folder, DIGESTS), 'utf8'));
  });

  test.for(namesIn(folder).filter((file) => file.endsWith('.weft')))('%s runs', async (file, context) => {
    const [target, module] = [basename(file, '.weft'), readFileSync(join(folder, file))];
    expect(`v${(await readModule(module)).version}`).toBe(version);
    await skipUnlessItRuns(target, context);
    for (const way of WAYS[target] ?? [{}]) {
      for (const parameters of parameterFiles.length > 0 ? parameterFiles : [undefined]) {
        const options = { ...way, device: target, poison: true, parameters: parameters && join(folder, parameters) };
        const effects = await effectsOf(module, calls, options);
        expect(
          effects.map((each, at) => withinTolerance(each, calls[at].expected)),
          JSON.stringify({ ...way, parameters }),
        ).toEqual(calls.map(({ expected }) => expected));
      }
    }
  });
});

describe('what a later Weft might add is passed over', () => {
  const folder = join(STORED, `v${FORMAT_VERSION}/network`);
  const calls: StoredCall[] = JSON.parse(readFileSync(join(folder, 'calls.json'), 'utf8'));

  test.for(namesIn(folder).filter((file) => file.endsWith('.weft')))('beside %s', async (file, context) => {
    const module = await readModule(readFileSync(join(folder, file)));
    const [stored] = module.targets;
    await skipUnlessItRuns(stored.name, context);
    const target = {
      ...stored,
      code: await Promise.all(stored.code.map(async (each) => ({ ...each, bytes: await module.read(each.bytes) }))),
      globals: await Promise.all(
        stored.globals.map(async (each) => ({
          ...each,
          contents: each.contents && (await module.read(each.contents)),
        })),
      ),
      functions: stored.functions.map((each) => ({ ...each, laterHint: true })),
    };
    const unknown = { features: ['later-feature'], bytes: Uint8Array.of(1, 2, 3) };
    const later = writeModule([
      { ...target, name: 'later-target', code: [unknown] },
      { ...target, code: [unknown] },
      { ...target, code: [unknown, ...target.code] },
    ]);
    const effects = await effectsOf(later, calls, { trusted: true, parameters: join(folder, 'parameters.irpa') });
    expect(effects.map((each, at) => withinTolerance(each, calls[at].expected))).toEqual(
      calls.map(({ expected }) => expected),
    );
  });
});
