// A declaration as a report shows it: without comments or private members, and with a line for each member.
import ts from 'typescript';

const printer = ts.createPrinter({ removeComments: true });

/** The lines of `declaration`, which is exported as `name`. */
export function declarationLines(declaration: ts.Declaration, name: string): string[] {
  if (ts.isVariableDeclaration(declaration)) {
    const { type, initializer } = declaration;
    if (type && ts.isTypeLiteralNode(type)) return block(`const ${name}:`, type.members);
    return [`const ${name}${type ? `: ${oneLine(type)}` : ''}${initializer ? ` = ${oneLine(initializer)}` : ''}`];
  }
  if (ts.isBindingElement(declaration)) {
    const { type } = ts.walkUpBindingElementsAndPatterns(declaration);
    if (!type) throw new Error(`${name} is declared without a type`);
    return [`const ${name}: a part of ${oneLine(type)}`];
  }
  if (ts.isModuleDeclaration(declaration) && declaration.body && ts.isModuleBlock(declaration.body)) {
    return block(`namespace ${name}`, declaration.body.statements);
  }
  const ownName = ts.getNameOfDeclaration(declaration)?.getText() ?? name;
  const textOf = (node: ts.Node) =>
    oneLine(node)
      .replace(/^(export |default |declare )+/, '')
      .replace(/(?<=^(?:abstract )?\w+ )[\w$]+/, (found) => (found === ownName ? name : found));
  if (ts.isInterfaceDeclaration(declaration)) {
    const { modifiers, name: identifier, typeParameters, heritageClauses, members } = declaration;
    const bare = ts.factory.createInterfaceDeclaration(modifiers, identifier, typeParameters, heritageClauses, []);
    return block(textOf(ts.setOriginalNode(bare, declaration)).replace(/ \{ ?\}$/, ''), members);
  }
  if (ts.isClassDeclaration(declaration)) {
    const { modifiers, name: identifier, typeParameters, heritageClauses, members } = declaration;
    const bare = ts.factory.createClassDeclaration(modifiers, identifier, typeParameters, heritageClauses, []);
    return block(textOf(ts.setOriginalNode(bare, declaration)).replace(/ \{ ?\}$/, ''), members);
  }
  if (ts.isTypeAliasDeclaration(declaration) && ts.isUnionTypeNode(declaration.type)) {
    const [whole, union] = [textOf(declaration), oneLine(declaration.type)];
    if (whole.length > 120) {
      return [whole.slice(0, -union.length - 1), ...declaration.type.types.map((type) => `  | ${oneLine(type)}`)];
    }
  }
  return [textOf(declaration)];
}

/** A private constructor stays, since it says that users can't make one. */
export function isHidden(node: ts.Node): boolean {
  if (!ts.isClassElement(node) || ts.isConstructorDeclaration(node)) return false;
  const isPrivate = (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) !== 0;
  return isPrivate || (node.name !== undefined && ts.isPrivateIdentifier(node.name));
}

function block(head: string, members: readonly ts.Node[]): string[] {
  const shown = members.filter((member) => !isHidden(member)).map((member) => `  ${oneLine(member)}`);
  return shown.length > 0 ? [`${head} {`, ...shown, '}'] : [`${head} {}`];
}

/** Which file a type is imported from is no part of the API, and nor is the style of quotes. An op's type has its fields twice. */
function oneLine(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, ts.getOriginalNode(node).getSourceFile())
    .replace(/import\(['"][^'"]+['"]\)\./g, '')
    .replace(/"([^"'\\]*)"/g, "'$1'")
    .replace(/\s+/g, ' ')
    .replace(/; \}/g, ' }')
    .replace(/\[ (.*?) \]/g, '[$1]')
    .replace(/(Fields<.*>), WithOmittable<\1/, '$1, WithOmittable<the same')
    .replace(/;$/, '');
}
