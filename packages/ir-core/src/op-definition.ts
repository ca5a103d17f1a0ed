// `defineOp`: one declaration gives an op its typed builder, accessors, parser, printer, verifier and folder.
import type { Codec, OptionalCodec } from './attribute-codecs.ts';
import type { Attribute, Attributes } from './attributes.ts';
import type { Builder } from './builder.ts';
import { InvalidInputError, plural } from './diagnostics.ts';
import type { Location } from './location.ts';
import { Operation, type Region, type Value } from './operation.ts';
import type { SymbolTable } from './symbol-table.ts';
import type { Dim } from './symbolic/dim.ts';
import type { ShapeAnalysis } from './symbolic/shape-analysis.ts';
import { compileFormat, type Format, type Syntax } from './text/format.ts';
import type { TypeParser } from './text/type-parser.ts';
import { i32, type Type } from './types.ts';

/** A fact about an op that passes and the verifier may rely on. */
export type Trait =
  /** No effect but its results. */
  | 'pure'
  | 'pure-if-body-is'
  /** Each of its results is a buffer of its own, which may be updated in place, so equal ops are not merged. */
  | 'allocates'
  | 'commutative'
  | 'constant'
  | 'terminator'
  /** Its regions use no value from outside. */
  | 'isolated'
  /** Its body holds symbols, and has no terminator. */
  | 'symbol-table'
  /** Its body has no terminator. */
  | 'no-terminator'
  /** No loaded dialect defines it. */
  | 'unregistered';

type Arity = 'one' | 'optional' | 'many';
export type OperandGroups = Readonly<Record<string, Arity>>;
export type AttributeCodecs = Readonly<Record<string, Codec<unknown>>>;

/** An op's operand groups and decoded attributes, by name. */
export type Fields<Groups extends OperandGroups, Codecs extends AttributeCodecs> = {
  readonly [Name in keyof Groups]: { one: Value; optional: Value | undefined; many: readonly Value[] }[Groups[Name]];
} & { readonly [Name in keyof Codecs]: Codecs[Name] extends Codec<infer T> ? T : never };

type Omittable<Groups, Codecs> =
  | { [Name in keyof Groups]: Groups[Name] extends 'one' ? never : Name }[keyof Groups]
  | { [Name in keyof Codecs]: Codecs[Name] extends { readonly fallback: unknown } ? Name : never }[keyof Codecs];

/** The fields `F`, of which those in `Names` may be left out. */
export type WithOmittable<F, Names> = { [Name in keyof F as Name extends Names ? never : Name]: F[Name] } & Partial<F>;

export interface OpSpecification<Groups extends OperandGroups, Codecs extends AttributeCodecs, F> {
  readonly name: string;
  readonly operands?: Groups;
  /** Several groups of varying size are told apart by `operandSegmentSizes`, unless they are all one size. */
  readonly equalGroups?: boolean;
  /** The size of each group, for an op whose generic form has no such attribute, or one for other groups than these. */
  groupSizes?(op: Operation): number[];
  readonly attributes?: Codecs;
  /** One by default. */
  readonly results?: number | 'many';
  readonly regions?: number | 'many';
  readonly traits?: readonly Trait[];
  /** The custom syntax. Without one, the op has only the generic form. */
  readonly format?: NoInfer<Format<F>>;
  /** The result types, where the fields decide them. */
  infer?(fields: NoInfer<F>): readonly Type[];
  /** Says what is wrong, as words that follow the op's name. */
  verify?(fields: NoInfer<F>, op: Operation): string | false | undefined;
  /** Likewise for what it expects of the symbols that it refers to. */
  verifySymbols?(fields: NoInfer<F>, op: Operation, symbols: SymbolTable): string | false | undefined;
  /** Simpler values to replace the results with. `builder` inserts before `op`. */
  fold?(fields: NoInfer<F>, op: Operation, builder: Builder): Value | readonly Value[] | undefined;
  /** The sizes of a tensor result, for `ShapeAnalysis`. */
  shape?(fields: NoInfer<F>, shapes: ShapeAnalysis, result: Value): readonly Dim[] | undefined;
  /** The value of an `index` result, for `ShapeAnalysis`. */
  integer?(fields: NoInfer<F>, shapes: ShapeAnalysis): Dim | undefined;
}

/** What an op is made of besides its fields. */
export interface OpParts {
  /** Needed unless the definition infers them. */
  readonly resultTypes?: readonly Type[];
  readonly regions?: readonly Region[];
  /** Attributes that the definition doesn't declare. */
  readonly attributes?: Attributes;
}

