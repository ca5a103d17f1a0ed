// Structural keys for operations, and common subexpression elimination by them.
import type { Attribute } from './attributes.ts';
import type { Block, Operation, Value } from './operation.ts';
import { attributeText } from './text/attribute-text.ts';
import { isPure } from './traversal.ts';
import { elementCount } from './types.ts';

/** Larger constants are compared by identity, so that no pass reads the weights. */
const MAX_COMPARED_ELEMENTS = 64;

/** Gives equal keys to operations that compute the same thing from the same values. */
export class StructuralKeys {
  private readonly ids = new Map<unknown, number>();
  private readonly attributeIds = new Map<Attribute, number>();

  /** Attributes called `ignored` don't count, at any depth. */
  constructor(private readonly ignored?: string) {}

  /** The start of `of(op)`, which is quick to make: it leaves out the attributes and the regions. */
  outline(op: Operation, local?: Map<Value, string>): string {
    const operands = op.operands.map((value) => local?.get(value) ?? this.idOf(value));
    if (!local && operands[0] > operands[1] && op.has('commutative')) operands.reverse();
    let key = `${this.idOf(op.definition)}`;
    for (const operand of operands) key += `,${operand}`;
    for (const result of op.results) key += `:${this.idOf(result.type)}`;
    return key;
  }

  of(op: Operation, local?: Map<Value, string>): string {
    let key = `${this.outline(op, local)};`;
    for (const name of Object.keys(op.attributes).sort()) {
      if (name !== this.ignored) key += `${this.idOf(name)}=${this.attributeId(op.attributes[name])},`;
    }
    for (const region of op.regions) {
      const inner = local ?? new Map<Value, string>();
      key += `{${region.blocks.map((block) => this.ofBlock(block, inner)).join('^')}}`;
    }
    return key;
  }

  private ofBlock(block: Block, local: Map<Value, string>): string {
    let key = block.arguments.map((argument) => this.idOf(argument.type)).join();
    for (const argument of block.arguments) local.set(argument, `%${local.size}`);
    for (let op = block.first; op; op = op.next) {
      key += `;${this.of(op, local)}`;
      for (const result of op.results) local.set(result, `%${local.size}`);
    }
    return key;
  }

  private attributeId(attribute: Attribute): number {
    let id = this.attributeIds.get(attribute);
    if (id === undefined) this.attributeIds.set(attribute, (id = this.idOf(attributeText(attribute, this.abbreviate))));
    return id;
  }

  /** Numbers count by their bits, which are far quicker to write than decimals. */
  private readonly abbreviate = (part: Attribute): string | undefined => {
    if (part.kind === 'float') return `float#${part.bits}#${this.idOf(part.type)}`;
    if (part.kind === 'affine-map') return `map#${this.idOf(part.value)}`;
    if (part.kind !== 'dense') return undefined;
    if (!part.isSplat && elementCount(part.type) > MAX_COMPARED_ELEMENTS) return `dense#${this.idOf(part)}`;
    return `dense#${this.idOf(part.type)}#${part.bytes.length}#${String.fromCharCode(...part.bytes)}`;
  };

  private idOf(thing: unknown): number {
    let id = this.ids.get(thing);
    if (id === undefined) this.ids.set(thing, (id = this.ids.size));
    return id;
  }
}

/** The pure ops of one block. Most have an outline of their own, and so never need their whole key. */
class Scope {
  private readonly byOutline = new Map<string, Operation | Map<string, Operation>>();

  constructor(
    private readonly keys: StructuralKeys,
    private readonly outer: Scope | undefined,
  ) {}

  /** An earlier op that equals `op`. If there is none, `op` is kept for later ones to find. */
  findOrAdd(op: Operation): Operation | undefined {
    const outline = this.keys.outline(op);
    const inherited = op.has('constant') ? undefined : this.outer?.find(op, outline);
    if (inherited) return inherited;
    const similar = this.similarTo(outline);
    if (!similar) return void this.byOutline.set(outline, op);
    const key = this.keys.of(op);
    return similar.get(key) ?? void similar.set(key, op);
  }

  private find(op: Operation, outline: string): Operation | undefined {
    return this.similarTo(outline)?.get(this.keys.of(op)) ?? this.outer?.find(op, outline);
  }

  private similarTo(outline: string): Map<string, Operation> | undefined {
    const entry = this.byOutline.get(outline);
    if (!entry || entry instanceof Map) return entry;
    const byKey = new Map([[this.keys.of(entry), entry]]);
    this.byOutline.set(outline, byKey);
    return byKey;
  }
}

/**
 * Replaces each pure op by an equal one that dominates it. A constant is replaced only within its own block, so that
 * the body of a structured op doesn't come to capture it.
 */
export function eliminateCommonSubexpressions(root: Operation): void {
  const keys = new StructuralKeys();
  const visit = (parent: Operation, outer: Scope | undefined): void => {
    for (const region of parent.regions) {
      for (const block of region.blocks) {
        const scope = new Scope(keys, parent.has('isolated') ? undefined : outer);
        for (let op = block.first, next; op; op = next) {
          next = op.next;
          if (op.regions.length > 0) visit(op, scope);
          const earlier = !op.has('allocates') && isPure(op) && scope.findOrAdd(op);
          if (earlier) op.replaceWith(earlier.results);
        }
      }
    }
  };
  visit(root, undefined);
}
