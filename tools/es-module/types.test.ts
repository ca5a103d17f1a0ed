// What a user's TypeScript makes of generated declarations.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { createEsModule, writeEsModule } from '@weft/esm';
import {
  AWKWARD_FUNCTIONS,
  AWKWARD_NAMES,
  awkwardModule,
  FUNCTIONS,
  scaling,
  temporaryFolder,
} from '@weft/esm/testing';
import { arrayConstructor, ELEMENT_TYPES } from '@weft/module-format';
import { expect, test } from 'vitest';
import { tsc } from '../release/commands.ts';

const keys = AWKWARD_NAMES.map(([, key]) => JSON.stringify(key));

const PROGRAM = `
import { load, type ArrayOf, type DeviceTensor, type Inputs, type Outputs } from './functions/index.js';
import * as awkward from './awkward/index.js';
import * as lone from './lone/index.js';
import * as external from './external/index.js';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const arrays: true[] = [${ELEMENT_TYPES.map((type) => `true as Same<ArrayOf<'${type}'>, ${arrayConstructor(type).name}>`)}];
const allNames: Same<keyof lone.Inputs, ${keys.join(' | ')}> = true;

export async function use(names: lone.Inputs) {
  const model = await load({ threads: 2, onProgress: ({ loaded, total }) => loaded / total });
  const [x, dims] = [new Float32Array(2), [1, 1]];
  const inputs = { x, ids: { shape: dims, data: new BigInt64Array(1) } } satisfies Inputs;
  const outputs: Outputs = await model.run(inputs);
  const [data, width]: [Float32Array, 2] = [outputs.doubled.data, outputs.doubled.shape[1]];
  const { doubled, same } = await model.run({ x: outputs.doubled, ids: [[1n, 2]] }, { keep: ['doubled'], donate: ['x'] });
  await model.run({ x: doubled, ids: same });
  let weights: DeviceTensor<'f32'> = await model.upload({ type: 'f32', shape: [2], data: x });
  weights = (await model.call('step', { input0: weights, input1: 0.5 }, { keep: ['output0'] })).output0;
  await model.call('count', { calls: new Int32Array(1) });
  await model.call('seven', {});
  await external.load({ parameters: { extra: ['a.irpa', new Uint8Array()] } });
  const then: Int32Array = (await (await lone.load()).run(names)).then.data;
  ${AWKWARD_FUNCTIONS.map((name) => `await (await awkward.load()).call(${JSON.stringify(name)}, names);`).join('\n')}

${[
  'model.run({ x })',
  'model.run({ ...inputs, y: x })',
  'model.run({ ...inputs, x: new Float64Array(2) })',
  'model.run({ ...inputs, x: { shape: dims, data: new Int32Array(2) } })',
  'model.run({ x, ids: new BigInt64Array(1) })',
  'model.run({ x, ids: weights })',
  'model.run({ ...inputs, x: 1 })',
  "model.run(inputs, { keep: ['x'] })",
  "model.run(inputs, { donate: ['same'] })",
  "model.call('other', {})",
  "model.call('seven', { x })",
  "model.call('count', { calls: [1] })",
  "model.upload({ type: 'f32', shape: [2], data: new Int32Array(2) })",
  "model.upload({ type: 'float32', shape: [2], data: [1, 2] })",
  'outputs.logits',
  'doubled.data',
  "load({ parameters: 'a.irpa' })",
  'external.load()',
  '(await awkward.load()).run',
]
  .map((mistake) => `  // @ts-expect-error\n  void ${mistake};`)
  .join('\n')}
}`;

const WITH_DOM = "void load({ weights: new URL('file:///a') }), load({ weights: new Blob([]) });";

test.for([
  { module: 'nodenext', moduleResolution: 'nodenext', lib: ['es2020'] },
  { module: 'esnext', moduleResolution: 'bundler', lib: ['esnext', 'dom'], exactOptionalPropertyTypes: true },
])('right uses pass and wrong ones fail under $moduleResolution, with $lib', async (options) => {
  const project = temporaryFolder();
  for (const [name, module] of Object.entries({
    functions: await createSession().compile(FUNCTIONS),
    external: await createSession().compile(scaling({ external: true })),
    awkward: await awkwardModule(),
    lone: await awkwardModule(AWKWARD_FUNCTIONS.slice(-1)),
  })) {
    await writeEsModule(join(project, name), (await createEsModule(module)).files);
  }
  const compilerOptions = { ...options, strict: true, noEmit: true, types: [], target: 'es2020' };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  writeFileSync(join(project, 'main.ts'), PROGRAM + (options.lib.includes('dom') ? WITH_DOM : ''));
  expect(await tsc([], project)).toBe('');
});
