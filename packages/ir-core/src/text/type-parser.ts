// Parses types.
import { checkLimit } from '../limits.ts';
import type { SourceFile } from '../location.ts';
import type { Dialect } from '../op-definition.ts';
import * as types from '../types.ts';
import type { FunctionType, Type } from '../types.ts';
import { Scanner } from './scanner.ts';

/** With how much text it stands for, and how deeply that nests. A few short aliases can stand for any amount. */
export interface Alias<T> {
  readonly value: T;
  readonly length: number;
  readonly depth: number;
}

/** Shorter aliases, such as those of affine maps, may be used any number of times. */
const LARGE_ALIAS = 1024;

/** The part of a `Parser` that reads types. */
export class TypeParser extends Scanner {
  protected readonly typeAliases = new Map<string, Alias<Type>>();
  /** The text that the aliases used so far stand for: all of them, and the large ones. */
  private readonly expanded = { all: 0, large: 0 };

  constructor(
    source: SourceFile,
    protected readonly dialects: readonly Dialect[] = [],
  ) {
    super(source);
  }

  type(): Type {
    if (this.peek('(')) return this.functionType();
    if (this.peek('!')) return this.dialectType();
    const start = this.mark();
    if (!this.atWord) this.expected('a type');
    const name = this.word();
    switch (name) {
      case 'tensor':
        return this.nested(() => this.tensorType(start));
      case 'tuple':
        return types.tupleType(this.list('<', '>', () => this.type()));
      case 'complex': {
        const parts = this.list('<', '>', () => this.type());
        return parts.length === 1 ? types.complexType(parts[0]) : this.fail('complex takes one type', start);
      }
      case 'memref':
      case 'vector':
        return types.opaqueType(`${name}<${this.bracketed()}>`);
      case 'none':
        return types.opaqueType(name);
      default:
        return types.scalarTypeNamed(name) ?? this.fail(`unknown type '${name}'`, start);
    }
  }

  /** One or more types, separated by commas. */
  types(): Type[] {
    const list = [this.type()];
    while (this.accept(',')) list.push(this.type());
    return list;
  }

  /** The types after an arrow: one, or a list in parentheses. */
  resultTypes(): Type[] {
    return this.peek('(') ? this.list('(', ')', () => this.type()) : [this.type()];
  }

  functionType(): FunctionType {
    const inputs = this.list('(', ')', () => this.type());
    this.expect('->');
    return types.functionType(inputs, this.resultTypes());
  }

  /** The name of an op, an attribute or a type, with its dialect's present name in place of a former one. */
  presentName(name: string): string {
    for (const { name: present, formerName: former } of this.dialects)
      if (former && name.startsWith(former) && (name[former.length] ?? '.') === '.')
        return present + name.slice(former.length);
    return name;
  }

  protected readAlias<T>(read: () => T): Alias<T> {
    const start = this.mark() + this.expanded.all;
    this.deepest = 0;
    const value = read();
    return { value, length: this.offset + this.expanded.all - start, depth: this.deepest };
  }

  protected useAlias<T>({ value, length, depth }: Alias<T>): T {
    this.reach(this.depth + depth);
    this.expanded.all += length;
    if (length > LARGE_ALIAS) checkLimit('aliasBytes', (this.expanded.large += length));
    return value;
  }

  protected tensorType(start: number): Type {
    if (this.peek('<*')) return types.opaqueType(`tensor<${this.bracketed()}>`);
    this.expect('<');
    const shape: number[] = [];
    while (this.atNumber || this.peek('?')) {
      const size = this.accept('?') ? undefined : this.integer();
      if (size !== undefined && size < 0) this.fail(`the size ${size} is out of range`, start);
      checkLimit('rank', shape.push(size ?? types.DYNAMIC));
      if (this.bytes[this.mark()] !== 'x'.charCodeAt(0)) this.expected("'x'");
      this.offset++;
    }
    const element = this.type();
    // An encoding, such as StableHLO's bounds on dynamic sizes, changes no value.
    if (this.accept(',')) {
      this.suffix('#');
      if (this.peek('<')) this.bracketed();
    }
    this.expect('>');
    return types.tensorType(shape, element);
  }

  private dialectType(): Type {
    const start = this.mark();
    const name = this.suffix('!');
    const hasBody = this.bytes[this.offset] === '<'.charCodeAt(0);
    if (!hasBody && !name.includes('.'))
      return this.useAlias(this.typeAliases.get(name) ?? this.fail(`the type alias '!${name}' is not defined`, start));
    const present = this.presentName(name);
    const dialect = this.dialects.find((each) => each.parseType && present.startsWith(`${each.name}.`));
    return (
      this.nested(() => dialect?.parseType?.(present, this)) ??
      types.opaqueType(`!${present}${hasBody ? `<${this.bracketed()}>` : ''}`)
    );
  }
}
