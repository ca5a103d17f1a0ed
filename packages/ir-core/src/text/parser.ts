// Parses operations, regions and whole files. Custom formats call back into this class.
import { describeWrongFile, recogniseFile } from '@weft/module-format';
import type { Attribute, Attributes } from '../attributes.ts';
import { builtin, moduleOp } from '../builtin.ts';
import { Builder } from '../builder.ts';
import { CompileError, InvalidInputError, plural, UnsupportedError } from '../diagnostics.ts';
import { checkLimit } from '../limits.ts';
import { SourceFile, type Location } from '../location.ts';
import type { Dialect, OpDefinition } from '../op-definition.ts';
import { Block, Operation, Region, type Value } from '../operation.ts';
import { i64, UNKNOWN_TYPE, type Type } from '../types.ts';
import { AttributeParser } from './attribute-parser.ts';

/** A block argument that a custom format declares ahead of its region. */
export interface ArgumentDeclaration {
  readonly name: string;
  readonly type: Type;
  readonly location: Location;
  readonly attributes?: Attributes;
}

interface Scope {
  readonly values: Map<string, readonly Value[]>;
  readonly isIsolated: boolean;
  /** The region's branches so far. Their targets are known only at its end. */
  branches?: { readonly label: string; readonly offset: number; readonly target: { value: bigint } }[];
}

/**
 * Parses a file to a `builtin.module`, wrapping its ops in one if need be. It doesn't verify.
 * Ops that `dialects` lack are kept with the trait `unregistered`, so that one error can list them all.
 */
export function parse(source: SourceFile | string, dialects: readonly Dialect[]): Operation {
  return new Parser(typeof source === 'string' ? new SourceFile('<source>', source) : source, dialects).file();
}

/** Binary formats have control characters among their first few bytes. */
function refuseOtherFiles({ name, bytes }: SourceFile): void {
  const kind = recogniseFile(bytes)?.kind;
  // An empty file is an empty module.
  if (kind === 'empty' || (!kind && bytes.subarray(0, 32).every((byte) => byte >= 9))) return;
  const Refusal = kind === 'mlir-bytecode' ? UnsupportedError : InvalidInputError;
  throw new Refusal(`${name} is ${describeWrongFile('MLIR text or an ONNX model', bytes)}`);
}

/** After so many operations the rest are counted ahead, which is far quicker than parsing up to the limit. */
const COUNT_AHEAD_AFTER = 20_000;

const CLOSING_BRACE = '}'.charCodeAt(0);

/** What a custom format reads its op with. */
export class Parser extends AttributeParser {
  private readonly definitions: Map<string, OpDefinition>;
  private readonly scopes: Scope[] = [{ values: new Map(), isIsolated: true }];
  private current: OpDefinition = moduleOp;
  private operationCount = 0;

  constructor(source: SourceFile, dialects: readonly Dialect[]) {
    super(source, dialects);
    this.definitions = new Map([builtin, ...dialects].flatMap(({ ops }) => ops.map((op) => [op.name, op] as const)));
    for (const [name, op] of dialects.flatMap(({ aliases = {} }) => Object.entries(aliases)))
      this.definitions.set(name, op);
  }

  file(): Operation {
    refuseOtherFiles(this.source);
    const block = new Block();
    try {
      while (!this.atEnd) if (!this.acceptDefinition()) block.insert(this.operation());
    } catch (error) {
      throw error instanceof CompileError ? this.withCause(error.at(this.locationAt(this.offset))) : error;
    }
    const isModule = block.first === block.last && moduleOp.is(block.first);
    const builder = new Builder(new Block(), this.locationAt(0));
    const module =
      block.first && isModule ? block.first : moduleOp.build(builder, {}, { regions: [new Region(block)] });
    module.detach();
    return module;
  }

  /** A file that is cut off can fail in any way on its last line, in a region that it never closes. */
  private withCause(error: CompileError): CompileError {
    const { message, location, notes = [] } = error.diagnostic;
    const isUnclosed =
      (this.scopes.length > 1 || this.depth > 0 || this.atEnd) && !this.bytes.includes(CLOSING_BRACE, this.offset);
    if (!isUnclosed || !(error instanceof InvalidInputError) || /\bcut\b/.test(message)) return error;
    return new InvalidInputError(message, location, [...notes, 'the file ends too soon, so it may be cut off']);
  }

  /** A use of a value, which must have been defined. */
  operand(): Value {
    const start = this.mark();
    const name = this.peek('%') ? this.suffix('%') : this.expected('a value, such as %0');
    const position = this.bytes[this.offset] === '#'.charCodeAt(0) && this.accept('#') ? this.integer() : 0;
    const values = this.lookUp(name) ?? this.fail(`the value %${name} is not defined here`, start);
    return values[position] ?? this.fail(`%${name} has only ${plural(values.length, 'result')}`, start);
  }

