// The text of attributes, which reads back to the same value.
import type { Attribute, Attributes } from '../attributes.ts';
import { storedScalar, type DenseElements } from '../dense-elements.ts';
import { floatToBits, readBits, readScalar, roundFloat, type ScalarValue } from '../scalar-storage.ts';
import { byteWidth, elementCount, i1, type ScalarType } from '../types.ts';

/** Gives other text for an attribute, such as an alias, or undefined to leave it be. */
export type Abbreviate = (attribute: Attribute) => string | undefined;

/** Longer constants print as hexadecimal, as in MLIR. */
const MAX_DECIMAL_ELEMENTS = 100;

/** An attribute as the generic form has it. */
export function attributeText(attribute: Attribute, abbreviate?: Abbreviate): string {
  const abbreviation = abbreviate?.(attribute);
  if (abbreviation !== undefined) return abbreviation;
  switch (attribute.kind) {
    case 'integer':
      return scalarText(attribute.value, attribute.type) + (attribute.type === i1 ? '' : ` : ${attribute.type.text}`);
    case 'float':
      return `${scalarText(attribute.value, attribute.type, attribute.bits)} : ${attribute.type.text}`;
    case 'dense':
      return `dense<${denseText(attribute)}> : ${attribute.type.text}`;
    case 'unit':
      return 'unit';
    case 'string':
      return stringText(attribute.value);
    case 'type':
      return attribute.value.text;
    case 'affine-map':
      return attribute.overSymbols ? overSymbols(attribute.value.text) : attribute.value.text;
    case 'symbol':
      return attribute.path.map(symbolText).join('::');
    case 'array':
      return `[${attribute.elements.map((element) => attributeText(element, abbreviate)).join(', ')}]`;
    case 'dense-array': {
      const values = attribute.values.map((value) => scalarText(value, attribute.element)).join(', ');
      return `array<${attribute.element.text}${values ? `: ${values}` : ''}>`;
    }
    case 'dictionary':
      return dictionaryText(attribute.entries, Object.keys(attribute.entries), abbreviate);
    case 'opaque': {
      const { name, body, type } = attribute;
      return `#${name}${body === undefined ? '' : `<${body}>`}${type ? ` : ${type.text}` : ''}`;
    }
  }
}

/** The entries called `names`, sorted, in braces. */
export function dictionaryText(entries: Attributes, names: readonly string[], abbreviate?: Abbreviate): string {
  const items = names.toSorted().map((name) => {
    return nameText(name) + (entries[name].kind === 'unit' ? '' : ` = ${attributeText(entries[name], abbreviate)}`);
  });
  return `{${items.join(', ')}}`;
}

/** A reference to a symbol: `@name`, in quotes if it needs them. */
export function symbolText(name: string): string {
  return `@${nameText(name)}`;
}

export function stringText(value: string): string {
  const escape = (character: string): string =>
    `\\${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return `"${value.replace(/["\\]|[^ -~\u0080-\uffff]/g, escape)}"`;
}

function nameText(name: string): string {
  return /^[a-zA-Z_][\w$.]*$/.test(name) ? name : stringText(name);
}

function scalarText(value: ScalarValue, type: ScalarType, bits?: bigint): string {
  if (type.kind !== 'float') return type === i1 ? `${value !== 0n}` : `${value}`;
  const float = Number(value);
  if (!Number.isFinite(float)) return `0x${(bits ?? floatToBits(float, type)).toString(16).toUpperCase()}`;
  if (float === 0) return Object.is(float, -0) ? '-0.0' : '0.0';
  let digits = 1;
  while (roundFloat(Number(float.toPrecision(digits)), type) !== float) digits++;
  // MLIR reads a number as a float only if it has a point.
  return `${Number(float.toPrecision(digits))}`.replace(/^(-?\d+)(e|$)/, '$1.0$2');
}

function denseText({ type, isSplat, bytes }: DenseElements): string {
  if (!isSplat && elementCount(type) === 0) return '';
  if (!isSplat && elementCount(type) > MAX_DECIMAL_ELEMENTS && type.element !== i1)
    return `"0x${new TextDecoder().decode(hexBytes(bytes))}"`;
  const scalar = storedScalar(type);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let next = 0;
  const part = (): string => {
    const offset = next++ * byteWidth(scalar);
    return scalarText(readScalar(view, offset, scalar), scalar, readBits(view, offset, scalar));
  };
  const axis = (depth: number): string => {
    if (isSplat || depth === type.shape.length)
      return type.element.kind === 'complex' ? `(${part()}, ${part()})` : part();
    return `[${Array.from({ length: type.shape[depth] }, () => axis(depth + 1)).join(', ')}]`;
  };
  return axis(0);
}

/** Two ASCII digits for each byte. */
export function hexBytes(bytes: Uint8Array): Uint8Array {
  const digits = new TextEncoder().encode('0123456789ABCDEF');
  const text = new Uint8Array(2 * bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    text[2 * at] = digits[bytes[at] >> 4];
    text[2 * at + 1] = digits[bytes[at] & 15];
  }
  return text;
}

function overSymbols(map: string): string {
  return map.replace(/\((.*?)\)/, '()[$1]').replace(/\bd(?=\d)/g, 's');
}
