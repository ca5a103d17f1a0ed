// Prints operations as MLIR text that reads back to the same IR. Custom formats call back into this class.
import type { Attribute, Attributes } from '../attributes.ts';
import type { DenseElements } from '../dense-elements.ts';
import type { Location, Origin } from '../location.ts';
import type { Block, Operation, Region, Value } from '../operation.ts';
import { elementCount, functionType, typeListText } from '../types.ts';
import { attributeText, dictionaryText, stringText } from './attribute-text.ts';

/** Through aliases, a location may be of any size, or hold itself. No more of one is printed. */
const MOST_ORIGIN_PARTS = 1000;

/** The options of `print`. */
export interface PrintOptions {
  /** Print every op in the generic form. */
  readonly generic?: boolean;
  /** Print affine maps and locations in place, not as aliases. */
  readonly localScope?: boolean;
  /** Print each op's `loc(...)`. */
  readonly locations?: boolean;
  /** Leave out the contents of constants with more elements than this. */
  readonly elideLargerThan?: number;
}

/** The text of an operation and all that it holds. */
export function print(op: Operation, options: PrintOptions = {}): string {
  return new Printer(options).file(op);
}

/** What a custom format writes its op with. */
export class Printer {
  private readonly lines: string[] = [];
  private line = '';
  private lastCharacter = ' ';
  private indent = '';
  private readonly names = new Map<Value, string>();
  private counters = { results: 0, arguments: 0 };
  private readonly mapAliases = new Map<string, string>();
  private originPartsLeft = 0;
  private readonly locationAliases = new Map<Origin, string>();
  private readonly locationDefinitions: string[] = [];

  /** `resourceFor` may give a constant the name of a resource, which the caller must then print. */
  constructor(
    private readonly options: PrintOptions,
    private readonly resourceFor?: (constant: DenseElements) => string | undefined,
  ) {}

  file(op: Operation): string {
    this.operation(op);
    const maps = [...this.mapAliases].map(([text, alias]) => `${alias} = ${text}`);
    return [...maps, ...this.locationDefinitions, ...this.lines, this.line, ''].join('\n');
  }

  /** Appends `text` as it is. */
  write(text: string): void {
    this.line += text;
    this.lastCharacter = text.at(-1) ?? this.lastCharacter;
  }

