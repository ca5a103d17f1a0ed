// The IR's structure: operations hold regions, which hold blocks, which hold operations. Values link to their uses.
import type { Attributes } from './attributes.ts';
import { InvalidInputError } from './diagnostics.ts';
import { checkLimit } from './limits.ts';
import { UNKNOWN_LOCATION, type Location } from './location.ts';
import type { OpDefinition, Trait } from './op-definition.ts';
import type { TensorType, Type } from './types.ts';

/** An operation's result, or a block's argument. */
export class Value {
  firstUse: Use | undefined = undefined;

  constructor(
    public type: Type,
    readonly owner: Operation | Block,
    public index: number,
    public location: Location,
  ) {}

  get definingOp(): Operation | undefined {
    return this.owner instanceof Operation ? this.owner : undefined;
  }

  /** The block in which the value is defined. */
  get block(): Block | undefined {
    return this.owner instanceof Operation ? this.owner.block : this.owner;
  }

  /** The type, which must be a ranked tensor's. */
  get tensorType(): TensorType {
    if (this.type.kind === 'tensor') return this.type;
    throw new InvalidInputError(`expected a tensor of known rank, but found ${this.type.text}`);
  }

  get isUsed(): boolean {
    return this.firstUse !== undefined;
  }

  get hasOneUse(): boolean {
    return this.firstUse !== undefined && this.firstUse.next === undefined;
  }

  /** A snapshot, so it is safe to rewrite while iterating. */
  get uses(): Use[] {
    const uses = [];
    for (let use = this.firstUse; use; use = use.next) uses.push(use);
    return uses;
  }

  replaceAllUsesWith(replacement: Value): void {
    if (replacement !== this) while (this.firstUse) this.firstUse.set(replacement);
  }
}

/** One operand of one operation, and a link in its value's list of uses. */
export class Use {
  next: Use | undefined = undefined;
  private previous: Use | undefined = undefined;

  constructor(
    readonly user: Operation,
    readonly index: number,
  ) {
    this.link();
  }

  get value(): Value {
    return this.user.operands[this.index];
  }

  set(value: Value): void {
    this.unlink();
    (this.user.operands as Value[])[this.index] = value;
    this.user.decoded = undefined;
    this.link();
  }

  private link(): void {
    this.previous = undefined;
    this.next = this.value.firstUse;
    if (this.next) this.next.previous = this;
    this.value.firstUse = this;
  }

  /** Only for an operation that is being erased. */
  unlink(): void {
    if (this.previous) this.previous.next = this.next;
    else this.value.firstUse = this.next;
    if (this.next) this.next.previous = this.previous;
  }
}

/** An instance of any op: its definition says which. */
export class Operation {
  readonly operands: readonly Value[];
  readonly uses: readonly Use[];
  readonly results: readonly Value[];
  block: Block | undefined = undefined;
  previous: Operation | undefined = undefined;
  next: Operation | undefined = undefined;
  /** What the definition's `read` last gave, and for which attributes. Setting an operand clears it. */
  decoded: { readonly attributes: Attributes; readonly fields: unknown } | undefined = undefined;

  constructor(
    readonly definition: OpDefinition,
    operands: readonly Value[],
    resultTypes: readonly Type[],
    /** Clones share this record: replace it, never modify it. */
    public attributes: Attributes,
    readonly regions: readonly Region[],
    public location: Location,
  ) {
    checkLimit('values', Math.max(operands.length, resultTypes.length));
    this.operands = operands.slice();
    this.uses = operands.map((_, index) => new Use(this, index));
    this.results = resultTypes.map((type, index) => new Value(type, this, index, location));
    for (const region of regions) region.parent = this;
  }

  get name(): string {
    return this.definition.name;
  }

  /** The first result. */
  get result(): Value {
    return this.results[0];
  }

  /** The entry block of the first region. */
  get body(): Block {
    return this.regions[0].entry;
  }

  get parent(): Operation | undefined {
    return this.block?.region?.parent;
  }

  has(trait: Trait): boolean {
    return this.definition.traits.has(trait);
  }

  /** Whether `other` is this operation or nested in it. */
  contains(other: Operation | undefined): boolean {
    while (other && other !== this) other = other.parent;
    return other === this;
  }

  /** Takes the operation out of its block, keeping its operands. */
  detach(): void {
    if (!this.block) return;
    if (this.previous) this.previous.next = this.next;
    else this.block.first = this.next;
    if (this.next) this.next.previous = this.previous;
    else this.block.last = this.previous;
    this.block = this.previous = this.next = undefined;
  }

  /** Removes the operation for good. Its results must be unused. */
  erase(): void {
    if (this.results.some((result) => result.isUsed)) throw new Error(`${this.name} is erased while still in use`);
    this.release();
  }

  /** Gives the results' uses to `values`, and erases the operation. */
  replaceWith(values: readonly Value[]): void {
    this.results.forEach((result, index) => result.replaceAllUsesWith(values[index]));
    this.erase();
  }

  private release(): void {
    this.detach();
    for (const use of this.uses) use.unlink();
    for (const region of this.regions) for (const block of region.blocks) while (block.last) block.last.release();
  }
}

/** A list of operations, with arguments. */
export class Block {
  readonly arguments: Value[] = [];
  region: Region | undefined = undefined;
  first: Operation | undefined = undefined;
  last: Operation | undefined = undefined;

  constructor(argumentTypes: readonly Type[] = []) {
    for (const type of argumentTypes) this.addArgument(type);
  }

  /** A snapshot, so it is safe to rewrite while iterating. */
  get operations(): Operation[] {
    const operations = [];
    for (let op = this.first; op; op = op.next) operations.push(op);
    return operations;
  }

  get terminator(): Operation {
    if (!this.last?.has('terminator'))
      throw new InvalidInputError('a block must end in a terminator, such as a return');
    return this.last;
  }

  addArgument(type: Type, location: Location = UNKNOWN_LOCATION): Value {
    checkLimit('values', this.arguments.length + 1);
    const argument = new Value(type, this, this.arguments.length, location);
    this.arguments.push(argument);
    return argument;
  }

  /** Puts `op` before `before`, or else at the end, taking it from wherever it was. */
  insert(op: Operation, before?: Operation): void {
    op.detach();
    op.block = this;
    op.next = before;
    op.previous = before ? before.previous : this.last;
    if (op.previous) op.previous.next = op;
    else this.first = op;
    if (before) before.previous = op;
    else this.last = op;
  }
}

/** The blocks that an operation holds as one body. */
export class Region {
  readonly blocks: Block[] = [];
  parent: Operation | undefined = undefined;

  constructor(...blocks: Block[]) {
    for (const block of blocks) this.append(block);
  }

  get entry(): Block {
    if (this.blocks.length === 0) throw new InvalidInputError('a region must have a body');
    return this.blocks[0];
  }

  append(block: Block): void {
    block.region = this;
    this.blocks.push(block);
  }
}