/** What the core needs to know of any op. */
export interface OpDefinition {
  readonly name: string;
  readonly traits: ReadonlySet<Trait>;
  readonly syntax?: Syntax;
  verify?(op: Operation): string | undefined;
  verifySymbols?(op: Operation, symbols: SymbolTable): string | undefined;
  fold?(op: Operation, builder: Builder): readonly Value[] | undefined;
  shape?(op: Operation, shapes: ShapeAnalysis, result: number): readonly Dim[] | undefined;
  integer?(op: Operation, shapes: ShapeAnalysis): Dim | undefined;
}

/** A definition with typed access. `F` is what `read` gives, and `Given` what `build` takes. */
export interface Op<F, Given = F> extends OpDefinition {
  is(op: Operation | undefined): boolean;
  read(op: Operation): F;
  /** The fields of `op`, or of the op that defines a value, if it is of this kind. */
  match(subject: Operation | Value | undefined): F | undefined;
  build(builder: Builder, fields: Given, parts?: OpParts): Operation;
  /** Sets some of the declared attributes. */
  update(op: Operation, attributes: Partial<F>): void;
}

/** The operands and attributes that a definition's `read` gives. */
export type FieldsOf<Definition> = Definition extends { read(op: Operation): infer F } ? F : never;

/** A named set of ops. */
export interface Dialect {
  readonly name: string;
  readonly ops: readonly OpDefinition[];
  /** Names that are read as other ops, which have the same syntax and meaning. */
  readonly aliases?: Readonly<Record<string, OpDefinition>>;
  /** An older name of this dialect: its attributes, its types, and those of its ops that no dialect defines are read as this one's. */
  readonly formerName?: string;
  /** Reads what follows `!name` in one of its types, so that equal types get one text. Without it, the text is kept as it is. */
  parseType?(name: string, parser: TypeParser): Type | undefined;
  /** For a dialect whose ops are too many to list: the definition of one that is not among `ops`. */
  defineOther?(name: string): OpDefinition | undefined;
}

type None = Record<never, never>;

/** Declares an op. List the result in a dialect for it to be parsed. */
export function defineOp<const Groups extends OperandGroups = None, const Codecs extends AttributeCodecs = None>(
  specification: OpSpecification<Groups, Codecs, Fields<Groups, Codecs>>,
): Op<Fields<Groups, Codecs>, WithOmittable<Fields<Groups, Codecs>, Omittable<Groups, Codecs>>> {
  type F = Fields<Groups, Codecs>;
  const { name, format, infer, verify, verifySymbols, fold, shape, integer } = specification;
  const layout = new OpLayout(specification as OpSpecification<OperandGroups, AttributeCodecs, unknown>);
  const read = (op: Operation): F => {
    if (op.definition !== definition) return layout.read(op) as F;
    if (op.decoded?.attributes !== op.attributes) op.decoded = { attributes: op.attributes, fields: layout.read(op) };
    return op.decoded.fields as F;
  };
  const create = (fields: object, parts: OpParts, location: Location): Operation => {
    const resultTypes = parts.resultTypes ?? infer?.(layout.complete(fields) as F) ?? [];
    const { operands, attributes } = layout.encode(fields, parts.attributes);
    return new Operation(definition, operands, resultTypes, attributes, parts.regions ?? [], location);
  };
  const definition: Op<F, object> = {
    name,
    traits: new Set(specification.traits),
    syntax: format === undefined ? undefined : compileFormat(format, layout, create),
    read,
    is: (op) => op?.definition === definition,
    match(subject) {
      const op = subject instanceof Operation ? subject : subject?.definingOp;
      return op?.definition === definition ? read(op) : undefined;
    },
    build: (builder, fields, parts = {}) => builder.insert(create(fields, parts, builder.location)),
    update(op, attributes) {
      op.attributes = layout.encodeAttributes(attributes, op.attributes);
    },
    verify: (op) => layout.verify(op) ?? (verify?.(read(op), op) || undefined),
    verifySymbols: verifySymbols && ((op, symbols) => verifySymbols(read(op), op, symbols) || undefined),
    fold: fold && ((op, builder) => asList(fold(read(op), op, builder))),
    shape: shape && ((op, shapes, result) => shape(read(op), shapes, op.results[result])),
    integer: integer && ((op, shapes) => integer(read(op), shapes)),
  };
  return definition;
}

function asList(values: Value | readonly Value[] | undefined): readonly Value[] | undefined {
  return values && ('length' in values ? values : [values]);
}

const SEGMENT_SIZES = 'operandSegmentSizes';

type Untyped = Record<string, unknown>;

/** Converts between an op's named fields and its flat operands and raw attributes. */
export class OpLayout {
  readonly groups: readonly (readonly [string, Arity])[];
  readonly codecs: ReadonlyMap<string, Codec<unknown> & Partial<OptionalCodec<unknown>>>;
  readonly resultCount: number | 'many';
  /** The attributes that are bookkeeping, and that no custom format prints. */
  readonly hidden: readonly string[];
  private readonly regionCount: number | 'many';
  private readonly varyingCount: number;
  private readonly impliedSizes?: (op: Operation) => number[];

