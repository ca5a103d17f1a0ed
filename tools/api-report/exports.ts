// Describes what packages export, from their declaration files, and every type of theirs that those exports mention.
import ts from 'typescript';
import { declarationLines, isHidden } from './declaration-text.ts';
import type { Published } from './published.ts';

export interface Description {
  /** The text of each package's report, by the package's name. */
  readonly reports: Map<string, string>;
  /** The exports that have no doc comment, each as `entry: name`. */
  readonly undocumented: string[];
}

/** The entries of `packages` must be .d.ts files. `paths` has the file behind each name that those import. */
export function describeExports(packages: readonly Published[], paths: Record<string, string[]>): Description {
  const files = packages.flatMap(({ entries }) => [...entries.values()]);
  // Types from elsewhere are shown by name, so neither the standard library nor any dependency need be read.
  const options = { noLib: true, types: [], module: ts.ModuleKind.Preserve, allowImportingTsExtensions: true, paths };
  return new Describer(ts.createProgram(files, options), packages).describe();
}

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : Number(a.name > b.name));

class Describer {
  private readonly checker: ts.TypeChecker;
  private readonly shown = new Set<ts.Symbol>();
  private readonly mentioned = new Set<ts.Symbol>();
  private readonly undocumented: string[] = [];

  constructor(
    private readonly program: ts.Program,
    private readonly packages: readonly Published[],
  ) {
    this.checker = program.getTypeChecker();
  }

  describe(): Description {
    const lines = new Map(this.packages.map((each) => [each, this.entryLines(each)]));
    const unnamed: { name: string; owner: Published; lines: string[] }[] = [];
    // Describing one may mention more, which this loop then reaches too.
    for (const symbol of this.mentioned) {
      const owner = this.ownerOf(symbol);
      if (!owner || this.shown.has(symbol)) continue;
      const name = isModule(symbol) ? (/([^/]*?)(\/index)?"$/.exec(symbol.name)?.[1] ?? symbol.name) : symbol.name;
      unnamed.push({ name, owner, lines: this.symbolLines(symbol, name, owner) });
    }
    const reports = [...lines].map(([owner, own]): [string, string] => {
      const rest = unnamed.filter((each) => each.owner === owner).sort(byName);
      const more =
        rest.length > 0 ? ['# Not exported, but part of a signature', ...rest.flatMap((each) => each.lines)] : [];
      const commands = owner.commands.length > 0 ? [`# Commands\n${owner.commands.join('\n')}`] : [];
      return [owner.name, `${[...own, ...commands, more.join('\n')].filter(Boolean).join('\n\n')}\n`];
    });
    return { reports: new Map(reports), undocumented: this.undocumented };
  }

  /** A section for each entry. A file that is behind several entries is described under the first. */
  private entryLines(owner: Published): string[] {
    const all = this.packages.flatMap(({ entries }) => [...entries]);
    return [...owner.entries].map(([entry, file]) => {
      const [first] = all.find(([, other]) => other === file) ?? [entry];
      if (first !== entry) return `# ${entry}\nall of ${first}`;
      const source = this.program.getSourceFile(file);
      const module = source && this.checker.getSymbolAtLocation(source);
      if (!module) throw new Error(`${entry} has no declarations at ${file}`);
      this.shown.add(module);
      const exports = this.exportsOf(module);
      for (const { name, symbol } of exports) {
        if (this.ownerOf(symbol) !== owner || isModule(symbol)) continue;
        if (symbol.getDocumentationComment(this.checker).length === 0) this.undocumented.push(`${entry}: ${name}`);
      }
      return [`# ${entry}`, ...this.moduleLines(module, owner)].join('\n');
    });
  }

  private exportsOf(module: ts.Symbol) {
    return this.checker
      .getExportsOfModule(module)
      .map((alias) => ({ name: alias.name, alias, symbol: this.resolve(alias) }))
      .sort(byName);
  }

  private moduleLines(module: ts.Symbol, owner: Published): string[] {
    const values = this.checker.getTypeOfSymbol(module);
    return this.exportsOf(module).flatMap(({ name, alias, symbol }) => {
      const isTypeOnly = symbol.flags & ts.SymbolFlags.Value && !this.checker.getPropertyOfType(values, name);
      const prefix = isTypeOnly ? '(type only) ' : '';
      const home = this.ownerOf(symbol);
      if (home === owner)
        return this.symbolLines(symbol, name, owner).map((line, at) => (at === 0 ? prefix + line : line));
      this.mentioned.add(symbol);
      const origin = home?.name ?? specifierOf(alias);
      return [`${prefix}${home && symbol.name !== name ? `${symbol.name} as ` : ''}${name} from ${origin}`];
    });
  }

  private symbolLines(symbol: ts.Symbol, name: string, owner: Published): string[] {
    this.shown.add(symbol);
    if (isModule(symbol))
      return [`namespace ${name} {`, ...this.moduleLines(symbol, owner).map((line) => `  ${line}`), '}'];
    return (symbol.declarations ?? []).flatMap((declaration) => {
      this.noteMentions(
        ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration,
      );
      return declarationLines(declaration, name);
    });
  }

  private noteMentions(node: ts.Node): void {
    if (isHidden(node)) return;
    const name = mentionedName(node);
    const symbol = name && this.checker.getSymbolAtLocation(name);
    const target = symbol && this.resolve(symbol);
    if (target?.declarations?.some(isTopLevel)) this.mentioned.add(target);
    ts.forEachChild(node, (child) => this.noteMentions(child));
  }

  private resolve(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  private ownerOf(symbol: ts.Symbol): Published | undefined {
    const file = symbol.declarations?.[0]?.getSourceFile().fileName;
    return this.packages.find(({ folder }) => file?.startsWith(`${folder.replaceAll('\\', '/')}/`));
  }
}

function isModule(symbol: ts.Symbol): boolean {
  return symbol.declarations?.some(ts.isSourceFile) ?? false;
}

function isTopLevel(declaration: ts.Node): boolean {
  return ts.isSourceFile(declaration) || ts.isVariableDeclaration(declaration) || ts.isSourceFile(declaration.parent);
}

/** The name by which `node` refers to another declaration, if it does. */
function mentionedName(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  if (ts.isTypeQueryNode(node)) return node.exprName;
  if (ts.isImportTypeNode(node)) return node.qualifier ?? node;
  return ts.isExpressionWithTypeArguments(node) ? node.expression : undefined;
}

/** The module that an export of another project's comes from. */
function specifierOf(alias: ts.Symbol): string {
  const statement = ts.findAncestor(alias.declarations?.[0], ts.isExportDeclaration);
  return statement?.moduleSpecifier?.getText().slice(1, -1) ?? 'another project';
}
