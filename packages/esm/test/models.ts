// Small models for the tests of ES modules, and folders to write them in.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSession } from '@weft/api';
import { readModule, writeModule, type TargetProgram } from '@weft/module-format';
import { onTestFinished } from 'vitest';

/** It lasts as long as the test. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'weft-esm-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Functions with every kind of argument and result. */
export const FUNCTIONS = `
  func.func @main(%x: tensor<?x2xf32> {weft.name = "x"}, %ids: tensor<?x?xi64> {weft.name = "ids"})
      -> (tensor<?x2xf32> {weft.name = "doubled"}, tensor<?x?xi64> {weft.name = "same"}) {
    %y = stablehlo.add %x, %x : tensor<?x2xf32>
    return %y, %ids : tensor<?x2xf32>, tensor<?x?xi64>
  }
  func.func @step(%w: tensor<2xf32> {tf.aliasing_output = 0 : i32}, %by: tensor<f32>) -> tensor<2xf32> {
    %wide = stablehlo.broadcast_in_dim %by, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %next = stablehlo.add %w, %wide : tensor<2xf32>
    return %next : tensor<2xf32>
  }
  func.func @count(%calls: tensor<1xi32> {weft.name = "calls"}) -> (tensor<1xi32> {weft.mutates = 0 : i64}) {
    %one = stablehlo.constant dense<1> : tensor<1xi32>
    %next = stablehlo.add %calls, %one : tensor<1xi32>
    return %next : tensor<1xi32>
  }
  func.func @seven() -> tensor<i32> {
    %seven = stablehlo.constant dense<7> : tensor<i32>
    return %seven : tensor<i32>
  }`;

/** Gives x × [1, …, 8], where that is a constant, + `extra::bias` if asked. */
export function scaling({ external = false } = {}): string {
  const type = 'tensor<8xf32>';
  return `
    ${external ? `util.global private @bias = #flow.parameter.named<"extra"::"bias"> : ${type}` : ''}
    func.func @main(%x: ${type} {weft.name = "x"}) -> (${type} {weft.name = "y"}) {
      %scale = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : ${type}
      %scaled = stablehlo.multiply %x, %scale : ${type}
      ${external ? `%bias = util.global.load @bias : ${type}\n%y = stablehlo.add %scaled, %bias : ${type}` : ''}
      return ${external ? '%y' : '%scaled'} : ${type}
    }`;
}

const CODE = 'globalThis.escaped = true';

/** Each name in a model, with the key that it gets among the inputs. Among the outputs, `input` reads `output`. */
export const AWKWARD_NAMES: readonly (readonly [name: string | undefined, key: string])[] = [
  [undefined, 'input0_'],
  ['', 'input1'],
  ['twice', 'twice'],
  ['twice', 'input3'],
  ...[
    ...[
      'input0',
      'output0',
      '__proto__',
      'constructor',
      'toString',
      'then',
      'new',
      'shape',
      'data',
      '0',
      'é😀',
      '\ud800',
    ],
    ...[`"+(${CODE})+"`, `'+(${CODE})+'`, `\`\${${CODE}}\``, `*/${CODE};/*`, `</script><script>${CODE}</script>`],
    ...[`\n${CODE}`, `\r${CODE}`, `\u2028${CODE}`, '\\', '@deprecated', '$&'],
  ].map((name) => [name, name] as const),
];

export const AWKWARD_FUNCTIONS = ['then', '__proto__', 'dispose', `*/"\n${CODE}</script>`];

/** Functions that return their arguments. The names are put in afterwards, since the compiler would drop some. */
export async function awkwardModule(functions = AWKWARD_FUNCTIONS): Promise<Uint8Array> {
  const [values, types] = [AWKWARD_NAMES.map((_, at) => `%x${at}`), AWKWARD_NAMES.map(() => 'tensor<?xi32>')];
  const source = `func.func @main(${values.map((value) => `${value}: ${types[0]}`)}) -> (${types}) {
    return ${values} : ${types}
  }`;
  const module = await readModule(await createSession(['--iree-input-type=stablehlo']).compile(source));
  const [target] = module.targets;
  const specs = AWKWARD_NAMES.map(([name]) => ({ name, type: 'i32' as const, shape: [null], dimNames: [name ?? ''] }));
  const renamed: TargetProgram = {
    ...target,
    code: await Promise.all(target.code.map(async (each) => ({ ...each, bytes: await module.read(each.bytes) }))),
    globals: [],
    functions: functions.map((name) => ({
      ...target.functions[0],
      name,
      signature: { inputs: specs, outputs: specs },
    })),
  };
  return writeModule([renamed]);
}
