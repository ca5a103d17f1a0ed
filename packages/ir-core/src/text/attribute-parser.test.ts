import { describe, expect, it } from 'vitest';
import type { Attribute } from '../attributes.ts';
import type { DenseElements } from '../dense-elements.ts';
import { SourceFile } from '../location.ts';
import { AttributeParser } from './attribute-parser.ts';
import { attributeText } from './attribute-text.ts';

function read(text: string): Attribute {
  const parser = new AttributeParser(new SourceFile('a.mlir', text));
  const attribute = parser.attribute();
  return parser.atEnd ? attribute : parser.expected('the end');
}

function dense(text: string): DenseElements {
  const attribute = read(text);
  if (attribute.kind !== 'dense') throw new Error(`this is ${attribute.kind}`);
  return attribute;
}

describe('attributes and types', () => {
  it.each([
    'true',
    'unit',
    '-128 : i8',
    '18446744073709551615 : ui64',
    '-9223372036854775808 : i64',
    '7 : index',
    '0.1 : f32',
    '-0.0 : f32',
    '1.0e-45 : f32',
    '3.4028235e+38 : f32',
    '0.30000000000000004 : f64',
    '5.0e-324 : f64',
    '0xFF800000 : f32',
    '0x7FC00123 : f32',
    '0x7C00 : f16',
    '"a \\22b\\22 \\5C \\0A é 😀"',
    '@a::@"b c"',
    '[1 : i32, [], {"a b" = @f, flag}]',
    'array<i64>',
    'array<i1: true, false>',
    'array<f32: 1.5, -2.0>',
    '#some.flag',
    '#some.thing<a -> [b], "c>">',
    'tensor<0x?x3xcomplex<f32>>',
    'tensor<*xf32>',
    'tuple<tuple<>, !some.type<3>, si8, f8E4M3FN>',
    '(i1) -> ((i8) -> i16)',
    'dense<> : tensor<2x0xf32>',
    'dense<7> : tensor<1000000x1000000xui8>',
    'dense<[[1, -2], [3, 4]]> : tensor<2x2xi16>',
    'dense<[(1.0, -0.0), (0x7F800000, 0xFFC00001)]> : tensor<2xcomplex<f32>>',
  ])('print %s as it was read', (text) => {
    expect(attributeText(read(text))).toBe(text);
  });

  it.each([
    ['5', '5 : i64'],
    ['255 : i8', '-1 : i8'],
    ['-0x10 : i32', '-16 : i32'],
    ['1 : i1', 'true'],
    ['2.', '2.0 : f64'],
    ['9.99999974E-6 : f32', '0.00001 : f32'],
    ['0x3F800000 : f32', '1.0 : f32'],
    ['2049.0 : f16', '2048.0 : f16'],
    ['"\\n\\t\\"\\\\ \\C3\\A9"', '"\\0A\\09\\22\\5C é"'],
    ['{b = 1, a}', '{a, b = 1 : i64}'],
    ['tensor< 2 x ? x f32 >', 'tensor<2x?xf32>'],
    ['tensor<?xf32, #stablehlo.bounds<4>>', 'tensor<?xf32>'],
    ['dense<[[], []]> : tensor<2x0xi8>', 'dense<> : tensor<2x0xi8>'],
    ['dense<[1, // 1 > 0\n 2]> : tensor<2xi8>', 'dense<[1, 2]> : tensor<2xi8>'],
  ])('read %s as %s', (text, canonical) => {
    expect(attributeText(read(text))).toBe(canonical);
  });

  it.each([
    ['256 : i8', '1:1: error: 256 does not fit in i8'],
    ['-1 : ui8', '-1 does not fit in ui8'],
    ['1.5 : i32', 'expected an integer of type i32, but found 1.5'],
    ['0x1FFFF : f16', 'does not fit in f16'],
    ['"open', 'this string never ends'],
    ['"\\q"', 'unknown escape'],
    ['{a, a}', "1:5: error: the attribute 'a' is given twice"],
    ['[1 2]', "1:4: error: expected ',' or ']', but found '2'"],
    ['#nowhere', "the alias '#nowhere' is not defined"],
    ['tensor<4xfloat>', "1:10: error: unknown type 'float'"],
    ['tensor<4294967296xf32>', 'more than 2,147,483,647 elements along one dim'],
    ['dense<1> : tensor<?xi8>', 'a constant needs a tensor type of static shape'],
    ['dense<[[1, 2], [3]]> : tensor<2x2xi8>', '1:16: error: this list has 1 element, but tensor<2x2xi8> needs 2'],
    ['dense<[1, 2, 3]> : tensor<2xi8>', 'too many elements'],
    ['dense<[1]> : tensor<2000000000x8xi8>', 'too few elements'],
    ['dense<"0x010203"> : tensor<2xi16>', 'this constant has 3 bytes, but tensor<2xi16> needs 4'],
    ['dense<"0x012"> : tensor<2xi8>', 'an odd number of hexadecimal digits'],
    ['dense<1.0> : tensor<f128>', 'constants of type f128 are not supported'],
    ['['.repeat(5000), 'more than 200 levels of nesting'],
  ])('refuse bad text %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it.each(['f16', 'bf16'])('print any %s so that it reads back to the same bits', (type) => {
    for (let bits = 0; bits < 0x10000; bits += 17) {
      const text = attributeText(read(`0x${bits.toString(16)} : ${type}`));
      expect(read(text), text).toMatchObject({ bits: BigInt(bits) });
    }
  });
});

describe('hexadecimal constants', () => {
  it.each([
    ['"0x0000803F000000C0"> : tensor<2xf32>', [1, -2]],
    ['"0x003c"> : tensor<3xf16>', [1, 1, 1]],
    ['"0xFEFF0201"> : tensor<2xi16>', [-2n, 258n]],
    ['"0xFEFF"> : tensor<ui16>', [65534n]],
    ['"0x01FF00"> : tensor<3xi1>', [1n, 1n, 0n]],
    ['"0x0501"> : tensor<9xi1>', [1n, 0n, 1n, 0n, 0n, 0n, 0n, 0n, 1n]],
    ['"0xFF"> : tensor<9xi1>', new Array<bigint>(9).fill(1n)],
  ])('read %s', (text, values) => {
    expect(dense(`dense<${text}`).toArray()).toEqual(values);
  });

  it('are how long constants print', () => {
    const values = Array.from({ length: 101 }, (_, at) => BigInt(at));
    const text = attributeText(read(`dense<[${values}]> : tensor<101xi16>`));
    expect(text).toMatch(/^dense<"0x000001000200/);
    expect(dense(text).toArray()).toEqual(values);
  });

  it('are decoded on first use, and still name their place', () => {
    const elements = dense('dense<"0x00G0"> : tensor<2xi8>');
    expect(() => elements.bytes).toThrow('a.mlir:1:7: error: this constant is not all hexadecimal digits');
  });
});