  /** Appends `text`, with a space before it where MLIR puts one. */
  token(text: string): void {
    const isAttached = text === '' || ',)]>'.includes(text[0]) || '([<'.includes(this.lastCharacter);
    const isCall = (text === '(' || text === '[') && /[\w"]/.test(this.lastCharacter);
    this.write(isAttached || isCall ? text : ` ${text}`);
  }

  newLine(): void {
    this.lines.push(this.line);
    this.line = this.indent;
  }

  /** A value's name, such as `%3#1`. */
  name(value: Value): string {
    let name = this.names.get(value);
    if (name === undefined) this.names.set(value, (name = `%arg${this.counters.arguments++}`));
    return name;
  }

  /** Prints `value` as `original`, for a syntax that declares the arguments of several regions at once. */
  shareName(value: Value, original: Value): void {
    this.names.set(value, this.name(original));
  }

  operands(values: readonly Value[]): void {
    this.token(values.map((value) => this.name(value)).join(', '));
  }

  typesOf(values: readonly Value[]): void {
    this.token(typeListText(values.map((value) => value.type)));
  }

  /** `%name: type {attributes} loc(...)`. */
  argumentText(value: Value, attributes: Attributes = {}): string {
    return `${this.name(value)}: ${value.type.text}${this.suffixText(attributes)}${this.locationText(value.location)}`;
  }

  /** `(%a = %x, %b = %y)`. */
  assignmentsText(blockArguments: readonly Value[], values: readonly Value[]): string {
    return `(${values.map((value, position) => `${this.name(blockArguments[position])} = ${this.name(value)}`).join(', ')})`;
  }

  attributeText(attribute: Attribute): string {
    return attributeText(attribute, this.abbreviate);
  }

  /** A space and the dictionary, or nothing if it is empty. */
  suffixText(attributes: Attributes, names = Object.keys(attributes)): string {
    return names.length > 0 ? ` ${dictionaryText(attributes, names, this.abbreviate)}` : '';
  }

  attributes(
    attributes: Attributes,
    { except = [], keyword }: { except?: readonly string[]; keyword?: string } = {},
  ): void {
    const names = Object.keys(attributes).filter((name) => !except.includes(name));
    if (keyword && names.length > 0) this.token(keyword);
    this.write(this.suffixText(attributes, names));
  }

  /** With `declared`, the format has printed the entry block's arguments itself. */
  region(region: Region, { declared = false }: { declared?: boolean } = {}): void {
    this.token('{');
    region.blocks.forEach((block, position) => {
      const needsLabel = position > 0 || (!declared && (block.arguments.length > 0 || !block.first));
      if (needsLabel) this.label(block, position);
      this.indent += '  ';
      for (let op = block.first; op; op = op.next) {
        this.newLine();
        this.operation(op);
      }
      this.indent = this.indent.slice(2);
    });
    this.newLine();
    this.write('}');
  }

  private label(block: Block, position: number): void {
    const declarations = block.arguments.map((argument) => this.argumentText(argument)).join(', ');
    this.newLine();
    this.write(`^bb${position}${declarations ? `(${declarations})` : ''}:`);
  }

  private operation(op: Operation): void {
    if (op.results.length > 0) {
      const name = `%${this.counters.results++}`;
      op.results.forEach((result, position) =>
        this.names.set(result, op.results.length > 1 ? `${name}#${position}` : name),
      );
      this.write(op.results.length > 1 ? `${name}:${op.results.length} = ` : `${name} = `);
    }
    const enclosing = this.counters;
    if (op.has('isolated')) this.counters = { results: 0, arguments: 0 };
    if (op.definition.syntax && !this.options.generic) {
      this.write(op.name.replace(/^builtin\./, ''));
      op.definition.syntax.print(this, op);
    } else this.genericForm(op);
    this.counters = enclosing;
    this.write(this.locationText(op.location));
  }

  private genericForm(op: Operation): void {
    this.write(`${stringText(op.name)}(${op.operands.map((value) => this.name(value)).join(', ')})`);
    op.regions.forEach((region, position) => {
      this.write(position === 0 ? ' (' : ',');
      this.region(region);
    });
    if (op.regions.length > 0) this.write(')');
    const [inputs, results] = [op.operands, op.results].map((values) => values.map((value) => value.type));
    this.write(`${this.suffixText(op.attributes)} : ${functionType(inputs, results).text}`);
  }

  private readonly abbreviate = (attribute: Attribute): string | undefined => {
    if (attribute.kind === 'affine-map' && !attribute.overSymbols && !this.options.localScope) {
      const alias = this.mapAliases.get(attribute.value.text) ?? `#map${this.mapAliases.size || ''}`;
      this.mapAliases.set(attribute.value.text, alias);
      return alias;
    }
    if (attribute.kind !== 'dense' || attribute.isSplat) return undefined;
    const isElided = elementCount(attribute.type) > (this.options.elideLargerThan ?? Infinity);
    const resource = isElided ? '__elided__' : this.resourceFor?.(attribute);
    return resource && `dense_resource<${resource}> : ${attribute.type.text}`;
  };

  private locationText({ source, offset, origin }: Location): string {
    if (!this.options.locations) return '';
    this.originPartsLeft = MOST_ORIGIN_PARTS;
    if (origin || !source) return ` loc(${this.originText(origin ?? { kind: 'unknown' })})`;
    return ` loc(${this.originText({ kind: 'file', file: source.name, ...source.position(offset) })})`;
  }

  private originText(origin: Origin): string {
    if (--this.originPartsLeft < 0) return 'unknown';
    switch (origin.kind) {
      case 'unknown':
        return 'unknown';
      case 'file':
        return `${stringText(origin.file)}:${origin.line}:${origin.column}`;
      case 'name':
        return stringText(origin.name) + (origin.child ? `(${this.originText(origin.child)})` : '');
      case 'callsite':
        return `callsite(${this.originText(origin.callee)} at ${this.originText(origin.caller)})`;
      case 'fused':
        return `fused[${origin.parts.map((part) => this.originText(part)).join(', ')}]`;
      case 'alias':
        return origin.target ? this.locationAlias(origin.target) : 'unknown';
    }
  }

  /** Names `origin`, defining first whatever aliases it uses, as MLIR requires. */
  private locationAlias(origin: Origin): string {
    if (this.options.localScope) return this.originText(origin);
    let alias = this.locationAliases.get(origin);
    if (alias === undefined) {
      this.locationAliases.set(origin, (alias = `#loc${this.locationAliases.size}`));
      const definition = `${alias} = loc(${this.originText(origin)})`;
      this.locationDefinitions.push(definition);
    }
    return alias;
  }
}
