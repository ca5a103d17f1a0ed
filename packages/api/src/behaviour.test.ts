// Small programs whose right values are known, on every target.
import { formatTensorType, tensorBytes, tensorFromBytes, type Tensor } from '@weft/module-format';
import { parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { ELEMENTWISE, SUBNORMAL } from '../test/behaviour/elementwise.ts';
import { PROGRAMS } from '../test/behaviour/programs.ts';
import { onEachTarget } from '../test/each-target.ts';
import { tensorToNumbers, type Model } from './index.ts';

const typeOf = ({ type, shape }: Tensor): string => `tensor<${formatTensorType(type, shape)}>`;

/** A form in which `toEqual` tells 0 from -0, takes any NaN for another, and loses no digit of an `i64`. */
function contents(tensor: Tensor): unknown {
  return [typeOf(tensor), tensor.type.endsWith('i64') ? [...tensor.data] : tensorToNumbers(tensor)];
}

/** A vector five times over, so that its values meet whole SIMD vectors as well as the ragged end. */
function repeated(tensor: Tensor): Tensor {
  const bytes = Uint8Array.from(new Array<number[]>(5).fill([...tensorBytes(tensor)]).flat());
  return tensorFromBytes(tensor.type, [5 * tensor.shape[0]], bytes);
}

function constant(tensor: Tensor): string {
  const hex = Buffer.from(tensorBytes(tensor)).toString('hex');
  return `stablehlo.constant dense<${hex && `"0x${hex}"`}> : ${typeOf(tensor)}`;
}

/** `body` takes `%a`, `%b`, ... and defines `%r`, `%s`, ...; `$a` stands for the type of `%a`. */
function program(body: string, inputs: readonly Tensor[], outputs: readonly Tensor[], areConstant = false): string {
  const [arguments_, results] = [inputs.map((_, at) => 'abcd'[at]), outputs.map((_, at) => 'rstu'[at])];
  const tensors = Object.fromEntries(
    [...arguments_, ...results].map((name, at) => [name, [...inputs, ...outputs][at]]),
  );
  const signature = areConstant ? '' : arguments_.map((name) => `%${name}: $${name}`);
  return `func.func @main(${signature}) -> (${outputs.map(typeOf)}) {
    ${areConstant ? arguments_.map((name) => `%${name} = ${constant(tensors[name])}`).join('\n') : ''}
    ${body}
    return ${results.map((name) => `%${name}`)} : ${outputs.map(typeOf)}
  }`.replace(/\$(\w)/g, (_, name: string) => typeOf(tensors[name]));
}

onEachTarget(({ compile, rows, keepsSubnormals }) => {
  async function using(source: string, use: (model: Model) => Promise<void>): Promise<void> {
    const model = await compile(source, { poison: true });
    await use(model).finally(() => model.dispose());
  }

  /** The compiler must fold constants to what the kernels would give, so each program is tried both ways. */
  async function check(body: string, inputs: readonly Tensor[], outputs: readonly Tensor[]): Promise<void> {
    const before = inputs.map(contents);
    for (const areConstant of [false, true]) {
      await using(program(body, inputs, outputs, areConstant), async (model) => {
        const results = await model.run(...(areConstant ? [] : inputs));
        expect(results.map(contents), areConstant ? 'on constants' : 'on arguments').toEqual(outputs.map(contents));
      });
    }
    expect(inputs.map(contents), 'the arguments afterwards').toEqual(before);
  }

  test.each([...rows(ELEMENTWISE), ...(keepsSubnormals ? SUBNORMAL : [])])('%s of %s', (op, ...texts) => {
    const tensors = texts.map((text) => repeated(parseTensor(`${text.split(' ').length}x${text}`)));
    const operands = tensors.slice(1).map((_, at) => 'abc'[at]);
    const body = `%r = stablehlo.${op} ${operands.map((name) => `%${name}`)} : (${operands.map((name) => `$${name}`)}) -> $r`;
    return check(body, tensors.slice(0, -1), tensors.slice(-1));
  });

  test.each(rows(PROGRAMS))('$name', ({ body, inputs, outputs }) => {
    const [given, expected] = [inputs, outputs].map((texts) => texts.map((text) => parseTensor(text)));
    return check(body, given, expected);
  });

  const ROWS = 'tensor<?x2xf32>';
  const ADD = `func.func @main(%a: ${ROWS}, %b: ${ROWS}) -> (${ROWS}, ${ROWS}, ${ROWS}) {
    %sum = stablehlo.add %a, %b : ${ROWS}
    return %sum, %sum, %a : ${ROWS}, ${ROWS}, ${ROWS}
  }`;

  test('one model takes sizes that grow, shrink and vanish, and leaves earlier results alone', () =>
    using(ADD, async (model) => {
      const inputs = [3, 0, 40_000, 1, 3].map((rows) => Float32Array.from({ length: 2 * rows }, (_, at) => at + rows));
      const results: Tensor[][] = [];
      for (const data of inputs) results.push(await model.run(data, data));
      inputs.forEach((data, call) => {
        const sums = `${data.map((value) => 2 * value)}`;
        expect(results[call].map((result) => `${result.data}`)).toEqual([sums, sums, `${data}`]);
      });
    }));

  test('results share no memory with each other or with arguments', () =>
    using(ADD, async (model) => {
      const data = Float32Array.of(1, 2);
      const [first, second, third] = await model.run(data, data);
      first.data[0] = third.data[0] = 99;
      expect([second.data[0], data[0]]).toEqual([2, 1]);
    }));

  test('wrong arguments are refused, and the next call works', () =>
    using(ADD, async (model) => {
      const [one, two] = [parseTensor('1x2xf32=1 2'), parseTensor('2x2xf32=0')];
      await expect(model.run(one)).rejects.toThrow('expected 2 arguments, but got 1');
      await expect(model.run(one, parseTensor('1x3xf32=0'))).rejects.toThrow(/\?x2xf32.*1x3xf32/);
      await expect(model.run(one, parseTensor('1x2xi32=0'))).rejects.toThrow(/f32.*i32/);
      await expect(model.run(one, two)).rejects.toThrow(/\b1\b.*\b2\b|\b2\b.*\b1\b/);
      expect(tensorToNumbers((await model.run(one, one))[0])).toEqual([2, 4]);
    }));
});
