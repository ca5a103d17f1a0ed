// Parses attributes and locations, and the aliases and resources that they refer to.
import type { Attribute } from '../attributes.ts';
import { DenseElements } from '../dense-elements.ts';
import { CompileError } from '../diagnostics.ts';
import type { Origin } from '../location.ts';
import { f64, i1, i64, isScalar, type ScalarType, type TensorType } from '../types.ts';
import { parseAffineMap } from './affine-parser.ts';
import { fromHex, hexDigits, parseDenseBody, parseScalar } from './literals.ts';
import { TypeParser, type Alias } from './type-parser.ts';

/** A resource starts with its alignment, as four bytes. */
const RESOURCE_HEADER_DIGITS = 8;

/** The part of a `Parser` that reads attributes. */
export class AttributeParser extends TypeParser {
  private readonly attributeAliases = new Map<string, Alias<Attribute>>();
  private readonly locationAliases = new Map<string, Origin & { kind: 'alias' }>();
  private readonly resources = new Map<string, Uint8Array>();

  attribute(): Attribute {
    const start = this.mark();
    try {
      return this.anyAttribute();
    } catch (error) {
      throw error instanceof CompileError ? error.at(this.locationAt(start)) : error;
    }
  }

  /** An attribute in a place where a colon after a dialect's attribute can only begin its type. */
  typedAttribute(): Attribute {
    const attribute = this.attribute();
    return attribute.kind === 'opaque' && this.accept(':') ? { ...attribute, type: this.type() } : attribute;
  }

  dictionary(): Record<string, Attribute> {
    const entries = new Map<string, Attribute>();
    this.list('{', '}', () => {
      const start = this.mark();
      const name = this.peek('"') ? this.string() : this.word();
      if (entries.has(name)) this.fail(`the attribute '${name}' is given twice`, start);
      entries.set(name, this.accept('=') ? this.typedAttribute() : { kind: 'unit' });
    });
    return Object.fromEntries(entries);
  }

  /** A `loc(...)`, if one comes next. */
  optionalOrigin(): Origin | undefined {
    return this.accept('loc') ? this.parenthesisedOrigin() : undefined;
  }

  /** Reads a definition of an alias or of resources, if one comes next. They stand at the top level of a file. */
  protected acceptDefinition(): boolean {
    if (this.peek('!')) {
      const name = this.suffix('!');
      this.expect('=');
      this.typeAliases.set(
        name,
        this.readAlias(() => this.type()),
      );
    } else if (this.peek('#')) {
      const name = this.suffix('#');
      this.expect('=');
      const origin = this.optionalOrigin();
      if (origin) this.locationAlias(name).target = origin;
      else {
        const alias = this.readAlias(() => this.typedAttribute());
        // Weights are shared, however often they are used.
        this.attributeAliases.set(name, alias.value.kind === 'dense' ? { ...alias, length: 0 } : alias);
      }
    } else if (this.peek('{-#')) {
      this.list('{-#', '#-}', () => this.resourceEntry());
    } else return false;
    return true;
  }

  private anyAttribute(): Attribute {
    if (this.atNumber) return this.number();
    if (this.peek('"')) return { kind: 'string', value: this.string() };
    if (this.peek('[')) return { kind: 'array', elements: this.list('[', ']', () => this.attribute()) };
    if (this.peek('{')) return { kind: 'dictionary', entries: this.dictionary() };
    if (this.peek('#')) return this.aliasOrDialectAttribute();
    if (this.peek('@')) {
      const path = [this.symbolName()];
      while (this.accept('::')) path.push(this.symbolName());
      return { kind: 'symbol', path };
    }
    if (this.peek('true') || this.peek('false')) return parseScalar(this, i1);
    if (this.accept('unit')) return { kind: 'unit' };
    if (this.accept('dense')) return this.dense();
    if (this.accept('dense_resource')) return this.denseResource();
    if (this.accept('array')) return this.denseArray();
    if (this.accept('affine_map')) return parseAffineMap(this);
    if (!this.atWord && !this.peek('(') && !this.peek('!')) this.expected('an attribute');
    return { kind: 'type', value: this.type() };
  }

  /** Goes back to `start` for `read`, then returns to the present place. */
  private reread<T>(start: number, read: () => T): T {
    const end = this.offset;
    this.offset = start;
    const result = read();
    this.offset = end;
    return result;
  }

