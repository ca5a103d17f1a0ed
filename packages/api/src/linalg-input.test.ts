// Programs written in linalg, tensor, arith, scf and their kin, on every target.
import { formatTensorType, type Tensor } from '@weft/module-format';
import { parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { onEachTarget } from '../test/each-target.ts';
import type { Program } from '../test/linalg/program.ts';
import { MISMATCHES, PROGRAMS } from '../test/linalg/programs.ts';
import { createSession, tensorToNumbers } from './index.ts';

const tensorOf = (text: string): Tensor => parseTensor(text.replace(/^[?!]/, '').replace('index', 'i64'));

function typeOf(text: string): string {
  const [type] = text.replace(/^[?!]/, '').split('=');
  if (text.startsWith('!')) return type;
  return `tensor<${text.startsWith('?') ? type.replace(/\d+x/g, '?x') : type}>`;
}

function sourceOf({ inputs, body, outputs, globals = '' }: Program): string {
  const [arguments_, results] = [inputs.map((_, at) => 'abcdefg'[at]), outputs.map((_, at) => 'rstu'[at])];
  const types = new Map([...inputs, ...outputs].map((text, at) => [[...arguments_, ...results][at], typeOf(text)]));
  const returned = outputs.length > 0 ? `${results.map((name) => `%${name}`)} : ${outputs.map(typeOf)}` : '';
  return `${globals}
    func.func @main(${arguments_.map((name) => `%${name}: $${name}`)}) -> (${outputs.map(typeOf)}) {
      ${body}
      ${body.includes('return') ? '' : `return ${returned}`}
    }`.replace(/\$(\w)/g, (_, name: string) => types.get(name) ?? '');
}

/** Floats are compared to three decimals. */
function contents(tensor: Tensor): unknown {
  const values =
    tensor.type === 'i64' ? [...tensor.data] : tensorToNumbers(tensor).map((value) => +value.toFixed(3) + 0);
  return [formatTensorType(tensor.type, tensor.shape), values];
}

onEachTarget(({ compile, rows }) => {
  async function run(source: string, inputs: readonly string[]): Promise<Tensor[]> {
    const flags = ['--verify'];
    const model = await compile(source, { flags, threads: 1, inline: true, poison: true });
    return model.call('main', ...inputs.map(tensorOf)).finally(() => model.dispose());
  }

  test.each(rows(Object.entries(PROGRAMS)))('%s', async (_, program) => {
    const results = await run(sourceOf(program), program.inputs);
    expect(results.map(contents)).toEqual(program.outputs.map(tensorOf).map(contents));
  });

  test.each(rows(MISMATCHES))('a call with %j fails in %s', async (inputs, body, message) => {
    await expect(run(sourceOf({ inputs, body, outputs: [] }), inputs)).rejects.toThrow(message);
  });
});

test.each(Object.entries(PROGRAMS))('%s: the source reads back in both forms', async (_, program) => {
  const print = async (source: string, ...flags: string[]): Promise<string> => {
    const session = createSession();
    session.setFlags('--compile-to=start', ...flags);
    return new TextDecoder().decode(await session.compile(source));
  };
  const text = await print(sourceOf(program));
  expect(await print(text)).toBe(text);
  expect(await print(await print(text, '--mlir-print-op-generic'))).toBe(text);
});

test('an empty source is called so', async () => {
  await expect(createSession().compile('')).rejects.toThrow('the file is empty');
});

test('a case that no double holds is refused', async () => {
  const body = 'scf.index_switch %a case 9007199254740993 {} default {}';
  const source = sourceOf({ inputs: ['!index=0'], body, outputs: [] });
  await expect(createSession().compile(source)).rejects.toThrow('needs cases below 2^53');
});