  constructor(specification: OpSpecification<OperandGroups, AttributeCodecs, unknown>) {
    this.groups = Object.entries(specification.operands ?? {});
    this.codecs = new Map(Object.entries(specification.attributes ?? {}));
    this.resultCount = specification.results ?? 1;
    this.regionCount = specification.regions ?? 0;
    this.varyingCount = this.groups.filter(([, arity]) => arity !== 'one').length;
    this.impliedSizes = specification.groupSizes;
    this.hidden = this.varyingCount > 1 && !specification.equalGroups ? [SEGMENT_SIZES] : [];
  }

  read(op: Operation): Untyped {
    const fields: Untyped = {};
    const sizes = this.groupSizes(op);
    for (let group = 0, start = 0; group < sizes.length; start += sizes[group++]) {
      const [name, arity] = this.groups[group];
      if (arity === 'many') fields[name] = op.operands.slice(start, start + sizes[group]);
      else fields[name] = sizes[group] > 0 ? op.operands[start] : undefined;
    }
    for (const [name, codec] of this.codecs) {
      const attribute = op.attributes[name];
      fields[name] = attribute ? codec.decode(attribute) : codec.fallback;
    }
    return fields;
  }

  /** Fills in the fields that a builder may omit. */
  complete(given: object): Untyped {
    const fields: Untyped = { ...given };
    for (const [name, arity] of this.groups) if (arity === 'many') fields[name] ??= [];
    for (const [name, codec] of this.codecs) fields[name] ??= codec.fallback;
    return fields;
  }

  encode(fields: object, others: Attributes | undefined): { operands: Value[]; attributes: Attributes } {
    const operands: Value[] = [];
    const sizes: bigint[] = [];
    for (const [name] of this.groups) {
      const values = asList((fields as Record<string, Value | Value[] | undefined>)[name]) ?? [];
      for (const value of values) operands.push(value);
      if (this.hidden.length > 0) sizes.push(BigInt(values.length));
    }
    const attributes = this.encodeAttributes(fields, others);
    if (this.hidden.length > 0) attributes[SEGMENT_SIZES] = { kind: 'dense-array', element: i32, values: sizes };
    return { operands, attributes };
  }

  encodeAttributes(fields: object, others: Attributes | undefined): Record<string, Attribute> {
    const attributes = { ...others };
    for (const [name, codec] of this.codecs) {
      if (!(name in fields)) continue;
      const value = (fields as Untyped)[name];
      const attribute = value === undefined ? undefined : codec.encode(value);
      if (attribute) attributes[name] = attribute;
      else delete attributes[name];
    }
    return attributes;
  }

  verify(op: Operation): string | undefined {
    const sizes = this.groupSizes(op);
    const limits = { one: [1, 1], optional: [0, 1], many: [0, Infinity] };
    const fits = this.groups.every(([, arity], group) => {
      return Number.isInteger(sizes[group]) && sizes[group] >= limits[arity][0] && sizes[group] <= limits[arity][1];
    });
    if (!fits || sizes.reduce((total, size) => total + size, 0) !== op.operands.length) {
      const expected = this.groups.map(([name, arity]) => name + { one: '', optional: '?', many: '...' }[arity]);
      return `takes the operands (${expected.join(', ')}), but has ${op.operands.length}`;
    }
    if (this.resultCount !== 'many' && op.results.length !== this.resultCount) {
      return `must have ${plural(this.resultCount, 'result')}, but has ${op.results.length}`;
    }
    if (this.regionCount !== 'many' && op.regions.length !== this.regionCount) {
      return `must have ${plural(this.regionCount, 'region')}, but has ${op.regions.length}`;
    }
    for (const [name, codec] of this.codecs) {
      const attribute = op.attributes[name];
      if (!attribute && !('fallback' in codec)) return `needs the attribute '${name}'`;
      if (attribute && codec.decode(attribute) === undefined) return `attribute '${name}' must be ${codec.description}`;
    }
    return undefined;
  }

  private groupSizes(op: Operation): number[] {
    if (this.hidden.length > 0) {
      const sizes = op.attributes[SEGMENT_SIZES];
      if (sizes?.kind === 'dense-array' && sizes.values.length === this.groups.length) return sizes.values.map(Number);
      if (this.impliedSizes) return this.impliedSizes(op);
      throw new InvalidInputError(
        `'${op.name}' needs '${SEGMENT_SIZES}' for ${this.groups.length} groups`,
        op.location,
      );
    }
    const varyingSize = (op.operands.length - this.groups.length + this.varyingCount) / this.varyingCount;
    return this.groups.map(([, arity]) => (arity === 'one' ? 1 : varyingSize));
  }
}
