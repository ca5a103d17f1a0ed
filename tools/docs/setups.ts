// What the samples of each page take for granted, and the few that no test can run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseTensor, writeNpy, writeNpz } from '@weft/tensor-io';
import { workspaceRoot } from '../release/workspace.ts';
import * as models from './models.ts';

/** A key of `given`, `unrun` or `excerpts` is a piece of text that picks out one sample of the page. */
export interface Setup {
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** These run before the first sample. */
  readonly commands?: readonly string[];
  /** Code that goes before a script, to declare what it leaves to the reader. */
  readonly given?: Readonly<Record<string, string>>;
  /** With the reason. A script is still type-checked. */
  readonly unrun?: Readonly<Record<string, string>>;
  /** Scripts that quote a few lines of a source file, and so are neither run nor type-checked. */
  readonly excerpts?: readonly string[];
  /** The samples need the tools of this target, and skip without them. */
  readonly target?: string;
}

const INSTALLS = 'It installs. `npm run check:packages` does that';
const DOWNLOADS = 'It needs the network. A stand-in has the same signature';
const HEADERS = "It is a server's configuration";
const OUTPUT = 'It shows the form of an output, for no command on the page';

const constants = (values: Readonly<Record<string, string>>): string =>
  Object.entries(values)
    .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};`)
    .join('\n');
const imported = (name: string, from: string): string => `(await import('${from}')).${name}`;
const fileBytes = (path: string): string => `new Uint8Array(${imported('readFileSync', 'node:fs')}('${path}'))`;
const compiling = (target = 'wasm'): string =>
  `weft compile model.onnx --iree-hal-target-backends=${target} -o model.weft`;
const PIXELS = 'const pixels = new Float32Array(64);';
const X = { 'x.npy': writeNpy(parseTensor('1x64xf32=1')) };
const encoder = { 'model.onnx': models.encoder };
const classifier = { 'model.onnx': models.classifier(), ...X };
const digits = Object.fromEntries(
  ['digits.mlir', 'held_out.npz'].map((name) => {
    const path = `examples/digits/${name}`;
    return [path, readFileSync(join(workspaceRoot, path))];
  }),
);
const tokens = parseTensor('1x3xi64=1');

const MANUAL: Record<string, Setup> = {
  'README.md': {
    files: encoder,
    unrun: {
      'npm install': INSTALLS,
      curl: DOWNLOADS,
      'npm run demo': 'examples/digits tests it',
      'npm run web': 'It serves until it is stopped. apps/web tests the site',
      'npm test': 'It is what runs these tests',
    },
  },
  'docs/getting-started.md': {
    files: encoder,
    unrun: { 'npm init': INSTALLS, 'npm install': INSTALLS, curl: DOWNLOADS },
  },
  'docs/from-onnxruntime.md': {
    files: encoder,
    unrun: { overrides: 'It installs transformers.js. `npm run benchmark:transformers` does that' },
  },
  'docs/from-iree.md': {},
  'docs/deploying.md': {
    files: {
      ...encoder,
      'decoder.onnx': models.decoder(['token'], 'past'),
      'main.js': "import { load } from './model/index.js'; await load();",
    },
    unrun: { 'Opener-Policy: same': HEADERS, 'Content-Security-Policy': HEADERS },
    commands: ['weft compile decoder.onnx --output-format=esm -o decoder/'],
    given: {
      'keep:': `const model = await ${imported('load', './decoder/index.js')}();
        const [token, past] = [[1], await model.upload({ type: 'f32', shape: [1], data: [0] })];`,
    },
  },
  'docs/api.md': { files: encoder, commands: [compiling()] },
  'docs/limits.md': {},
};

const REFERENCE: Record<string, Setup> = {
  'docs/installing.md': {
    unrun: Object.fromEntries(['git+file', '[0-9]', '{runtime', '{ir-core'].map((key) => [key, INSTALLS])),
  },
  'docs/command-line.md': {
    files: digits,
    unrun: { list_devices: 'What it prints depends on the machine', 'EXEC @': OUTPUT },
  },
  'docs/runtime.md': {
    unrun: { '--scale': 'It needs a checkout', '--plant': 'It needs a checkout' },
    files: {
      'model.onnx': models.classifier('image'),
      'decoder.onnx': models.decoder(['ids', 'mask', 'positions'], 'past_key_values'),
    },
    commands: [compiling()],
    given: {
      pixels: PIXELS,
      AbortSignal: `${PIXELS}\nconst inputs = { image: pixels };`,
      emptyCache: `import { compile, type Input } from 'weft';
        const model = await compile('decoder.onnx');
        const [ids, mask, positions, emptyCache] = [[1], [1], [0], [new Float32Array(0)]];`,
    },
  },
  'docs/onnx.md': {
    files: {
      ...encoder,
      'inputs.npz': await writeNpz(['input_ids', 'attention_mask', 'token_type_ids'].map((name) => [name, tokens])),
      'external.onnx': models.withExternalData,
      weights: models.WEIGHTS,
    },
    unrun: { torch_jit: OUTPUT },
    given: {
      blob: `import { compile } from 'weft';
        const [bytes, blob] = [${fileBytes('external.onnx')}, new Blob([${fileBytes('weights')}])];`,
    },
  },
  'docs/parameters.md': {
    files: {
      ...classifier,
      'external.mlir': `util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<64x2xf32>
        func.func @main() -> tensor<64x2xf32> { %w = util.global.load @w : tensor<64x2xf32>  return %w : tensor<64x2xf32> }`,
    },
    unrun: { 'error: 2 of': OUTPUT },
    given: {
      moduleBytes: `const [moduleBytes, blob] = [${fileBytes('model.weft')}, new Blob([${fileBytes('weights.safetensors')}])];`,
      openParameters: `import { createSession } from 'weft';
        const [source, save] = ['external.mlir', (file: string, blob: Blob) => console.log(file, blob.size)];
        const blobs: Record<string, Blob> = { old: new Blob([${fileBytes('weights.safetensors')}]) };`,
    },
  },
  'docs/native.md': {
    files: classifier,
    target: 'llvm-cpu',
    unrun: {
      'x86-64-v3': 'It builds for one family of processors',
      LD_PRELOAD: 'It needs a process of its own. packages/api tests the sanitiser',
    },
  },
  'docs/webgpu.md': {
    files: classifier,
    unrun: { 'npm install': INSTALLS, '--device=webgpu': 'It needs an adapter. apps/cli tests it on one' },
  },
  'docs/vulkan.md': {
    files: classifier,
    unrun: { '--device=vulkan': 'It needs a Vulkan device. apps/cli tests it on one' },
  },
};

const text = constants({ text: models.STABLEHLO, source: models.STABLEHLO });
const compiles = (target?: string): Setup => ({ given: { Session: text }, target });
const runs = (targets: string, setup?: Setup): Setup => ({
  files: { 'model.onnx': models.negation([4]) },
  commands: [compiling(targets)],
  ...setup,
});
const parsed = (source: string, dialects = imported('coreDialects', '@weft/flow-transforms')): string =>
  `const module = ${imported('parse', '@weft/ir-core')}(${source}, ${dialects});`;
const flowText = `await ${imported('createSession', 'weft')}(['--compile-to=flow']).compile(${JSON.stringify(models.ARITH)})`;
const flowModule = parsed(`new TextDecoder().decode(${flowText})`);
const executable = `${flowModule} const executable = module.body.operations.filter((op) => op.name === 'flow.executable')[0];`;
const record = (name: string, target: string): string =>
  `const ${name.toLowerCase()} = ${imported(name, join(workspaceRoot, `packages/targets/${target}/src/target.ts`))};`;

/** By folder. A package that is not here has samples that need nothing, or none. */
const PACKAGES: Record<string, Setup> = {
  api: { files: { 'model.onnx': models.classifier('images') }, given: { pixels: PIXELS } },
  compiler: { given: { Session: constants({ source: models.STABLEHLO }) } },
  diagnose: {
    given: {
      modelText: `${constants({ testText: models.SELF_CHECKING, modelText: models.STABLEHLO })}
        const inputs = [${imported('parseTensor', '@weft/tensor-io')}('4xf32=1')];`,
    },
  },
  esm: { files: classifier },
  'flow-transforms': { given: { linalgText: constants({ linalgText: models.MATMUL }) } },
  'input-conversion': {
    given: {
      module: `import { stablehloDialects } from '@weft/dialect-stablehlo';
        import { coreDialects } from '@weft/flow-transforms';
        ${parsed(JSON.stringify(models.STABLEHLO), '[...coreDialects, ...stablehloDialects]')}
        const options = new (${imported('Options', '@weft/ir-core')})(stablehloPlugin.options ?? []);`,
    },
  },
  'module-format': runs('wasm', { given: { bytes: `const bytes = ${fileBytes('model.weft')};` } }),
  ort: { files: { 'model.onnx': models.negation([1, 3]) } },
  runtime: { files: classifier, commands: [compiling()] },
  'type-conversion': { given: { module: parsed(JSON.stringify(models.ARITH.replaceAll('f32', 'f64'))) } },
  'wgsl-format': runs('webgpu', {
    given: {
      module: `const module = await ${imported('readModule', '@weft/module-format')}(${fileBytes('model.weft')});
        const [target] = module.targets;`,
    },
  }),
  'codegen/host-program': { given: { module: `${flowModule} const code: unknown[] = [];` } },
  'codegen/host-tools': { given: { sources: "const sources = ['int one = 1;'];" }, target: 'llvm-cpu' },
  'codegen/kernel-tests': {
    given: { processor: "declare const processor: import('@weft/kernel-tests').Processor;" },
    unrun: { processor: 'It declares tests, as packages/targets/wasm does' },
  },
  'codegen/schedule-core': { given: { executable } },
  'codegen/schedule-cpu': { given: { executable: executable + record('CPU', 'wasm') } },
  'codegen/schedule-gpu': { given: { executable: executable + record('GPU', 'webgpu') } },
  'dialects/linalg': { given: { module: parsed(JSON.stringify(models.MATMUL)) } },
  'drivers/core': {
    given: { memory: 'const memory = { allocate: (bytes: number) => ({ bytes }), free() {}, copy() {}, fill() {} };' },
  },
  'drivers/cuda': { given: { input: 'const input = [1];' }, unrun: { cudaDriver: 'It needs an NVIDIA GPU' } },
  'drivers/native': runs('llvm-cpu', { target: 'llvm-cpu' }),
  'drivers/vmvx': runs('vmvx'),
  'drivers/vulkan': runs('vulkan-spirv,wasm'),
  'drivers/webgpu': runs('webgpu,wasm'),
  'inputs/onnx': { files: classifier, given: { bytes: `const bytes = ${fileBytes('model.onnx')};` } },
  'inputs/stablehlo': { excerpts: ['lower('] },
  'inputs/torch': { given: { Session: constants({ source: models.TORCH }) }, excerpts: ['aten('] },
  'targets/cuda': compiles('cuda'),
  'targets/metal': compiles('metal-spirv'),
  'targets/native': compiles(),
  'targets/rocm': compiles('rocm'),
  'targets/vmvx': { given: { source: text } },
  'targets/vulkan': compiles(),
  'targets/wasm': compiles(),
  'targets/webgpu': compiles(),
};

export const SETUPS: Readonly<Record<string, Setup>> = {
  ...MANUAL,
  ...REFERENCE,
  ...Object.fromEntries(Object.entries(PACKAGES).map(([folder, setup]) => [`packages/${folder}/README.md`, setup])),
};
