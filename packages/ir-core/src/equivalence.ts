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

  of(op: Operation, local?: Map<Value, string>): string {
    const operands = op.operands.map((value) => local?.get(value) ?? this.idOf(value));
    let key = `${this.idOf(op.definition)}(${op.has('commutative') && !local ? operands.sort() : operands})`;
    for (const name of Object.keys(op.attributes).sort()) {
      if (name !== this.ignored) key += `${this.idOf(name)}=${this.attributeId(op.attributes[name])},`;
    }
    for (const result of op.results) key += `:${this.idOf(result.type)}`;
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
    const byIdentity = (part: Attribute): string | undefined =>
      part.kind === 'dense' && !part.isSplat && elementCount(part.type) > MAX_COMPARED_ELEMENTS
        ? `dense#${this.idOf(part)}`
        : undefined;
    const id = this.attributeIds.get(attribute) ?? this.idOf(attributeText(attribute, byIdentity));
    this.attributeIds.set(attribute, id);
    return id;
  }

  private idOf(thing: unknown): number {
    let id = this.ids.get(thing);
    if (id === undefined) this.ids.set(thing, (id = this.ids.size));
    return id;
  }
}

/**
 * Replaces each pure op by an equal one that dominates it. A constant is replaced only within its own block, so that
 * the body of a structured op doesn't come to capture it.
 */
export function eliminateCommonSubexpressions(root: Operation): void {
  const keys = new StructuralKeys();
  const visit = (parent: Operation, outer: readonly Map<string, Operation>[]): void => {
    for (const block of parent.regions.flatMap((region) => region.blocks)) {
      const own = new Map<string, Operation>();
      const scopes = parent.has('isolated') ? [own] : [...outer, own];
      for (const op of block.operations) {
        if (op.regions.length > 0) visit(op, scopes);
        if (op.has('allocates') || !isPure(op)) continue;
        const key = keys.of(op);
        const earlier = op.has('constant') ? own.get(key) : scopes.find((scope) => scope.has(key))?.get(key);
        if (earlier) op.replaceWith(earlier.results);
        else own.set(key, op);
      }
    }
  };
  visit(root, []);
}
