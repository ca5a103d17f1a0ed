// Symbols: the named operations of a module, such as functions and globals.
import * as attr from './attribute-codecs.ts';
import type { Attribute } from './attributes.ts';
import type { Operation } from './operation.ts';
import type { Directive } from './text/format.ts';
import { symbolText } from './text/attribute-text.ts';
import { walk } from './traversal.ts';

const visibility = attr.enumeration(['public', 'private', 'nested'], (value) => ({ kind: 'string', value }));

/** The attributes of an op that declares a symbol. */
export const symbolAttributes = { sym_name: attr.symbolName, sym_visibility: attr.optional(visibility) };

type Visibility = 'public' | 'private' | 'nested' | undefined;

/** The syntax `private`, if it is there. */
export const visibilityFormat: Directive<{ sym_visibility: Visibility }> = {
  attributes: ['sym_visibility'],
  parse(parser, { fields }) {
    fields.sym_visibility = (['public', 'private', 'nested'] as const).find((word) => parser.accept(word));
  },
  print: (printer, { sym_visibility }) => printer.token(sym_visibility ?? ''),
};

/** The syntax `mutable` of a global, if it is there. */
export const mutabilityFormat: Directive<{ is_mutable: boolean }> = {
  attributes: ['is_mutable'],
  parse: (parser, { fields }) => (fields.is_mutable = parser.accept('mutable')),
  print: (printer, { is_mutable }) => printer.token(is_mutable ? 'mutable' : ''),
};

/** Undefined for an op that is no symbol. */
export function symbolNameOf(op: Operation): string | undefined {
  const name = op.attributes.sym_name;
  return name?.kind === 'string' ? name.value : undefined;
}

/** A symbol is public unless it says otherwise. */
export function isPublic(op: Operation): boolean {
  const attribute = op.attributes.sym_visibility;
  return !attribute || visibility.decode(attribute) === 'public';
}

/** The names of the module's symbols that `op`'s own attributes refer to. */
export function referencedSymbols(op: Operation): string[] {
  const namesIn = (attribute: Attribute): string[] => {
    if (attribute.kind === 'array') return attribute.elements.flatMap(namesIn);
    return attribute.kind === 'symbol' ? [attribute.path[0]] : [];
  };
  return Object.values(op.attributes).flatMap(namesIn);
}

/** An index of a module's symbols, as they were when it was made. */
export class SymbolTable {
  private readonly symbols = new Map<string, Operation | undefined>();
  private readonly nextSuffix = new Map<string, number>();

  constructor(module: Operation) {
    for (const op of module.body.operations) {
      const name = symbolNameOf(op);
      if (name !== undefined) this.symbols.set(name, op);
    }
  }

  find(name: string): Operation | undefined {
    return this.symbols.get(name);
  }

  /** The symbol of a verified reference. */
  get(name: string): Operation {
    const op = this.symbols.get(name);
    if (!op) throw new Error(`${symbolText(name)} is not defined`);
    return op;
  }

  /** Reserves a name of the form `stem_N` that no symbol has. */
  freshName(stem: string): string {
    let suffix = this.nextSuffix.get(stem) ?? 0;
    while (this.symbols.has(`${stem}_${suffix}`)) suffix++;
    this.nextSuffix.set(stem, suffix + 1);
    this.symbols.set(`${stem}_${suffix}`, undefined);
    return `${stem}_${suffix}`;
  }
}

/** Erases the private symbols that nothing public, and nothing unnamed, leads to. */
export function removeDeadSymbols(module: Operation): void {
  const table = new SymbolTable(module);
  const live = new Set(module.body.operations.filter((op) => symbolNameOf(op) === undefined || isPublic(op)));
  const keepReferenced = (op: Operation): void => {
    for (const name of referencedSymbols(op)) live.add(table.find(name) ?? module);
  };
  for (const op of live) {
    keepReferenced(op);
    if (!op.has('symbol-table')) walk(op, keepReferenced);
  }
  for (const op of module.body.operations) if (!live.has(op)) op.erase();
}
