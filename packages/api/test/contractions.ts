// Contractions in linalg, on small integers, and their results on the interpreter.
import type { Tensor } from '@weft/module-format';
import { expect } from 'vitest';
import { compile } from '../src/index.ts';

const arrays = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  i32: Int32Array,
  i64: BigInt64Array,
} as const;

/** Narrow floats are passed as f32, and converted in a dispatch of their own. */
type Element = keyof typeof arrays | 'f16' | 'bf16';

export interface Case {
  /** The size of each loop, by its name. Those that the result lacks are summed. */
  readonly loops: Readonly<Record<string, number>>;
  /** How each tensor is indexed, as `m,k k,n m,n`. An index may be a sum, such as `2*h+i`. */
  readonly maps: string;
  /** Which operand, if any, is a constant. */
  readonly constant?: 0 | 1;
  /** The loops whose sizes are known only at run time. */
  readonly dynamic?: string;
  readonly types?: readonly [operand: Element, sum: Element, widening?: string];
  /** Starts the sums from an argument, and adds a second result that is `tanh` of them plus a bias. */
  readonly epilogue?: boolean;
}

/** Small integers, so that sums are exact in any order and every result can be compared bit for bit. */
const valuesOf = (count: number, seed: number): number[] =>
  Array.from({ length: count }, (_, at) => ((Math.imul(at + 1, 0x9e3779b1 + seed) ** 2 % 1009) % 7) - 3);

export function programOf({ loops, maps, constant, dynamic = '', types = ['f32', 'f32'], epilogue }: Case) {
  const [element, sum, widening] = types;
  const names = Object.keys(loops);
  const indices = maps.split(' ').map((map) => map.split(','));
  const sizeOf = (index: string): number =>
    index.split('+').reduce((size, term) => {
      const [name, factor = 1] = term.split('*').reverse();
      return size + (loops[name] - 1) * Number(factor);
    }, 1);
  const typeOf = (index: readonly string[], type: string) =>
    `tensor<${[...index.map((each) => (dynamic.includes(each) ? '?' : sizeOf(each))), type].join('x')}>`;
  const mapOf = (index: readonly string[], over = names) => `affine_map<(${over.join()}) -> (${index.join()})>`;
  const generic = (operands: string, accesses: (readonly string[])[], body: string, type: string, over = names) => {
    const kinds = over.map((name) => (accesses.at(-1)?.includes(name) ? '"parallel"' : '"reduction"'));
    const attributes = `indexing_maps = [${accesses.map((index) => mapOf(index, over)).join()}], iterator_types = [${kinds.join()}]`;
    return `linalg.generic {${attributes}} ${operands} { ${body} } -> ${type}`;
  };

  const parameters: string[] = [];
  const inputs: {
    type: keyof typeof arrays;
    shape: number[];
    data: InstanceType<(typeof arrays)[keyof typeof arrays]>;
  }[] = [];
  const lines: string[] = [];
  const define = (name: string, index: readonly string[], type: Element, isConstant = false) => {
    const shape = index.map(sizeOf);
    const values = valuesOf(
      shape.reduce((count, size) => count * size, 1),
      2 * name.charCodeAt(1),
    );
    const passed = type === 'f16' || type === 'bf16' ? 'f32' : type;
    const data = passed === 'i64' ? BigInt64Array.from(values, BigInt) : arrays[passed].from(values);
    const source = passed === type ? name : `${name}_wide`;
    if (isConstant) {
      const hex = Array.from(new Uint8Array(data.buffer), (byte) => byte.toString(16).padStart(2, '0')).join('');
      lines.push(`${source} = arith.constant dense<${hex && `"0x${hex}"`}> : ${typeOf(index, passed)}`);
    } else {
      parameters.push(`${source}: ${typeOf(index, passed)}`);
      inputs.push({ type: passed, shape, data });
    }
    if (passed !== type)
      lines.push(`${name} = arith.truncf ${source} : ${typeOf(index, passed)} to ${typeOf(index, type)}`);
  };

  const [left, right, out] = indices;
  const result = typeOf(out, sum);
  const kind = sum.startsWith('i') ? 'i' : 'f';
  define('%a', left, element, constant === 0);
  define('%b', right, element, constant === 1);
  if (epilogue || dynamic) define('%c', out, sum);
  else lines.push(`%c = arith.constant dense<${kind === 'i' ? '0' : '0.0'}> : ${result}`);
  // A loop that appears only in sums needs no operand of its own, since the result or the window gives its size.
  const [x, y] = widening ? ['%u', '%v'] : ['%x', '%y'];
  const body = `^bb0(%x: ${element}, %y: ${element}, %s: ${sum}):
    ${widening ? `%u = arith.${widening} %x : ${element} to ${sum}\n %v = arith.${widening} %y : ${element} to ${sum}` : ''}
    %p = arith.mul${kind} ${x}, ${y} : ${sum}
    %t = arith.add${kind} %s, %p : ${sum}
    linalg.yield %t : ${sum}`;
  const operands = `ins(%a, %b : ${typeOf(left, element)}, ${typeOf(right, element)}) outs(%c : ${result})`;
  lines.push(`%sums = ${generic(operands, indices, body, result)}`);
  if (epilogue) {
    define('%d', out.slice(-1), sum);
    const activation = `^bb0(%x: f32, %y: f32, %o: f32):
      %scale = arith.constant 0.03 : f32
      %s = arith.addf %x, %y : f32
      %p = arith.mulf %s, %scale : f32
      %t = math.tanh %p : f32
      linalg.yield %t : f32`;
    const reads = `ins(%sums, %d : ${result}, ${typeOf(out.slice(-1), sum)}) outs(%c : ${result})`;
    lines.push(`%activated = ${generic(reads, [out, out.slice(-1), out], activation, result, out)}`);
  }
  const results = epilogue ? ['%sums', '%activated'] : ['%sums'];
  const resultTypes = results.map(() => result).join();
  const source = `func.func @main(${parameters.join()}) -> (${resultTypes}) {
    ${lines.join('\n')}
    return ${results.join()} : ${resultTypes}
  }`;
  return { source, inputs };
}

export async function interpret({ source, inputs }: ReturnType<typeof programOf>): Promise<Tensor[]> {
  const model = await compile(source, { flags: ['--iree-hal-target-backends=vmvx'] });
  return model.run(...inputs).finally(() => model.dispose());
}

/** The sums must be exact, and what the epilogue makes of them nearly so. */
export function expectSums(actual: readonly Tensor[], expected: readonly Tensor[], place?: string): void {
  expect(
    actual.map(({ shape }) => shape),
    place,
  ).toEqual(expected.map(({ shape }) => shape));
  expected.forEach(({ data }, at) => {
    const difference = Array.from<number | bigint>(data).reduce<number>(
      (most, x, i) => Math.max(most, Math.abs(Number(x) - Number(actual[at].data[i]))),
      0,
    );
    expect(difference, place).toBeLessThanOrEqual(at === 0 ? 0 : 1e-6);
  });
}