  /** Any number of operands, separated by commas. A comma that no operand follows is left unread. */
  operands(): Value[] {
    const values: Value[] = [];
    for (let end = this.offset; ; end = this.offset) {
      if ((values.length > 0 && !this.accept(',')) || !this.peek('%')) {
        this.offset = end;
        return values;
      }
      values.push(this.operand());
    }
  }

  /** Fails unless `value` has the type that the text at `offset` states for it. */
  checkType(value: Value, type: Type, offset: number): void {
    if (value.type === type || value.type === UNKNOWN_TYPE) return;
    const { line } = this.source.position(value.location.offset);
    const note = `the operand is defined on line ${line}`;
    this.fail(`type mismatch: the operand has type ${value.type.text}, but is used as ${type.text}`, offset, [note]);
  }

  /** Reads one type for each of `values`, and checks it. */
  typesOf(values: readonly Value[]): void {
    values.forEach((value, position) => {
      if (position > 0) this.expect(',');
      const start = this.mark();
      this.checkType(value, this.type(), start);
    });
  }

  /** Reads `(operand types) -> result types`, checks the former and gives the latter. */
  signature(operands: readonly Value[]): readonly Type[] {
    const start = this.mark();
    const inputs = this.list('(', ')', () => ({ start: this.mark(), type: this.type() }));
    if (inputs.length !== operands.length) {
      this.fail(`the signature has ${plural(inputs.length, 'type')} for ${plural(operands.length, 'operand')}`, start);
    }
    inputs.forEach((input, position) => this.checkType(operands[position], input.type, input.start));
    this.expect('->');
    return this.resultTypes();
  }

  /** `%name: type {attributes} loc(...)`, or only `%name` where `knownType` is given. */
  argument(knownType?: Type): ArgumentDeclaration {
    const offset = this.mark();
    const name = this.suffix('%');
    if (knownType) return { name, type: knownType, location: this.locationAt(offset) };
    this.expect(':');
    const type = this.type();
    const attributes = this.peek('{') ? this.dictionary() : undefined;
    return { name, type, attributes, location: { source: this.source, offset, origin: this.optionalOrigin() } };
  }

  /** `(%a = %x, %b = %y)`: block arguments, typed as the values that they start from. */
  assignments(): { declarations: ArgumentDeclaration[]; values: Value[] } {
    const values: Value[] = [];
    const declarations = this.list('(', ')', () => {
      const declaration = this.argument(UNKNOWN_TYPE);
      this.expect('=');
      values.push(this.operand());
      return { ...declaration, type: values[values.length - 1].type };
    });
    return { declarations, values };
  }

  /** `^label`, as the position of that block in the enclosing region. An op lists these in its attribute `successors`. */
  successor(): Attribute {
    const [offset, label] = [this.mark(), this.suffix('^')];
    const target = { kind: 'integer' as const, type: i64, value: -1n };
    (this.scopes[this.scopes.length - 1].branches ??= []).push({ label, offset, target });
    return target;
  }

  /** A region in braces. With `declarations`, its entry block has those arguments and no label. */
  region(declarations?: readonly ArgumentDeclaration[]): Region {
    const start = this.mark();
    this.expect('{');
    const region = new Region();
    const labels = new Map<string, number>();
    // The file and its module are no levels.
    checkLimit('regions', this.scopes.length - 1);
    this.scopes.push({ values: new Map(), isIsolated: this.current.traits.has('isolated') });
    if (declarations || !(this.peek('^') || this.peek('}'))) region.append(this.blockWith(declarations ?? []));
    this.nested(() => {
      while (!this.accept('}')) {
        if (this.atEnd) this.fail("this region's '{' is never closed; the file may be cut short", start);
        if (this.peek('^')) region.append(this.labelledBlock(labels, region.blocks.length));
        else region.blocks[region.blocks.length - 1].insert(this.operation());
      }
    });
    for (const { label, offset, target } of this.scopes.pop()?.branches ?? [])
      target.value = BigInt(labels.get(label) ?? this.fail(`the block ^${label} is not defined here`, offset));
    return region;
  }

  private labelledBlock(labels: Map<string, number>, position: number): Block {
    const [offset, label] = [this.mark(), this.suffix('^')];
    if (labels.has(label)) this.fail(`the block ^${label} is defined twice`, offset);
    labels.set(label, position);
    const declarations = this.peek('(') ? this.list('(', ')', () => this.argument()) : [];
    this.expect(':');
    return this.blockWith(declarations);
  }

