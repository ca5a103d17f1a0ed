import { Block, Builder, complexType, DenseElements, DYNAMIC, dims, f32, i32, i64, integerType } from '@weft/ir-core';
import { InvalidInputError, parse, print, tensorType } from '@weft/ir-core';
import { expect, test } from 'vitest';
import { check, counting, data, evaluate, run, textOf, vector, type Body } from '../test/evaluate.ts';
import { buildFunction, concat, iota, map, readIntegers, reduce, slice, Tensor } from './index.ts';

const count = (text: string, op: string): number => text.split(op).length - 1;

test('a broadcast is an indexing map of its reader, and a splat is a scalar in its body', () => {
  const text = textOf([counting([100, 3]), counting([3])], ([x, bias], builder) =>
    map([x, bias.broadcastTo(x.shape), builder.full(x.shape, 2, f32)], (a, b, c) => a.add(b).mul(c)),
  );
  expect(count(text, 'linalg.generic')).toBe(1);
  expect(text).toContain('(d0, d1) -> (d1)');
  expect(text).toContain('ins(%arg0, %arg1 :');
});

test('arithmetic on a huge splat takes no memory', () => {
  check(
    [],
    (_, builder) => slice(builder.full([2 ** 30, 2 ** 30], 3, f32).mul(2), [5, 5], [6, 7]).reshape([2]),
    vector(6, 6),
  );
});

test('a shape computed from sizes needs no kernel and no read-back', () => {
  const flatten: Body = ([x], builder) => {
    const sizes = builder.integers(x.shape, i32).convert(i64);
    const product = reduce([slice(sizes, [1], [3])], [1], [0], ([a], [b]) => [a.mul(b)])[0];
    return x.reshape(readIntegers(concat([slice(sizes, [0], [1]), product.reshape([1])], 0)));
  };
  expect(textOf([counting([2, 1, 2])], flatten, true)).not.toMatch(/linalg|extract|assert/);
  check([counting([2, 1, 2])], flatten, { shape: [2, 2], values: [0, 1, 2, 3] });
});

test('a shape that is data is read back and checked', () => {
  const body: Body = ([x, shape]) => x.reshape(readIntegers(shape));
  expect(evaluate([counting([6]), data('ui8', [2], [3, 2])], body)[0].shape).toEqual([3, 2]);
  expect(() => run([counting([6]), data('i64', [2], [4, 2])], body)).toThrow(
    "the shape [6] can't be reshaped to [4, 2]",
  );
  expect(() => run([counting([6]), data('i64', [2], [-3, -2])], body)).toThrow('[-3, -2] has a negative size');
});

test('sizes can be results', () => {
  const body: Body = ([x], builder) => builder.integers([x.shape[1], 9, dims.add(x.shape[0], 1)], i64);
  check([counting([2, 5])], body, vector(5, 9, 3));
});

test('mismatched shapes are refused at their location, or at run time, by name', () => {
  const inputs = [counting([2, 3]), counting([2, 4])];
  const { location } = parse('module {}', []);
  const add: Body = ([a, b], builder) => {
    builder.location = location;
    return a.add(b);
  };
  expect(() => run(inputs, add)).toThrow(InvalidInputError);
  expect(() => run(inputs, add)).toThrow(":1:1: error: the shapes [2, 3] and [2, 4] don't match");
  expect(() => run(inputs, add, true)).toThrow("the shapes [2, 3] and [2, 4] don't match");
});

test('an equality is checked once', () => {
  const text = textOf([counting([2]), counting([2])], ([a, b]) => b.mul(a.add(b)).sub(b), true);
  expect(count(text, 'weft.assert')).toBe(1);
});

test('an asserted equality gives both arguments one size', () => {
  const body: Body = ([a, b], builder) => {
    const [twice, given] = [builder.full([], a.shape[0], i32).mul(2), builder.full([], b.shape[0], i32)];
    builder.assert(
      map([given, twice], (x, y) => x.eq(y)),
      'expected twice {0}',
      a.shape,
    );
    expect(b.shape[0]).toBe(dims.mul(a.shape[0], 2));
    return concat([a, a], 0).add(b);
  };
  const messages = textOf([counting([2]), counting([4])], body, true).match(/(?<=message = ")\w+ \w+/g);
  expect(messages).toEqual(['arithmetic on', 'expected twice']);
  check([counting([2]), counting([4])], body, vector(0, 2, 2, 4));
  expect(() => run([counting([2]), counting([3])], body, true)).toThrow('expected twice 2');
});

test('asserted bounds and divisibility simplify later arithmetic', () => {
  const body: Body = ([x], builder) => {
    const size = builder.full([], x.shape[0], i32);
    builder.assert(
      size.map((n) => n.rem(2).eq(0)),
      '{0} is odd',
      x.shape,
    );
    builder.assert(
      size.map((n) => n.div(2).ge(1)),
      'it is empty',
    );
    expect(size.map((n) => n.sign()).integers).toEqual([1]);
    return slice(x.reshape([...readIntegers(size.div(2)), 2]), [0, 0], [1, 2]).reshape([2]);
  };
  expect(count(textOf([counting([4])], body, true), 'weft.assert')).toBe(2);
  check([counting([4])], body, vector(0, 1));
  expect(() => run([counting([3])], body, true)).toThrow('3 is odd');
});

test('complex and unsigned tensors cross the boundary', () => {
  const inputs = [data('complex<f32>', [2], [1, 2, 3, 4]), data('ui8', [2], [200, 1])];
  for (const isDynamic of [false, true]) {
    const [product, half] = run(
      inputs,
      ([z, n], builder) => {
        const turn = builder.constant(DenseElements.of(tensorType([2], complexType(f32)), [0, 1, 2, 0]));
        return [z.mul(turn), n.div(2)];
      },
      isDynamic,
    );
    expect(product).toEqual(data('complex<f32>', [2], [-2, 1, 6, 8]));
    expect(half).toEqual(data('ui8', [2], [100, 0]));
  }
});

test('a result takes its declared type', () => {
  const ui32 = integerType(32, 'unsigned');
  const signature = {
    name: 'f',
    parameters: [{ type: tensorType([DYNAMIC, 2], ui32), name: 'x' }],
    results: [{ type: tensorType([3, DYNAMIC], ui32) }],
  };
  const text = print(buildFunction(new Builder(new Block()), signature, (_, given) => given));
  expect(text).toContain('-> (tensor<3x?xi32> {weft.element_type = ui32})');
  expect(text).toContain('expected a tensor<3x?xui32>, but the shape is [{0}, 2]');
});

test('tensor operations unroll inside a kernel', () => {
  const body: Body = ([x, scale], builder) =>
    x.map((element) => {
      const pair = concat([Tensor.of(element).reshape([1]), scale.reshape([1])], 0).add(iota(builder, [2], 0, f32));
      return reduce([pair], [1], [0], ([a], [b]) => [a.mul(b)])[0].at([]);
    });
  check([counting([3]), data('f32', [], [9])], body, vector(0, 10, 20));
});