  private number(): Attribute {
    const start = this.mark();
    const untyped = /^-?(0x.*|\d+)$/.test(this.numberText()) ? i64 : f64;
    const type = this.accept(':') ? this.scalarType() : untyped;
    return this.reread(start, () => parseScalar(this, type));
  }

  private scalarType(): ScalarType {
    const start = this.mark();
    const type = this.type();
    return isScalar(type) ? type : this.fail(`expected an integer or float type, but found ${type.text}`, start);
  }

  private constantType(): TensorType {
    this.expect(':');
    const start = this.mark();
    // Named convolutions give their strides as vectors.
    const type = this.accept('vector') ? this.tensorType(start) : this.type();
    return type.kind === 'tensor' && type.isStatic
      ? type
      : this.fail('a constant needs a tensor type of static shape', start);
  }

  private dense(): DenseElements {
    this.expect('<');
    const start = this.mark();
    if (this.peek('"')) this.rawString();
    else this.skipTo('>');
    this.expect('>');
    const type = this.constantType();
    return this.reread(start, () => {
      const elements = parseDenseBody(this, type);
      this.expect('>');
      return elements;
    });
  }

  private denseResource(): DenseElements {
    this.expect('<');
    const start = this.mark();
    const name = this.peek('"') ? this.string() : this.word();
    this.expect('>');
    const type = this.constantType();
    return new DenseElements(type, false, () => {
      const digits = this.resources.get(name);
      const note =
        name === '__elided__'
          ? 'the file was printed with its large constants left out'
          : 'resources come last, so the file may be cut off';
      if (!digits) this.fail(`the resource '${name}' is not in the file`, start, [note]);
      return fromHex(this, type, digits.subarray(RESOURCE_HEADER_DIGITS), start).expand();
    });
  }

  private resourceEntry(): void {
    const name = this.peek('"') ? this.string() : this.word();
    this.expect(':');
    if (this.peek('{')) this.list('{', '}', () => this.resourceEntry());
    else if (this.peek('"0x')) this.resources.set(name, hexDigits(this));
    else this.attribute();
  }

  private denseArray(): Attribute {
    this.expect('<');
    const element = this.scalarType();
    const values = this.accept('>') ? [] : this.list(':', '>', () => parseScalar(this, element).value);
    return { kind: 'dense-array', element, values };
  }

  private aliasOrDialectAttribute(): Attribute {
    const start = this.mark();
    const name = this.suffix('#');
    if (this.bytes[this.offset] === '<'.charCodeAt(0))
      return { kind: 'opaque', name: this.presentName(name), body: this.bracketed() };
    if (name.includes('.')) return { kind: 'opaque', name: this.presentName(name), body: undefined };
    return this.useAlias(this.attributeAliases.get(name) ?? this.fail(`the alias '#${name}' is not defined`, start));
  }

  private locationAlias(name: string): Origin & { kind: 'alias' } {
    const alias = this.locationAliases.get(name) ?? { kind: 'alias' };
    this.locationAliases.set(name, alias);
    return alias;
  }

  private parenthesisedOrigin(): Origin {
    this.expect('(');
    const origin = this.origin();
    this.expect(')');
    return origin;
  }

  private origin(): Origin {
    return this.nested(() => {
      if (this.peek('#')) return this.locationAlias(this.suffix('#'));
      if (this.accept('unknown')) return { kind: 'unknown' };
      if (this.acceptAll(['callsite', '('])) {
        const callee = this.origin();
        this.expect('at');
        const caller = this.origin();
        this.expect(')');
        return { kind: 'callsite', callee, caller };
      }
      if (this.accept('fused')) {
        if (this.peek('<')) this.bracketed();
        return { kind: 'fused', parts: this.list('[', ']', () => this.origin()) };
      }
      const name = this.peek('"') ? this.string() : this.expected('a location');
      if (!this.accept(':'))
        return { kind: 'name', name, child: this.peek('(') ? this.parenthesisedOrigin() : undefined };
      const line = this.integer();
      const column = this.accept(':') ? this.integer() : 0;
      // Only the start of a range is kept.
      if (this.accept('to')) while (this.accept(':') || this.atNumber) this.integer();
      return { kind: 'file', file: name, line, column };
    });
  }
}