  private blockWith(declarations: readonly ArgumentDeclaration[]): Block {
    const block = new Block();
    for (const { name, type, location } of declarations)
      this.define(name, [block.addArgument(type, location)], location.offset);
    return block;
  }

  private operation(): Operation {
    const start = this.mark();
    checkLimit(
      'operations',
      ++this.operationCount === COUNT_AHEAD_AFTER ? this.countAssignments() : this.operationCount,
    );
    const names: { name: string; count: number }[] = [];
    if (this.peek('%')) {
      do names.push({ name: this.suffix('%'), count: this.accept(':') ? this.integer() : 1 });
      while (this.accept(','));
      this.expect('=');
    }
    const resultCount = names.reduce((total, { count }) => total + count, 0);
    if (names.some(({ count }) => count < 0)) this.fail('this is not a possible number of results', start);
    checkLimit('values', resultCount);
    const op = this.operationBody(resultCount);
    const origin = this.optionalOrigin();
    if (origin) op.location = { ...op.location, origin };
    if (names.length > 0 && resultCount !== op.results.length) {
      this.fail(`'${op.name}' has ${plural(op.results.length, 'result')}, but ${resultCount} are named`, start);
    }
    let next = 0;
    for (const { name, count } of names) this.define(name, op.results.slice(next, (next += count)), start);
    return op;
  }

  private operationBody(resultCount: number): Operation {
    const location = this.locationAt(this.mark());
    const isGeneric = this.peek('"');
    if (!isGeneric && !this.atWord) this.expected('an operation');
    const enclosing = this.current;
    const definition = (this.current = this.definitionOf(isGeneric ? this.string() : this.word(), location));
    try {
      if (isGeneric) return this.genericForm(definition, location);
      if (definition.syntax) return definition.syntax.parse(this, location);
      if (definition.traits.has('unregistered')) return this.unknownForm(definition, resultCount, location);
      return this.fail(`'${definition.name}' has no custom syntax; write it in the generic form`, location.offset);
    } catch (error) {
      throw error instanceof CompileError ? error.at(location) : error;
    } finally {
      this.current = enclosing;
    }
  }

  private definitionOf(name: string, location: Location): OpDefinition {
    const known = name.includes('.')
      ? (this.definitions.get(name) ?? this.definitions.get(this.presentName(name)))
      : (this.definitions.get(`builtin.${name}`) ?? this.definitions.get(`func.${name}`));
    if (known) return known;
    if (!name.includes('.'))
      this.fail(`expected an operation, such as func.func, but found '${name}'`, location.offset);
    const dialect = this.dialects.find((each) => name.startsWith(`${each.name}.`));
    const definition: OpDefinition = dialect?.defineOther?.(name) ?? { name, traits: new Set(['unregistered']) };
    this.definitions.set(name, definition);
    return definition;
  }

  private genericForm(definition: OpDefinition, location: Location): Operation {
    const operands = this.list('(', ')', () => this.operand());
    const attributes: Record<string, Attribute> = {};
    if (this.peek('['))
      attributes.successors = { kind: 'array', elements: this.list('[', ']', () => this.successor()) };
    if (this.accept('<')) {
      Object.assign(attributes, this.dictionary());
      this.expect('>');
    }
    const regions = this.peek('(') ? this.list('(', ')', () => this.region()) : [];
    if (this.peek('{')) Object.assign(attributes, this.dictionary());
    this.expect(':');
    return new Operation(definition, operands, this.signature(operands), attributes, regions, location);
  }

  /** Skips syntax that no dialect describes, keeping the op's name and place. */
  private unknownForm(definition: OpDefinition, resultCount: number, location: Location): Operation {
    const start = this.offset;
    this.skipStatement();
    const end = this.offset;
    const tail = String.fromCharCode(...this.bytes.subarray(Math.max(start, end - 64), end));
    const alias = /loc\(#\w+\)\s*$/.exec(tail);
    if (alias) this.offset = end - alias[0].length;
    return new Operation(definition, [], new Array<Type>(resultCount).fill(UNKNOWN_TYPE), {}, [], location);
  }

  private lookUp(name: string): readonly Value[] | undefined {
    for (let depth = this.scopes.length - 1; ; depth--) {
      const values = this.scopes[depth].values.get(name);
      if (values || this.scopes[depth].isIsolated) return values;
    }
  }

  private define(name: string, values: readonly Value[], offset: number): void {
    const scope = this.scopes[this.scopes.length - 1];
    if (scope.values.has(name)) this.fail(`the value %${name} is defined twice`, offset);
    scope.values.set(name, values);
  }
}
