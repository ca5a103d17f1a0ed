// `!quant.uniform`: integer codes that stand for the real numbers (code - zero point) * scale.
import { AttributeParser, integerType, opaqueType, SourceFile, UnsupportedError } from '@weft/ir-core';
import type { FloatType, IntegerType, Type, TypeParser } from '@weft/ir-core';

/** What a quantised type says. */
export interface Quantisation {
  readonly storage: IntegerType;
  /** The least and the greatest code. */
  readonly limits: readonly [number, number];
  readonly expressed: FloatType;
  /** The axis along which the parameters vary. Without one, there is one scale and one zero point. */
  readonly axis: number | undefined;
  readonly scales: readonly number[];
  readonly zeroPoints: readonly number[];
}

const NAME = 'quant.uniform';

/** Types are interned, so each is read once. */
const read = new WeakMap<Type, Quantisation>();

/** The parameters of a quantised type, or of a tensor of one. */
export function quantisationOf(type: Type): Quantisation | undefined {
  if (type.kind === 'tensor') return quantisationOf(type.element);
  if (type.kind !== 'opaque' || !type.text.startsWith(`!${NAME}<`)) return undefined;
  if (!read.has(type))
    read.set(type, parseQuantisation(new AttributeParser(new SourceFile(NAME, type.text.slice(NAME.length + 1)))));
  return read.get(type);
}

/** The inverse of `quantisationOf`. */
export function quantisedType(quantisation: Quantisation): Type {
  const { storage, limits, expressed, axis, scales, zeroPoints } = quantisation;
  const range = `${limits}` === `${limitsOf(storage)}` ? '' : `<${limits.join(':')}>`;
  const pairs = scales.map((scale, at) => {
    // MLIR reads a number as a float only if it has a point.
    return `${scale}`.replace(/^(\d+)(e|$)/, '$1.0$2') + (zeroPoints[at] === 0 ? '' : `:${zeroPoints[at]}`);
  });
  const parameters = axis === undefined ? `, ${pairs[0]}` : `:${axis}, {${pairs.join(',')}}`;
  const type = opaqueType(`!${NAME}<${storage.text.replace('ui', 'u')}${range}:${expressed.text}${parameters}>`);
  read.set(type, quantisation);
  return type;
}

/** All the codes that a storage type holds. */
export function limitsOf({ width, signedness }: IntegerType): [number, number] {
  return signedness === 'unsigned' ? [0, 2 ** width - 1] : [-(2 ** (width - 1)), 2 ** (width - 1) - 1];
}

export function parseQuantisedType(name: string, parser: TypeParser): Type | undefined {
  return name === NAME ? quantisedType(parseQuantisation(parser)) : undefined;
}

/** `<i8<-127:127>:f32, 0.5:3>`, or `<u8:f32:1, {0.5:3, 0.25}>` along an axis. */
function parseQuantisation(parser: TypeParser): Quantisation {
  const start = parser.mark();
  const unsupported = (what: string): never => {
    throw new UnsupportedError(`quantisation ${what} is not supported`, parser.locationAt(start));
  };
  parser.expect('<');
  const name = parser.word();
  const [, sign, width] = /^(u|ui|i|si)([2-9]|[12]\d|3[0-2])$/.exec(name) ?? unsupported(`to ${name}`);
  const storage = integerType(+width, sign.startsWith('u') ? 'unsigned' : 'signless');
  const limits = parser.peek('<') ? parseLimits(parser, storage) : limitsOf(storage);
  parser.expect(':');
  const expressed = parser.type();
  if (expressed.kind !== 'float') return parser.fail(`a quantised type expresses floats, not ${expressed.text}`, start);
  const axis = parser.accept(':') ? (parser.peek('{') ? unsupported('in blocks') : parser.integer()) : undefined;
  parser.expect(',');
  const pairs = axis === undefined ? [parsePair(parser)] : parser.list('{', '}', () => parsePair(parser));
  parser.expect('>');
  if ((axis ?? 0) < 0 || pairs.length === 0)
    parser.fail('quantisation along an axis needs an axis that is not negative, and at least one scale', start);
  const [scales, zeroPoints] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  return { storage, limits, expressed, axis, scales, zeroPoints };
}

function parseLimits(parser: TypeParser, storage: IntegerType): [number, number] {
  const start = parser.mark();
  parser.expect('<');
  const least = parser.integer();
  parser.expect(':');
  const greatest = parser.integer();
  parser.expect('>');
  const [min, max] = limitsOf(storage);
  if (min <= least && least < greatest && greatest <= max) return [least, greatest];
  return parser.fail(`${least}:${greatest} is not a range of ${storage.text}`, start);
}

function parsePair(parser: TypeParser): [scale: number, zeroPoint: number] {
  const start = parser.mark();
  const text = parser.numberText();
  const scale = text.startsWith('0x') ? new Float64Array(BigUint64Array.of(BigInt(text)).buffer)[0] : Number(text);
  if (!(scale > 0 && scale < Infinity)) parser.fail(`a scale must be positive and finite, but is ${text}`, start);
  return [scale, parser.accept(':') ? parser.integer() : 0];
}
